"""Rooms, their members, and the games that are played in them."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, UniqueConstraint, text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "rooms",
        Column("id", Text, primary_key=True),
        Column("name", Text),
        Column("board", Text, nullable=False),
        Column("start", Text),
        Column("clock_seconds", Double),
        Column("clock_increment", Double),
        Column("salt", Text, nullable=False),
        Column("key_hash", Text, nullable=False),
        Column("host_hash", Text, nullable=False),
        Column("event", Integer, nullable=False),
        Column("event_ends_at", Double, nullable=False),
        Column("version", Integer, nullable=False),
        Column("updated_at", Double, nullable=False),
        UniqueConstraint("key_hash", name="one_room_a_key"),
    )
    op.create_table(
        "members",
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("name", Text, nullable=False),
        Column("is_bot", Boolean, nullable=False),
        Column("token_hash", Text, nullable=False),
        Column("is_removed", Boolean, nullable=False),
        Column("present_until", Double, nullable=False),
        Column("seeking_since", Double),
        Column("opponent", Integer),
    )
    op.create_index(
        "seekers",
        "members",
        ["room_id"],
        sqlite_where=text("seeking_since IS NOT NULL"),
        postgresql_where=text("seeking_since IS NOT NULL"),
    )
    op.create_table(
        "pairings",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
        Column("number", Integer, nullable=False),
        Column("member_1", Integer, nullable=False),
        Column("member_2", Integer, nullable=False),
        Column("event", Integer),
        Column("is_watched", Boolean, nullable=False),
        UniqueConstraint("room_id", "number", name="one_pairing_a_number"),
    )
    op.create_index(
        "watched_pairings",
        "pairings",
        ["is_watched"],
        sqlite_where=text("is_watched = 1"),
        postgresql_where=text("is_watched"),
    )
