"""A game's starting position, and who offered its rematch."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", Column("start", Text))
    op.add_column("games", Column("rematch_offered_by", Integer))
    op.execute(
        "UPDATE games SET rematch_offered_by = "
        "(SELECT seat FROM events WHERE game_id = games.id AND kind = 'rematch') "
        "WHERE rematch_id IS NOT NULL"
    )
