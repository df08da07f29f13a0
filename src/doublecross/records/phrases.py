"""The phrases of captions, titles and comments, and what one clause of them states."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

Topic: TypeAlias = Literal[
    "turn", "last", "starts", "started", "you", "rule", "size", "rows", "cols",
    "score", "points", "open", "unowned", "winner", "over", "heading",
]  # fmt: skip


class Fact(NamedTuple):
    topic: Topic
    value: tuple[int, ...]
    """Players are 1 and 2, and a rule is whether it has the extra turn."""


class _Phrase(NamedTuple):
    topic: Topic | None
    pattern: str
    """Each group is a player or a number of the fact's value."""
    value: tuple[int, ...] = ()
    """Follows the groups."""
    in_prose: bool = False
    """Whether it keeps its meaning among unknown words."""


# A bare 1 or 2 names a player only where it can neither number nor count moves.
_NAME = r"(?:(?:player ?|p)[ab12]|player (?:one|two)|(?:first|second|1st|2nd) player|[ab])"
_WHO, _WHO_OR_DIGIT = f"({_NAME})", f"({_NAME}|[12])"
_N = r"(\d{1,9})"
_SIZE = rf"{_N} ?(?:x|by) ?{_N}"
_TALLY = rf"{_N}(?: ?- ?| to ){_N}"
_BOXES = r"(?:box(?:es)?|squares?|points?)"
_MOVE = r"(?:move|play|go|draw)"
_MOVES = r"(?:moves|plays|goes)"
_MOVED = r"(?:moved|played|went|drew)"
_TURN = r"(?:turn|move|go)"
_EXTRA = rf"(?:an? |any )?(?:extra|another|bonus|additional|free) {_TURN}s?"
_EARNS = r"(?:(?:earn|give|grant|get|take|mean|win)s? (?:you )?)?"
_AGAIN = rf"(?:{_MOVES}|{_MOVE}) again"
_CLOSING = r"(?:clos|complet|tak|mak|captur|finish|scor)(?:ing|es?|ed|s)?"
_USUAL = r"(?:normal|standard|usual|traditional|regular|ordinary|official|conventional)"
# In "a classic position" or "an alternate board", the word names no rule.
_OF_NO_THING = r"(?! (?:position|board|grid|size))"
HEADING = (
    r"(?:(?:game|match|opening|puzzle|problem|position|diagram|figure|example|case)"
    r" ?(?:\d++|one|two|three)|(?:first|second|third|next|new|another) game)"
)
DOTS, BOXES, EITHER = range(3)

