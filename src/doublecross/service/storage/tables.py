"""The tables as the newest migration leaves them. Times are seconds since the epoch."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("board", Text, nullable=False),  # The setup, as JSON.
    Column("salt", Text, nullable=False),
    Column("key_hash", Text),
    Column("request_hash", Text),
    Column("invite_hash", Text),
    Column("token_hash_1", Text),  # A seat's several hashes are separated by spaces.
    Column("token_hash_2", Text),
    Column("name_1", Text),
    Column("name_2", Text),
    Column("computer_seat", Integer),
    Column("computer_level", Text),
    # While the computer is to move, this is the time from which any process may claim the move.
    Column("computer_due_at", Double),
    Column("last_event", Integer, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("resigned_seat", Integer),
    Column("rematch_id", Text),
    Column("updated_at", Double, nullable=False),
    Column("start", Text),  # A position's code.
    Column("rematch_offered_by", Integer),
    UniqueConstraint("key_hash", name="one_game_a_key"),
    Index(
        "computer_queue",
        "computer_due_at",
        sqlite_where=text("computer_due_at IS NOT NULL"),
        postgresql_where=text("computer_due_at IS NOT NULL"),
    ),
)

# What happened in each game, numbered from 1 without gaps.
events = Table(
    "events",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("move_id", Text),
    Column("data", Text, nullable=False),  # The JSON that is sent to the clients.
    UniqueConstraint("game_id", "seat", "move_id", name="one_move_an_id"),
)
