"""Taking moves back: freely against the computer, and between two people by agreement."""

from typing import Literal

from doublecross.games import Game
from doublecross.service.games.challenge import compact_json
from doublecross.service.games.clock import Moment, both_moved
from doublecross.service.games.events import event_data, undo_key
from doublecross.service.games.hosted import Change, HostedGame
from doublecross.service.problems import ProblemError

Step = Literal["offer", "accept", "decline"]


def undo(
    game: HostedGame,
    position: Game,
    moment: Moment,
    seat: int,
    *,
    undo_id: str,
    ply: int | None = None,
    other_token: str | None = None,
) -> Change:
    """Go back to just before the seat's last move, with no offer.

    Between two people this needs the other seat's token, which two people at one screen have.
    """
    if other_token is None:
        game.check_against_computer("a move can be taken back without an offer")
    elif game.seat_of(other_token) == seat:
        raise ProblemError("unauthorized", "other_token must be the token of the other seat")
    else:
        game.check_unfinished()
    if game.loser or game.rematch_id:
        cause = "has been followed by a rematch"
        if game.loser:
            cause = "was lost on time" if game.loss_reason == "time" else "was resigned"
        raise ProblemError("game_over", f"the game {cause}")
    return _take_back(game, position, moment, seat, ply, seat, undo_id)


def negotiate(
    game: HostedGame,
    position: Game,
    moment: Moment,
    seat: int,
    *,
    step: Step,
    takeback_id: str,
    ply: int | None = None,
) -> Change | None:
    """Offer to take back one's last move, or answer an offer. Declining one's own withdraws it."""
    if game.computer_seat:
        raise ProblemError("invalid_request", "the computer needs no offer: use the undo route")
    game.check_unfinished()
    if step == "offer":
        _before_last_move(position, seat, ply)
    elif ply not in (None, position.ply):
        raise ProblemError("stale_ply", f"the game has {position.ply} moves")
    if step == "accept":
        if game.takeback_offered_by != 3 - seat:
            raise ProblemError("no_offer", "the other player is not asking to take a move back")
        return _take_back(game, position, moment, 3 - seat, None, seat, takeback_id)
    if step == "decline" and not game.takeback_offered_by:
        return None
    offered_by = seat if step == "offer" else None
    data = compact_json({"seat": seat, "offered_by": offered_by})
    key = undo_key(takeback_id)
    return game.change("takeback", seat, data, key, takeback_offered_by=offered_by)


def _before_last_move(position: Game, seat: int, ply: int | None) -> int:
    """Return the ply before the seat's last move. `ply` is how many moves the player has seen.

    Those must include that move, but need not include the replies, which are taken back too.
    """
    own_moves = [before for before, mover in enumerate(position.movers) if mover == seat]
    if not own_moves:
        raise ProblemError("nothing_to_undo", "you have no move to take back")
    if ply is not None and not own_moves[-1] < ply <= position.ply:
        raise ProblemError("stale_ply", f"the game has {position.ply} moves")
    return own_moves[-1]


def _take_back(
    game: HostedGame,
    position: Game,
    moment: Moment,
    mover: int,
    ply: int | None,
    sender: int,
    request_id: str,
) -> Change:
    to = _before_last_move(position, mover, ply)
    clock = game.clock_switched(moment, mover if both_moved(position.movers[:to]) else None)
    data, key = event_data({"ply": to}, clock, moment), undo_key(request_id)
    return game.change(
        "undo", sender, data, key, is_over=False, clock=clock, takeback_offered_by=None
    )
