"""The one reader of the words around a game: captions, titles, asides and comments.

Whatever it does not understand is named in a warning, except in a comment that has no word
about the size, rule, turn, start or result.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doublecross.games import DotsAndBoxes, Game
from doublecross.games.boxes import rule_of
from doublecross.games.notation import count_of, player_letter
from doublecross.games.setup import Setup
from doublecross.records.model import Line, LineError
from doublecross.records.phrases import BOXES, DOTS, EITHER, Topic, bears_on_the_game, read_clause

_MAX_LINE_CHARS = 10_000
_MAX_NAMED_LINES = 50
_MAX_QUOTED_CHARS = 200
_CLAUSE_END = re.compile(r"[,;!()\[\]{}|/•·，；。]|#(?!\d)|\.(?!\d)")  # noqa: RUF001
_WORD = re.compile(r"[^\W_]")
_CHOICES = {"rule": "rules", "turn": "players to move", "last": "last movers"}
_CHANGES_IN_PLAY = ("turn", "last", "score", "points", "open")
# What `judge`, `solve` and `play` print around a board of either game.
REPORT = re.compile(
    r"""\s*+ (?: (?:decided|recorded|value|estimate|best\ move[^:]*+|line|searched|hint):
               | Result:\ (?:unfinished,\ (?:level|.*leads) | [ABXO]\ ")
               | [ABXO]>(?:\ |$) | [ABXO]\ ".*"\ (?:plays\ [a-z\d ]++|wins\.)$
               | Type\ a\ move\  | undo:\ take\  | Saved(?:\.|\ to)[ ]
               | .*,\ line\ \d++(?:,\ case\ \#\d++)?$ )""",
    re.IGNORECASE | re.VERBOSE,
)


class Stated(NamedTuple):
    line: int
    topic: Topic
    value: tuple[int, ...]
    clause: str
    is_comment: bool


@dataclass
class Statements:
    """What the words around one game state, and which of them were not understood."""

    facts: list[Stated] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)
    is_tomek: bool = False

    def read(self, line: int, text: str) -> None:
        """Take in one line or remark. Line 0 stands for no line of its own."""
        is_comment = text.lstrip().startswith(("#", "//", "{"))
        is_long = len(text) > _MAX_LINE_CHARS
        unread, known = [text] if is_long else [], len(self.facts)
        for clause in [] if is_long else filter(_WORD.search, _CLAUSE_END.split(text)):
            clause = clause.strip()
            facts, is_understood = read_clause(clause, self.is_tomek)
            self.facts += [Stated(line, *fact, clause, is_comment) for fact in facts]
            unread += [] if is_understood else [clause]
        if unread and (not is_comment or any(map(bears_on_the_game, unread))):
            self.unread.append((line, ", ".join(unread) if self.facts[known:] else text.strip()))

    def about(self, *topics: Topic) -> list[Stated]:
        """The facts on these topics. Those in comments come last, since they count for less."""
        return sorted((f for f in self.facts if f.topic in topics), key=lambda f: f.is_comment)

    def choice(self, topic: Topic) -> int | None:
        """The one rule, player or number that is stated."""
        stated = self.about(topic)
        for fact in stated:
            if fact.value != stated[0].value and not fact.is_comment:
                raise LineError(fact.line, f"the text names two {_CHOICES.get(topic, 'values')}")
        return stated[0].value[0] if stated else None

    def setup(self) -> Setup:
        """The stated rule and size. A size such as 3x3 may count dots or boxes, so sets none."""
        stated = [fact.value for fact in self.about("size") if fact.value[2] != EITHER]
        sizes = [(rows + (unit == BOXES), cols + (unit == BOXES)) for rows, cols, unit in stated]
        sizes.append((self.choice("rows") or 0, self.choice("cols") or 0))
        rows, cols = sizes[0] if min(sizes[0]) > 1 else (None, None)
        rule = self.choice("rule")
        return Setup(rows=rows, cols=cols, rules=rule_of(None if rule is None else bool(rule)))

    def warnings(self, game: Game, moves_on: range = range(0)) -> Iterator[str]:
        """What was not understood, and what the game contradicts. `moves_on` are its lines."""
        for line, text in self.unread[:_MAX_NAMED_LINES]:
            yield f"line {line}: " * bool(line) + f"{_quoted(text)} was not understood"
        if rest := self.unread[_MAX_NAMED_LINES:]:
            yield f"nor were {count_of(len(rest), 'more line')} up to line {rest[-1][0]}"
        names_b = any(fact.value == (2,) for fact in self.about("winner"))
        for fact in self.facts:
            # A remark among the moves speaks of that moment, and not of the final position.
            if fact.line in moves_on[:-1] and fact.topic in _CHANGES_IN_PLAY:
                continue
            truth = _contradiction(fact, game, names_b)
            if fact[1:3] == ("turn", (2,)) and fact.line < moves_on.start and game.ply:
                truth = truth or 'that was taken for the end of the game; "B starts" sets its start'
            if truth:
                where = f"line {fact.line}: " * bool(fact.line)
                yield f"{where}the text says {_quoted(fact.clause)}, but {truth}"


def statements_in(lines: Iterable[Line], is_tomek: bool = False) -> Statements:
    said = Statements(is_tomek=is_tomek)
    for line, text in lines:
        said.read(line, text)
    return said


def topics(text: str) -> set[Topic]:
    return {fact.topic for fact in statements_in([(0, text)]).facts}


def _quoted(text: str) -> str:
    """A title or a remark in full, where `brief` would drop its middle."""
    return repr(text[:_MAX_QUOTED_CHARS] + "..." * (len(text) > _MAX_QUOTED_CHARS))


def _contradiction(fact: Stated, game: Game, names_b: bool) -> str | None:
    """What is so instead, if the fact is not true of the game."""
    topic, value = fact.topic, fact.value
    if topic == "turn" and value[0] != game.player and not game.is_over:
        return f"{player_letter(game, game.player)} is to move"
    if topic in ("starts", "started", "last") and game.ply:
        mover, which = (game.movers[-1], "last") if topic == "last" else (game.movers[0], "first")
        return f"{player_letter(game, mover)} moved {which}" if value[0] != mover else None
    if topic == "winner":
        if not game.is_over and game.decided_at is None:
            return "the game is not decided"
        outcome = f"{player_letter(game, won)} wins" if (won := game.winner()) else "it is a tie"
        return outcome if value[0] != won else None
    if topic == "over" and value[0] != game.is_over:
        return "the game is over" if game.is_over else "the game is not over"
    if isinstance(game, DotsAndBoxes):
        return _boxes_contradiction(fact, game, names_b)
    is_foreign = topic in ("score", "points", "open", "unowned") or fact[1:3] == ("rule", (True,))
    is_foreign |= topic in ("size", "rows", "cols") and set(value[:2]) != {4}
    return "this is Tic-Tac-Toe-Tomek, on 4x4 cells" if is_foreign else None


def _boxes_contradiction(fact: Stated, game: DotsAndBoxes, names_b: bool) -> str | None:
    dots, boxes, scores = (game.rows, game.cols), (game.rows - 1, game.cols - 1), game.scores()
    board, score = f"the board has {game.rows}x{game.cols} dots", "the score is {}-{}"
    unowned = boxes[0] * boxes[1] - game.open_boxes - sum(scores)
    match fact.topic, fact.value:
        case "size", (rows, cols, unit):
            fitting = {DOTS: [dots], BOXES: [boxes]}.get(unit, [dots, boxes])
            return None if (rows, cols) in fitting else board
        case "rows" | "cols", (count,) if count != getattr(game, fact.topic):
            return board
        case "rule", (extra_turn,) if extra_turn != game.extra_turn:
            return f"the game was read under the {game.rules} rule"
        # "B wins 3-1" puts the winner's points first.
        case "score", stated if stated not in (scores, names_b and scores[::-1]):
            return score.format(*scores)
        case "points", (player, points) if points != scores[player - 1]:
            return score.format(*scores)
        case "open", (count,) if count != game.open_boxes:
            return f"the board has {count_of(game.open_boxes, 'box')} open"
        case "unowned", (count,) if count != unowned:
            return f"the board has {count_of(unowned, 'box')} with no owner"
    return None
