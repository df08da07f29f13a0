"""Gathers what the text around a drawing states, and names what it does not understand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from doublecross.games.notation import count_of
from doublecross.records.drawing import rows
from doublecross.records.drawing.phrases import Fact, Topic, read_clause
from doublecross.records.model import Line, LineError

_MAX_CAPTION_CHARS = 10_000
_MAX_NAMED_LINES = 50
_MAX_QUOTED_CHARS = 200
_CLAUSE_END = re.compile(r"[,;!()\[\]{}|/•·，；。]|\.(?!\d)")  # noqa: RUF001
_WORD = re.compile(r"[^\W_]")
# What `judge`, `solve` and `play` print around a board.
_LABEL = r"\s*+(?:result|decided|recorded|value|estimate|best move[^:]*+|line|searched):"
_OUR_LABEL = re.compile(_LABEL, re.IGNORECASE)
_OUR_OWN = re.compile(
    rf"{_LABEL}|[AB]>(?: |$)"
    r'|[AB] ".*" (?:plays [a-z\d ]++|wins\.)$|Type a move by |Saved(?:\.| to) |hint: suggest a',
    re.IGNORECASE,
)
_OUR_SCORE = re.compile(
    r'Score: A (?>(?:".*?" )?(\d{1,9}), B )(?:".*" )?(\d{1,9})(, \d+ box\w* open)?( \(decided\))?'
)
_OUR_PLACE = re.compile(r".*, line \d++")
_PRSBOXES_FOOTER = re.compile(r"=Analysis|Anything illegal in column one", re.IGNORECASE)
_CHOICES: dict[Topic, str] = {
    "rule": "rules: alternate and classic",
    "turn": "players to move: A and B",
    "last": "last movers: A and B",
    "first": "first movers: A and B",
    "you": "players as you: A and B",
}


@dataclass
class Caption:
    facts: list[tuple[int, Fact]] = field(default_factory=list)
    """With their lines."""
    guesses: list[tuple[int, Fact]] = field(default_factory=list)
    """Facts that stand among words that were not understood."""
    unread: list[Line] = field(default_factory=list)
    has_prsboxes_footer: bool = False

    def choice(self, topic: Topic) -> int | None:
        """The one rule or player that is named. Guesses count only where they agree."""
        stated = [(line, fact.value[0]) for line, fact in self.facts if fact.topic == topic]
        for line, value in stated:
            if value != stated[0][1]:
                raise LineError(line, f"the caption names two {_CHOICES[topic]}")
        values = {value for _, value in stated}
        values = values or {fact.value[0] for _, fact in self.guesses if fact.topic == topic}
        return values.pop() if len(values) == 1 else None

    def topics(self) -> set[Topic]:
        """Which of the turn and the rule it speaks of."""
        found = {fact.topic for _, fact in self.facts + self.guesses}
        turn: set[Topic] = {"turn"} if found & {"turn", "last", "first", "you"} else set()
        return turn | (found & {"rule"})

    def warnings(self) -> Iterator[str]:
        for line, text in self.unread[:_MAX_NAMED_LINES]:
            shown = text[:_MAX_QUOTED_CHARS] + "..." * (len(text) > _MAX_QUOTED_CHARS)
            yield f"line {line}: {shown!r} is neither drawing nor caption, and was not understood"
        if rest := self.unread[_MAX_NAMED_LINES:]:
            yield f"nor were {count_of(len(rest), 'more line')} up to line {rest[-1][0]}"

    def read(self, line: int, text: str) -> None:
        text = text.strip()
        if _PRSBOXES_FOOTER.match(text):
            self.has_prsboxes_footer = True
            return
        if _OUR_OWN.match(text):
            return
        if len(text) > _MAX_CAPTION_CHARS:
            self.unread.append((line, text))
            return
        if score := _OUR_SCORE.fullmatch(text):
            text = f"{score[1]}-{score[2]}{score[3] or ''}"
        unread = []
        for words in filter(_WORD.search, _CLAUSE_END.split(text)):
            facts, is_understood = read_clause(words)
            (self.facts if is_understood else self.guesses).extend((line, fact) for fact in facts)
            if not is_understood:
                unread.append(words.strip())
        if unread and not _OUR_PLACE.fullmatch(text):
            self.unread.append((line, ", ".join(unread)))


def read_caption(lines: list[Line]) -> Caption:
    caption = Caption()
    for line, text in _unwrapped([line for line in lines if not rows.is_comment(line[1])]):
        if rows.is_ink(text) and not rows.has_words(text):
            raise LineError(
                line, "this looks like part of the drawing, but is outside its rows of dots"
            )
        caption.read(line, text)
    # A comment or a labelled line is passed over, unless it alone states the turn or the rule.
    stated = caption.topics()
    for line, text in [] if caption.has_prsboxes_footer else lines:
        label = _OUR_LABEL.match(text)
        if label or rows.is_comment(text):
            words = text[label.end() :] if label else text
            found = topics(words)
            if found and not found & stated:
                caption.read(line, words)
    return caption


def topics(text: str) -> set[Topic]:
    caption = Caption()
    caption.read(0, text)
    return caption.topics()


def _unwrapped(lines: list[Line]) -> list[Line]:
    """With a value that stands on the line below its label moved up to it."""
    joined: list[Line] = []
    for line, text in lines:
        if joined and joined[-1][1].endswith(":") and re.fullmatch(r"\s*+\w++\.?", text):
            joined[-1] = (joined[-1][0], f"{joined[-1][1]} {text.strip()}")
        else:
            joined.append((line, text))
    return joined