# Where two phrases start alike, the longer comes first.
_PHRASES = [
    _Phrase("heading", rf"^{HEADING}(?! (?:x|by|-) ?\d)(?: of \d++)?", in_prose=True),
    _Phrase("size", rf"^n {_N}", (DOTS,)),
    _Phrase("rows", rf"^rows {_N}"),
    _Phrase("cols", rf"^col(?:umn)?s {_N}"),
    _Phrase("size", rf"{_SIZE} dots(?! and boxes)", (DOTS,), in_prose=True),
    _Phrase("size", rf"{_SIZE} (?:boxes|squares)", (BOXES,), in_prose=True),
    _Phrase("size", _SIZE, (EITHER,)),
    _Phrase("size", rf"dots {_SIZE}", (DOTS,)),
    _Phrase("size", rf"boxes {_SIZE}", (BOXES,)),
    _Phrase("last", rf"{_WHO_OR_DIGIT} (?:has )?{_MOVED} last", in_prose=True),
    _Phrase("started", rf"{_WHO} (?:{_MOVED} first|started|began)"),
    _Phrase("started", rf"(?:first player|starting player|starter|first move)(?: is| was)? {_WHO}"),
    _Phrase("starts", rf"{_WHO} (?:(?:{_MOVES} )?first|starts|begins|opens)"),
    _Phrase("last", rf"{_WHO}(?: has|'s)? (?:just )?(?:moved|played)"),
    _Phrase("last", rf"{_WHO} (?:made|played|had) the last move"),
    _Phrase("last", rf"(?:last|previous) (?:{_TURN}|mover|player|to move)(?: was)?(?: by)? {_WHO}"),
    _Phrase("last", rf"(?:last {_MOVED}(?: by)?|{_MOVED} last|just {_MOVED}) {_WHO}"),
    _Phrase("turn", rf"{_WHO} (?:is )?(?:next )?to {_MOVE}(?: first)?", in_prose=True),
    _Phrase("turn", r"^([12]) to (?:move|play)"),
    _Phrase("turn", rf"{_WHO_OR_DIGIT}'s {_TURN}(?: to {_MOVE})?", in_prose=True),
    _Phrase("turn", rf"{_WHO} (?:{_MOVES}|will {_MOVE}|is) next", in_prose=True),
    _Phrase("turn", rf"{_WHO} (?:is )?(?:on (?:the )?(?:move|turn)|up(?! \d))"),
    _Phrase("starts", rf"{_WHO} (?:is )?to (?:start|begin)"),
    _Phrase("turn", rf"{_WHO} (?:has the (?:next )?{_TURN}|(?:must|will|has to) {_MOVE})"),
    _Phrase("turn", rf"{_WHO} (?:{_AGAIN}|{_MOVES}|next(?! {_NAME}(?: |$)))"),
    _Phrase("turn", rf"(?!a ){_WHO}s? turn"),
    _Phrase(
        "turn",
        rf"(?:(?:(?:next )?(?:player |side )?|next )to {_MOVE}|(?:next|current|active) player"
        rf"|next up|up next|on move|mover|next)(?: is)? {_WHO_OR_DIGIT}",
    ),
    _Phrase("turn", rf"(?:next |current |whose )?{_TURN}(?: is| of| for)? {_WHO}(?:'s)?"),
    _Phrase("you", rf"you (?:are|play) {_WHO}"),
    _Phrase("rule", rf"{_EXTRA}(?: rule)? (?:no|off|false|none|disabled)(?= ?$)", (False,)),
    _Phrase("rule", rf"{_EXTRA} (?:(?:is|are) )?not (?:allowed|given|granted)", (False,)),
    _Phrase("rule", rf"{_EXTRA}(?: rule)? (?:yes|on|true|enabled|allowed)(?= ?$)", (True,)),
    _Phrase("rule", rf"{_EARNS}{_EXTRA}|(?!^play){_AGAIN}", (True,)),
    _Phrase("rule", rf"(?:classic(?:al)?|{_USUAL}) rules?", (True,), in_prose=True),
    _Phrase("rule", rf"classic(?:al)?{_OF_NO_THING}|^(?:rules? )?{_USUAL}$", (True,)),
    _Phrase("rule", r"(?:turns|moves|players) (?:always|strictly) alternate", (False,)),
    _Phrase("rule", r"strict(?:ly)? alternat(?:e|ing|ion)(?: turns| moves)?", (False,)),
    _Phrase("rule", rf"turn always passes|one (?:move|stick|line) (?:a|per) {_TURN}", (False,)),
    _Phrase("rule", r"alternate rules?", (False,), in_prose=True),
    _Phrase("rule", rf"alternat(?:e|ing){_OF_NO_THING}", (False,)),
    _Phrase("open", rf"{_N} {_BOXES} (?:open|left|remaining|remain)"),
    _Phrase("open", rf"{_BOXES} (?:open|left|remaining) {_N}"),
    _Phrase("unowned", rf"{_N} {_BOXES} (?:counts? for nobody|unowned)"),
    _Phrase("score", rf"{_WHO} (?:leads|is ahead|is leading)(?: by)? {_TALLY}"),
    _Phrase("score", rf"{_TALLY} (?:for|to) {_WHO}(?! to |'s)", (0,)),
    _Phrase("score", rf"{_WHO} {_TALLY} {_NAME}(?! to |'s)"),
    _Phrase("score", _TALLY),
    _Phrase("points", rf"{_WHO} (?:has |owns )?{_N}(?: {_BOXES})?(?! ?-| ?x)"),
    _Phrase("winner", rf"{_WHO} (?:wins|won|has won)|winner {_WHO}"),
    _Phrase("winner", r"(?:a )?(?:tie|draw)", (0,)),
    _Phrase("over", r"game (?:is )?over|finished|final position", (True,)),
    _Phrase("over", r"unfinished|not (?:over|finished)|game has not completed", (False,)),
    # These add nothing to a phrase beside them, and are not understood without one.
    _Phrase(
        None,
        rf"(?:(?:after|for|on|when|whoever|who) )?(?:you )?{_CLOSING} (?:a )?{_BOXES}"
        rf"|(?:(?:after|for|on|per) )?(?:a|each) (?:closed |completed )?box|and (?:win|lose|tie)s?",
    ),
]
_FILLERS = (
    "dots and boxes|the|is|it|it's|its|now|next|and|with|under|using|there|you|do|does|rules?"
    r"|ruleset|variant|game|board|grid|size|position|scores?|of|on a|a(?= \d++ ?x)|in this|here"
    "|result|final|moves|tic tac toe tomek"
)
_NEGATIONS = "not|no|non|never|without|isn't|doesn't|don't"
# Among these, a phrase may say the opposite, or speak of another position.
_HEDGES = re.compile(
    rf"\b(?:{_NEGATIONS}|n't|cannot|nor|neither|if|unless|or|either|whether|except|instead|unlike"
    r"|rather|than|was|were|would|before|after|then|until|off|false|disabled|maybe)\b|n't\b"
)
_BEARING = r"""
    classic | alternat | \brules?\b | variant | mis[eè]re | \bagain\b | bonus
  | (?:extra|another|free|keeps?\ the)\ (?:turn|move|go) | (?:ee|ur|ve|ix)\ by\ [tfs]
  | \d\ ?(?:x|by)\ ?\d | \bsize | \b(?:\d++|two|three|four|five|six)\ (?:box|dot|square|row|col)
  | \b(?:n|rows|cols|columns|width|height|boxes|dots)\ \d
  | \bturns?\b | \bto\ (?:move|play|go)\b | \b(?:start|beg[aiu]n|opens\b)
  | \b(?:mov|play|go|went|is|was)\w*+\ (?:first|second|next|last) | (?:first|next)\ (?:player|move)
  | \b(?:w[io]ns?|winner|loses?|lost|beats?|tied?|drawn?|results?|scores?)\b | resign | forfeit
  | (?<![\d-])\d{1,3}-\d{1,3}(?![\d-]) | after\ (?:a|each)\ box
"""
_PLAIN = str.maketrans("’‘`´′×–—−", "'''''x---", '"“”')  # noqa: RUF001


