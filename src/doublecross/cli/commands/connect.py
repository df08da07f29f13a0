"""`doublecross connect`."""

import hashlib
import secrets
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from doublecross.cli import options
from doublecross.cli.matches.running import log_for
from doublecross.cli.options import blaming
from doublecross.cli.output import remark, report
from doublecross.engine import Limit, thread_count
from doublecross.render.escaping import printable
from doublecross.tournament.entrants import KINDS, entrant

if TYPE_CHECKING:
    from doublecross.online.bot import Ended

_MARGIN_SECONDS = 1.0
_REASONS = {"resignation": " by resignation", "time": " on time", "forfeit": " by forfeit"}


def connect(
    room_url: Annotated[str, typer.Argument(metavar="ROOM_URL", help="The room's link.")],
    player: Annotated[str, typer.Argument(metavar="PLAYER", help=f"{KINDS}.")],
    name: Annotated[
        str | None, typer.Option("--name", help="What the room calls it. [default: from PLAYER]")
    ] = None,
    secret: Annotated[
        str | None,
        typer.Option(
            "--secret",
            envvar="DOUBLECROSS_SECRET",
            help="Give the same one again to come back as the same member.",
        ),
    ] = None,
    time: Annotated[
        float, options.time("For each move, in a room with no clock.", least=0, most=86400)
    ] = 1.0,
    threads: options.Threads = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show every line to and from the bot.")
    ] = False,
) -> None:
    """Bring a bot into a room, where it plays whoever asks, until you press Ctrl-C."""
    # Importing urllib would slow the start of every other command.
    from doublecross.online.bot import Bot
    from doublecross.online.client import Client, NoAnswerError, service_and_room

    with blaming("ROOM_URL"):
        service_url, room_id = service_and_room(room_url)
    limit, log = Limit(time, None, thread_count(threads)), log_for(player) if verbose else None
    with blaming():
        entry = entrant(player, None, limit, _MARGIN_SECONDS, True, log)
    client = Client(service_url, _tell_of_trouble)
    try:
        room = client.ask_once(f"rooms/{room_id}")
    except NoAnswerError as trouble:
        raise ValueError(f"cannot reach the service at {service_url}: {trouble}") from None
    key = hashlib.sha256(f"{room_id} {secret or secrets.token_hex()}".encode()).hexdigest()
    with closing(entry.new_player()) as playing:
        with blaming():
            playing.load()
        bot = Bot(client, room_id, playing, entry.clock)
        known_as = bot.enter(_name_of(player) if name is None else name, key)
        try:
            _say(f"Entered {room['name'] or 'the room'} as {known_as}. Press Ctrl-C to leave.")
            for ended in bot.games():
                _tell_of(ended)
        finally:
            bot.leave()


def _name_of(player: str) -> str:
    """A command line may hold paths or secrets, so it is not shown to the room."""
    if player.startswith("cmd="):
        return "program"
    return f"level {player}" if player.isdigit() else player


def _say(line: str) -> None:
    print(printable(line), flush=True)


def _tell_of_trouble(cause: str | None) -> None:
    if cause:
        report("warning", f"lost contact with the service ({cause}); trying again")
    else:
        report("note", "in contact again")


def _tell_of(ended: "Ended") -> None:
    seat, state, forfeit = ended
    opponent = state["players"][2 - seat]["name"]
    if forfeit:
        report("warning", f"the bot failed in its game against {opponent}: {forfeit.cause}")
        for line in forfeit.last_words:
            remark(f"  | {line}")
    result = {seat: "Won against", 0: "Tied with"}.get(state["winner"], "Lost to")
    scores, how = state["scores"], _REASONS.get(state["reason"], "")
    if scores and not state["reason"]:
        how = f", {scores[seat - 1]}-{scores[2 - seat]}"
    _say(f"{result} {opponent}{how}.")
