import sqlite3
import sys
import uuid
from contextlib import closing
from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text, update

from doublecross.service.storage.database import VERSION_TABLE, Database
from doublecross.service.storage.tables import events, games, metadata

from game_client import Hosted
from support import json_lines


def test_the_migrations_build_the_tables_that_the_code_uses(server):
    with Database(server.database).read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def test_sqlite_is_durable(tmp_path):
    database = Database(str(tmp_path / "games.db"))
    database.migrate()
    with database.read() as connection:
        settings = [
            connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["wal", 2]


def test_a_newer_database_is_refused(cli, new_database):
    address = new_database()
    database = Database(address)
    database.migrate()
    with database.write() as connection:
        connection.execute(text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    result = cli("serve", "--database", address, "--port", 0)
    assert result.exit_code == 1 and "from a newer doublecross" in result.stderr
    with database.read() as connection:
        assert connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")) == "9999"


def test_export_writes_every_game_as_its_own_route_does(cli, server, tmp_path):
    mark = uuid.uuid4().hex
    finished, resigned, unfinished, _ = hosted = [
        Hosted(server, name=f"{mark}\u00eb", game="tomek", start="tomek_XX1TOO10_X"),
        Hosted(server, name=mark, rows=3, cols=4),
        Hosted(server, name=mark, rules="classic"),
        Hosted(server, name=mark, join=False),
    ]
    finished.move(1, "c1"), resigned.post("resign", 2), unfinished.move(1, "b1")
    served = [server.http.get(f"{game.path}/record").json() for game in hosted]

    def exported(text):
        ours = [record for record in json_lines(text) if mark in str(record)]
        assert all(date.fromisoformat(record.pop("date")) for record in ours)
        return ours

    call, file = ["export", "--database", server.database], tmp_path / "games.jsonl"
    assert cli(*call, "-o", file).exit_code == 0
    assert exported(file.read_text("utf-8")) == [served[3], *served[:3]]
    assert cli("judge", file).exit_code == 0
    assert exported(cli(*call, "--finished").stdout) == served[:2]


def test_export_names_the_room_of_a_game(cli, server):
    name = uuid.uuid4().hex
    path = f"/api/rooms/{server.http.post('/api/rooms', json={'name': name}).json()['id']}"
    for pupil in ("Ann", "Bea"):
        token = server.http.post(f"{path}/join", json={"name": pupil}).json()["token"]
        headers = {"Authorization": f"Bearer {token}"}
        server.http.post(f"{path}/seek", json={}, headers=headers).raise_for_status()
    records = json_lines(cli("export", "--database", server.database).stdout)
    assert [sorted(r["players"]) for r in records if r.get("event") == name] == [["Ann", "Bea"]]


def test_export_neither_makes_a_database_nor_writes_over_one(cli, tmp_path):
    file = tmp_path / "games.db"
    assert "there is no database" in cli("export", "--database", file).stderr
    with closing(Database(str(file))) as database:
        database.migrate()
    assert "holds the database" in cli("export", "--database", file, "-o", file).stderr
    empty = cli("export", "--database", file)
    assert (empty.exit_code, empty.output) == (0, "")


def test_purge_deletes_only_abandoned_games(cli, server):
    abandoned, finished, live = (Hosted(server) for _ in range(3))
    finished.post("resign", 1)
    database, old = Database(server.database), [abandoned.created["id"], finished.created["id"]]
    with database.write() as connection:
        connection.execute(update(games).where(games.c.id.in_(old)).values(updated_at=0))
    call = ["purge", "--database", server.database, "--older-than", "30d"]
    assert cli(*call, "--dry-run").stdout == "Would purge 1 abandoned game.\n"
    assert cli(*call).stdout == "Purged 1 abandoned game.\n"
    assert [server.http.get(g.path).status_code for g in (abandoned, finished, live)] == [
        404,
        200,
        200,
    ]
    with database.read() as connection:
        assert not connection.execute(select(events).where(events.c.game_id == old[0])).all()


@pytest.mark.parametrize(
    "address", ["mysql://x", "sqlite://", "sqlite:////no/such/folder/games.db"]
)
def test_a_bad_database_gets_one_line(cli, address):
    result = cli("serve", "--database", address)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


def test_without_the_extra_serve_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "doublecross.service.http.app", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install ".[server]"' in cli("serve").stderr


def test_an_old_sqlite_is_refused_before_a_file_is_made(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    result = cli("serve", "--database", tmp_path / "games.db")
    assert result.exit_code == 1 and "needs 3.35 or later" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_an_encoding_that_cannot_hold_every_name_is_refused(cli, postgres, encoding):
    address = postgres.new_database(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    result = cli("serve", "--database", address)
    assert result.exit_code == 1 and f"has the encoding {encoding}" in result.stderr