def bears_on_the_game(text: str) -> bool:
    """Whether words that were not understood may state a size, rule, turn, start or result."""
    return re.search(_BEARING, _plain(text), re.VERBOSE) is not None


@lru_cache(maxsize=256)  # The captions of one file repeat a few clauses.
def read_clause(text: str, is_tomek: bool = False) -> tuple[list[Fact], bool]:
    """The facts in a clause, and whether all of its words were understood."""
    words = _plain(text)
    if is_tomek:
        words = re.sub(r"(?<!\d )\b[xo]\b", lambda mark: "a" if mark[0] == "x" else "b", words)
    found: list[tuple[Fact, bool]] = []
    unknown: list[str] = []
    negation = ""
    needs_fact = False
    for match in _scanner().finditer(words):
        kind = match.lastgroup or ""
        if kind == "filler":
            continue
        if kind in ("unknown", "negation"):
            if negation:
                unknown.append(negation)
            negation = match[0] if kind == "negation" else ""
            unknown += [] if negation else [match[0]]
            continue
        phrase = _PHRASES[int(kind[1:])]
        if phrase.topic is None:
            needs_fact = True
            continue
        fact = _fact(phrase, phrase.topic, match[0])
        if negation and fact.topic in ("turn", "rule"):
            other = 3 - fact.value[0] if fact.topic == "turn" else 1 - fact.value[0]
            fact, negation = Fact(fact.topic, (other,)), ""
        elif negation:
            return [], False
        found.append((fact, phrase.in_prose))
    if negation or _HEDGES.search(" ".join(unknown)):
        return [], False
    if unknown or (needs_fact and not found):
        return [fact for fact, in_prose in found if in_prose], False
    return [fact for fact, _ in found], True


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN)).lower().replace("&", " and ")
    text = re.sub(r"(?<=\d) ?: ?(?=\d)(?<!player \d:)(?<!player \d: )", "-", text)
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)", "x", re.sub(r"\B'|'\B", "", text))
    return " ".join(re.sub(r"[:=_*?>#]|(?<![\d ])-(?! ?\d)|(?<!\d )(?<!\d)-", " ", text).split())


@cache
def _scanner() -> re.Pattern[str]:
    known = [f"(?P<p{index}>{phrase.pattern})" for index, phrase in enumerate(_PHRASES)]
    known += [f"(?P<negation>{_NEGATIONS})", f"(?P<filler>{_FILLERS})"]
    return re.compile(rf"(?:{'|'.join(known)})(?!\S)|(?P<unknown>\S++)")


def _fact(phrase: _Phrase, topic: Topic, words: str) -> Fact:
    match = re.fullmatch(phrase.pattern, words)
    assert match
    value = (*(_number(group) for group in match.groups() if group), *phrase.value)
    if topic == "size" and len(value) == 2:  # The board is square, as in `n = 3`.
        value = (value[0], *value)
    if topic == "score" and len(value) > 2:
        # The named player's points come first.
        player, own, other = value if len(value) == 3 else (value[2], value[0], value[1])
        value = (own, other) if player == 1 else (other, own)
    return Fact(topic, value)


def _number(words: str) -> int:
    if words.isdecimal():
        return int(words)
    return 2 if re.search(r"[b2]|two|second", words) else 1
