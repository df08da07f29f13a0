"""A room that a release stored goes on, with its tokens, its games and its standings."""

from contextlib import closing

from hosting import ignore, refusal

from doublecross.games.setup import Setup
from doublecross.service.games.challenge import Challenge
from doublecross.service.games.clock import TimeControl
from doublecross.service.host import Host
from doublecross.service.lobby.actions import Lobby
from doublecross.service.lobby.feeds import take_snapshot
from doublecross.service.rooms.standings import as_csv
from doublecross.service.storage.database import Database
from doublecross.service.storage.store import Store

from released.test_stored import restore

ROOM, HOST = "22b9ec280676b6cb7eb0", "AJgnZFGD5kbADxodfIukKwAfSJ5PpWramf6fokUyeDU"
BOT = "c7xZCH66I8RQiZMym5P82XFF09hmR9m3Oz6grkmX5bU"
SETTINGS = Challenge(
    Setup(rows=2, cols=2, rules="classic"), "Club night", clock=TimeControl(300.0, 2.0)
)


def test_a_room_of_schema_4(new_database, tmp_path):
    address = new_database()
    restore(4, address, tmp_path)
    with closing(Database(address)) as database:
        database.migrate()
        lobby = Lobby(Host(Store(database, ignore)))
        assert lobby.create(SETTINGS, "the-fixture-makes-a-room", ignore) == (ROOM, HOST)
        assert lobby.join(ROOM, "level 3", True, "the-fixture-enters-2") == (2, "level 3", BOT)
        assert refusal(lobby.join, ROOM, "蓝方", False, "the-fixture-enters-3") == "removed"

        _, room, summary, games = take_snapshot(lobby, ROOM)
        assert as_csv(room, None).splitlines() == [
            '\ufeff"name","rank","points","games","wins","ties","losses","bot","removed"',
            '"level 3",1,2,1,1,0,0,"yes","no"',
            '"Zoë",1,2,2,1,0,1,"no","no"',
            '"蓝方",3,0,1,0,0,1,"no","yes"',
        ]
        assert [place.name for place in summary.event.standings] == ["level 3", "Zoë"]
        results = [(game.event, game.winner, game.reason) for game in games.values()]
        assert results == [(1, 2, None), (None, 2, "forfeit"), (None, None, None)]
        lobby.host.move(summary.members[1].game, BOT, "a2", "next", 1, ignore)
        lobby.start_event(ROOM, HOST, 2, 60)
