"""A `Reason` in two sentences: one for the move that was played, and one for the better move."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from doublecross.engine import Chain, Ending, Reason
from doublecross.games import Game, Kind
from doublecross.games.moves import Move
from doublecross.games.notation import Names, count_of, move_name
from doublecross.render.explain.speaker import Person, listed, people
from doublecross.render.sentences import by_turns

_MOVES_SPELT = 12
_REPLIES_SHOWN = {Kind.boxes: 3, Kind.tomek: 6}


def reason_sentences(game: Game, reason: Reason, names: Names) -> tuple[str, str]:
    """Explain a mistake. `game` may be any position of the game in which it was made."""
    played, best = _sides(game, reason, names)
    return (played.sentence(best, is_first=True), best.sentence(played, is_first=False))


def advice_sentences(game: Game, reason: Reason, names: Names) -> tuple[str, str]:
    """Explain a good move first, and then the natural move that would be worse."""
    natural, best = _sides(game, reason, names)
    return (best.sentence(natural, is_first=True), natural.sentence(best, is_first=False))


def reason_lines(position: Game, reason: Reason, names: Names) -> list[str]:
    """Spell out both lines, for a dozen moves or until the first long chain is opened."""
    spelt = []
    for line, ending in ((reason.line, reason.ending), (reason.best_line, reason.best_ending)):
        length = (ending.opened_after or 0) + 1 if ending else 0
        length = max(length, _MOVES_SPELT)
        more = ", ..." * (len(line) > length)
        spelt.append(
            f"Line with {move_name(line[0])}: {by_turns(position, line[:length], names)}{more}"
        )
    return spelt


def result_words(game: Game, person: Person, margin: int, boxes: int) -> str:
    """Return "Ann wins 5-4" or "it is a draw", given her margin and the boxes that both share."""
    score = f" {(boxes + margin) // 2}-{(boxes - margin) // 2}" if game.kind is Kind.boxes else ""
    if margin:
        return f"{person.does('win' if margin > 0 else 'lose')}{score}"
    return f"the game is tied{score}" if score else "it is a draw"


def chain_words(chain: Chain) -> str:
    return f"a {'loop' if chain.is_loop else 'chain'} of {len(chain.boxes)}"


def chains_words(chains: Sequence[Chain]) -> str:
    """Return "a chain of 3" or "chains of 3 and 5 and a loop of 4"."""
    groups = []
    for noun, is_loop in (("chain", False), ("loop", True)):
        sizes = sorted(len(chain.boxes) for chain in chains if chain.is_loop == is_loop)
        if sizes:
            kind = f"{noun}s" if len(sizes) > 1 else f"a {noun}"
            groups.append(f"{kind} of {listed(list(map(str, sizes)))}")
    return " plus ".join(groups)


@dataclass
class _Side:
    """One of a reason's two lines."""

    game: Game
    reason: Reason
    mover: Person
    rival: Person
    is_best: bool
    line: list[Move]
    scores: tuple[int, int] | None
    margin: int
    ending: Ending | None

    def sentence(self, other: "_Side", is_first: bool) -> str:
        """Tell the move, what it does at once, what comes of it, and the result."""
        name = move_name(self.line[0])
        move = f"{self.mover.whose} {name}" if is_first else f"{name} instead"
        if not self.reason.exact:
            return f"After {move}, {self._bound()}."
        result = result_words(self.game, self.mover, self.margin, sum(self.scores or ()))
        result += " with best play" * is_first
        if not (self.ending and other.ending):
            return f"After {move}, {result}{self._example()}."
        outcome = self._outcome(self.ending, other.ending)
        if self.reason.kind == "captures" or self.ending.taken:
            opening = f"With {name if is_first else move},"
            return f"{opening} {self._joined(self._first_turn(self.ending), outcome, result)}."
        effect = self._effect(self.ending)
        opening = f"After {move}, which {effect}," if effect else f"After {move},"
        return f"{opening} {self._joined(outcome, result)}."

    def _joined(self, *clauses: str) -> str:
        """Join clauses, and name the mover only once where two in a row are about that player."""
        subject, told = f"{self.mover} ", [clause for clause in clauses if clause]
        words = told[0]
        for place, (before, clause) in enumerate(pairwise(told), 2):
            is_same = before.startswith(subject) and clause.startswith(subject)
            link = ", and" if place == len(told) else ", then"
            link = ";" if before.startswith("the ending") else link  # It has an "and" already.
            words += f"{link} {clause.removeprefix(subject) if is_same else clause}"
        return words

    def _bound(self) -> str:
        """Say what is proven of a move whose exact value is not."""
        size, mover = abs(self.margin), self.mover
        by = f" by {count_of(size, 'box')}" if self.game.kind is Kind.boxes else ""
        if self.is_best:
            if self.margin < 0:
                return f"{mover} can avoid losing by more than {count_of(size, 'box')}"
            return f"{mover} can be sure " + (f"to win{by} or more" if size else "not to lose")
        if self.margin > 0:
            return f"{self.rival} can hold {mover} to a win{by} at most"
        return f"{self.rival} can be sure " + (f"to win{by} or more" if size else "not to lose")

    def _example(self) -> str:
        replies, shown = self.line[1:], _REPLIES_SHOWN[self.game.kind]
        # Under `classic` the players need not take turns, so the moves' players are not known.
        if not replies or getattr(self.game, "extra_turn", False):
            return ""
        moves = [
            f"{(self.rival, self.mover)[number % 2].whose} {move_name(move)}"
            for number, move in enumerate(replies[:shown])
        ]
        if len(replies) > shown:
            return f" (the game might go on with {listed(moves[:3])})"
        return f", for example by {listed(moves)}"

    def _first_turn(self, ending: Ending) -> str:
        taken, given = (count_of(len(boxes), "box") for boxes in (ending.taken, ending.given))
        parts = [f"{self.mover.verb('take')} {taken}"] * bool(ending.taken)
        # If the turn ends by opening a long chain, the sentence goes on to say so.
        if ending.given and not _opens_at_once(ending):
            parts.append(f"{self.mover.verb('leave')} {given} for {self.rival}")
        return f"{self.mover} {' and '.join(parts) or self.mover.verb('take') + ' nothing'}"

    def _effect(self, ending: Ending) -> str:
        offered = ending.offered
        if not offered:
            return ""
        if self.reason.kind == "handout":
            if self.is_best:
                return "gives away 2 boxes by drawing the line between them"
            return f"offers 2 boxes in a way that lets {self.rival} hand them back"
        if offered.is_long:
            return f"opens {chain_words(offered)} boxes"
        return f"gives away {count_of(len(offered.boxes), 'box')}"

    def _outcome(self, ending: Ending, other: Ending) -> str:
        kind = self.reason.kind
        if kind == "which_chains":
            return self._share_of_chains(ending, other)
        if kind == "short_chains":
            return self._share_of_the_rest(ending)
        if kind == "captures":
            # Who opens is told where it comes at once, or is the point of leaving boxes.
            worse, better = (other, ending) if self.is_best else (ending, other)
            is_price = len(worse.taken) > len(better.taken) or (self.is_best and bool(ending.given))
            is_told = _opens_at_once(ending) or (is_price and ending.opener != other.opener)
            return self._who_opens(ending) if is_told else ""
        if ending.opened_after == 0:
            boxes = len(ending.chain_boxes) + len(ending.others)
            own = ending.from_chains + ending.from_others
            return f"{self.mover.does('get')} {_share(own, boxes)} that are left"
        return self._who_opens(ending)

    def _who_opens(self, ending: Ending) -> str:
        if ending.opener is None:
            return "no long chain has to be opened"
        opener = self.mover if ending.opener == self.reason.player else self.rival
        verb = f"{opener.does('have')} to open"
        if not ending.is_forced:
            verb = f"{opener.does('end')} up opening"
        first = ending.chains[0]
        if first.is_loop or self.reason.kind == "captures":
            return f"{verb} {chain_words(first)} boxes"
        return f"{verb} the first long chain ({len(first.boxes)} boxes)"

    def _share_of_chains(self, ending: Ending, other: Ending) -> str:
        if not ending.chains:
            return "no long chain forms"
        chains = chains_words(ending.chains)
        if chains == chains_words(other.chains) and len(ending.chains) > 1:
            chains = f"{listed(list(map(chain_words, ending.chains)))}, opened in that order"
        own, total = ending.from_chains, len(ending.chain_boxes)
        share = f"{self.mover.does('get')} {count_of(own, 'box') if own else 'nothing'}"
        example = "" if self.is_best else ", for example,"
        return (
            f"the ending has{example} {chains}, of which {share} and "
            f"{self.rival.does('get')} {total - own or 'nothing'}"
        )

    def _share_of_the_rest(self, ending: Ending) -> str:
        if not ending.others:
            return "every box that is left ends up in a long chain or a loop"
        where = "outside the long chains that form" if ending.chains else "that are left"
        return f"{self.mover.does('get')} {_share(ending.from_others, len(ending.others))} {where}"


def _opens_at_once(ending: Ending) -> bool:
    """Whether the mover takes boxes, and ends that same turn by opening a long chain."""
    return bool(ending.taken) and ending.opening_turn == 0


def _sides(game: Game, reason: Reason, names: Names) -> tuple[_Side, _Side]:
    both = (game, reason, *people(names, reason.player))
    return (
        _Side(*both, False, reason.line, reason.scores, reason.upper, reason.ending),
        _Side(
            *both, True, reason.best_line, reason.best_scores, reason.best_lower, reason.best_ending
        ),
    )


def _share(own: int, boxes: int) -> str:
    return f"{'all' if own == boxes else own or 'none'} of the {count_of(boxes, 'box')}"
