"""What users stored with a release opens whole in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, create_engine, insert

from doublecross import Result, read_games
from doublecross.service.database import Database

from hosting import Server, eventually

HERE = Path(__file__).parent


def test_version_1_records():
    whole, resigned, tomek, begun = read_games(HERE / "v1.jsonl", strict=True)
    assert (whole.players, whole.event, whole.date) == (("Zoë", "蓝方"), "Club night", "2026-12-25")
    assert (whole.game.scores(), whole.game.rules, whole.game.ply) == ((0, 2), "classic", 7)
    assert (resigned.game.owners(), resigned.game.movers) == ({(0, 0): 1}, [2])
    assert resigned.result == Result(2, "resignation")
    assert (tomek.game.status(), tomek.game.wild) == ("X won", (0, 3))
    assert begun.game.to_rows() == ["X...", "....", "....", "...O"]


def restore_version_1(address, scratch):
    is_sqlite = address.startswith("sqlite")
    path = address.removeprefix("sqlite:///") if is_sqlite else scratch / "v1.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((HERE / "v1.sql").read_text())
    if is_sqlite:
        return
    # On PostgreSQL: the same rows, in the tables of the first migration.
    database, source, tables = Database(address), create_engine(f"sqlite:///{path}"), MetaData()
    database.migrate("0001")
    tables.reflect(source, only=["games", "events"])
    with source.connect() as old, database.write() as new:
        for table in tables.sorted_tables:
            new.execute(insert(table), old.execute(table.select()).mappings().all())


def holds(answer, stored):
    """Later releases may add fields."""
    if isinstance(stored, dict):
        return all(holds(answer[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(answer) == len(stored) and all(map(holds, answer, stored))
    return answer == stored


def test_a_version_1_database_answers_as_it_did(new_database, tmp_path):
    address = new_database()
    restore_version_1(address, tmp_path)
    known = json.loads((HERE / "v1-answers.json").read_text())
    with Server(address) as server:
        for exchange in known["exchanges"]:
            answer = server.http.request(**exchange["request"]).raise_for_status().json()
            assert holds(answer, exchange["answer"]), exchange["request"]
        eventually(lambda: server.http.get(known["computer_to_move"]).json()["moves"])
