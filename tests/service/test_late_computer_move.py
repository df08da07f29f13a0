"""What needs an exact order of events: the host on a database, with no server."""

from contextlib import closing

from doublecross.engine import Level
from doublecross.games.setup import Setup
from doublecross.service.games.challenge import Challenge
from doublecross.service.host import Host
from doublecross.service.storage.database import Database
from doublecross.service.storage.store import Store


def ignore(*_):
    pass


def test_a_reply_to_a_move_that_was_taken_back_is_dropped(tmp_path):
    with closing(Database(str(tmp_path / "games.db"))) as database:
        database.migrate()
        host = Host(store := Store(database, ignore))
        (id, _, token), _ = host.create(Challenge(Setup(), opponent=Level.casual), "key", ignore)
        host.move(id, token, "b1", "1", 0, ignore)
        thought_about = store.game(id)
        host.undo(id, token, "1", 1)
        assert not store.computers_moves_due() and not store.claim_computers_move(id, 5)
        host.move(id, token, "d1", "2", 0, ignore)
        host.computers_move(thought_about, "f1")
        assert list(store.computers_moves_due()) == [id]
        assert [store.claim_computers_move(id, 5) for _ in range(2)] == [True, False]
        thought_about = store.game(id)
        host.computers_move(thought_about, "b1")
        host.computers_move(thought_about, "h1")
        assert store.game_and_position(id)[1].history == [(0, 1, 0, 2), (0, 0, 0, 1)]
