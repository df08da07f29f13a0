"""Clocks, presence, take-backs, the score across rematches, and seats that move."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, false, text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.alter_column("games", "resigned_seat", new_column_name="loser")
    for name in ("loss_reason", "former_hashes_1", "former_hashes_2"):
        op.add_column("games", Column(name, Text))
    op.execute("UPDATE games SET loss_reason = 'resignation' WHERE loser IS NOT NULL")
    for name in ("clock_seconds", "clock_increment", "time_left_1", "time_left_2", "flag_at"):
        op.add_column("games", Column(name, Double))
    for name in ("clock_seat", "takeback_offered_by"):
        op.add_column("games", Column(name, Integer))
    for name in ("earlier_wins_1", "earlier_wins_2", "earlier_ties"):
        op.add_column("games", Column(name, Integer, nullable=False, server_default="0"))
    op.add_column("games", Column("clock_runs", Boolean, nullable=False, server_default=false()))
    op.create_index(
        "running_clocks",
        "games",
        ["clock_runs"],
        sqlite_where=text("clock_runs = 1"),
        postgresql_where=text("clock_runs"),
    )

    op.create_table(
        "uptime",
        Column("seconds", Double, nullable=False),
        Column("as_of", Double, nullable=False),
    )
    op.execute("INSERT INTO uptime (seconds, as_of) VALUES (0, 0)")

    op.create_table(
        "presence",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("process", Text, primary_key=True),
        Column("expires_at", Double, nullable=False),
    )
