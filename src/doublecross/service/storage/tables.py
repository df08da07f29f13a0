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
    false,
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
    Column("loser", Integer),  # Set only if the game was lost off the board, for `loss_reason`.
    Column("rematch_id", Text),
    Column("updated_at", Double, nullable=False),
    Column("start", Text),  # A position's code.
    Column("rematch_offered_by", Integer),
    Column("loss_reason", Text),
    Column("former_hashes_1", Text),  # Of the tokens from which the seat was moved.
    Column("former_hashes_2", Text),
    Column("clock_seconds", Double),  # Null in an untimed game.
    Column("clock_increment", Double),
    Column("time_left_1", Double),
    Column("time_left_2", Double),
    Column("flag_at", Double),  # The uptime at which the clock of `clock_seat` reaches zero.
    Column("clock_seat", Integer),
    Column("takeback_offered_by", Integer),
    # The results of the games of which this one is a rematch, by the seats in this game.
    Column("earlier_wins_1", Integer, nullable=False, server_default="0"),
    Column("earlier_wins_2", Integer, nullable=False, server_default="0"),
    Column("earlier_ties", Integer, nullable=False, server_default="0"),
    # Whether `flag_at` is set. An index on `flag_at` itself would be rewritten at every move.
    Column("clock_runs", Boolean, nullable=False, server_default=false()),
    Index(
        "running_clocks",
        "clock_runs",
        sqlite_where=text("clock_runs = 1"),
        postgresql_where=text("clock_runs"),
    ),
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

# One row, which `uptime.py` explains.
uptime = Table(
    "uptime",
    metadata,
    Column("seconds", Double, nullable=False),
    Column("as_of", Double, nullable=False),
)

# The seats whose players have an event stream open, and the process that holds each stream.
presence = Table(
    "presence",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("process", Text, primary_key=True),
    Column("expires_at", Double, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("board", Text, nullable=False),  # This and the next three are as in `games`.
    Column("start", Text),
    Column("clock_seconds", Double),
    Column("clock_increment", Double),
    Column("salt", Text, nullable=False),
    Column("key_hash", Text, nullable=False),
    Column("host_hash", Text, nullable=False),
    Column("event", Integer, nullable=False),  # The number of the latest timed event.
    Column("event_ends_at", Double, nullable=False),
    Column("version", Integer, nullable=False),  # It counts the changes to the room.
    Column("updated_at", Double, nullable=False),
    UniqueConstraint("key_hash", name="one_room_a_key"),
)

members = Table(
    "members",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("is_bot", Boolean, nullable=False),
    Column("token_hash", Text, nullable=False),
    Column("is_removed", Boolean, nullable=False),
    Column("present_until", Double, nullable=False),
    Column("seeking_since", Double),
    Column("opponent", Integer),
    Index(
        "seekers",
        "room_id",
        sqlite_where=text("seeking_since IS NOT NULL"),
        postgresql_where=text("seeking_since IS NOT NULL"),
    ),
)

# The games of each room. Their results are not copied here, but are read from the games.
pairings = Table(
    "pairings",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("member_1", Integer, nullable=False),
    Column("member_2", Integer, nullable=False),
    Column("event", Integer),
    # A timed game is watched until it is over, in case a player never makes a first move.
    Column("is_watched", Boolean, nullable=False),
    UniqueConstraint("room_id", "number", name="one_pairing_a_number"),
    Index(
        "watched_pairings",
        "is_watched",
        sqlite_where=text("is_watched = 1"),
        postgresql_where=text("is_watched"),
    ),
)
