"""A review's value graph, as SVG elements that the HTML review and the web page each style."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypedDict

from doublecross.engine import Verdict
from doublecross.games.notation import Names

_WIDTH, _HEIGHT, _INSET = 340, 96, 8
_NUMBERS_HEIGHT = 14
_ROOM_FOR_A_WORD = 55


class Element(TypedDict):
    tag: str
    attributes: dict[str, str]
    children: list["Element | str"]


def value_graph(verdicts: Sequence[Verdict], names: Names | None = None) -> Element:
    """Each position's value for the first player, from a verdict for every move, proven or not.

    `names` label the two ends of the scale. The position after n moves lies at `data-start + n *
    data-step` on a plot of `data-height`, and `data-proven` counts the values. Estimated margins
    make a curve of their own.
    """
    plies, values = len(verdicts), _values_by_ply(verdicts)
    mistakes = [verdict for verdict in verdicts if verdict.boxes_lost]
    estimates = _estimates_by_ply(verdicts, values)
    largest = math.ceil(max([1, *map(abs, [*values.values(), *estimates.values()])]))
    step = (_WIDTH - 2 * _INSET) / max(plies, 1)

    def x(ply: int) -> float:
        return _INSET + step * ply

    def y(value: float) -> float:
        return _HEIGHT / 2 - (_HEIGHT / 2 - _INSET) * value / largest

    def points(pairs: Sequence[tuple[int, float]]) -> str:
        return " ".join(f"{x(ply):.1f},{y(value):.1f}" for ply, value in pairs)

    def curve(run: list[int]) -> Element:
        line = points([(ply, values[ply]) for ply in run])
        return _element("polyline", {"class": "curve", "points": line})

    def area(player: int, run: list[int]) -> Element:
        clamp = max if player == 1 else min
        edge = [(ply, clamp(values[ply], 0)) for ply in run]
        outline = points([(run[0], 0), *edge, (run[-1], 0)])
        return _element("polygon", {"class": f"area player-{player}", "points": outline})

    def dot(verdict: Verdict) -> Element:
        number, is_decisive = verdict.number, verdict.changed_result
        attributes: dict[str, str | float] = {
            "class": "slip decisive" if is_decisive else "slip",
            "data-number": str(number),
            "cx": x(number),
            "cy": y(values[number]),
            "r": 4.5 if is_decisive else 3,
        }
        return _element("circle", attributes, _element("title", {}, f"Move {number}"))

    def estimated_curve() -> Iterator[Element]:
        if estimates:
            joined = {ply + 1: values[ply + 1] for ply in estimates if ply + 1 in values}
            line = points(sorted([*estimates.items(), *joined.items()]))
            yield _element("polyline", {"class": "estimate", "points": line})

    # The book can prove the opening of a game whose middle is unproven, so the curve may have gaps.
    runs = [list(run) for _, run in groupby(range(plies + 1), values.__contains__)]
    proven_runs = [run for run in runs if run[0] in values]
    gaps = [
        (x(run[0] - 1) if run[0] else 0, x(run[-1] + 1) if run[-1] < plies else _WIDTH)
        for run in runs
        if run[0] not in values
    ]
    top, bottom = [f"{name} +" for name in names] if names else ["+", "-"]
    numbered = range(0, plies + 1, 5 * (plies // 60 + 1))
    return _element(
        "svg",
        {
            "class": "graph",
            "viewBox": f"0 0 {_WIDTH} {_HEIGHT + _NUMBERS_HEIGHT}",
            "role": "img",
            "aria-label": f"The value of each position. {len(values)} of {plies + 1} are proven; "
            f"mistakes among them: {len(mistakes)}."
            + (f" {len(estimates)} more are estimated." if estimates else ""),
            "data-start": _INSET,
            "data-step": step,
            "data-height": _HEIGHT,
            "data-proven": str(len(values)),
        },
        *(_unproven(gaps, bool(estimates)) if gaps else []),
        *(area(player, run) for run in proven_runs for player in (1, 2)),
        _element("path", {"class": "axis", "d": f"M0 {y(0):g}H{_WIDTH}"}),
        *map(curve, proven_runs),
        *estimated_curve(),
        _element("text", {"x": 4, "y": 12}, f"{top}{largest}"),
        _element("text", {"x": 4, "y": _HEIGHT - 5}, f"{bottom}{largest}"),
        *(_centred(x(ply), _HEIGHT + 10, str(ply)) for ply in numbered),
        *map(dot, mistakes),
    )


def _values_by_ply(verdicts: Sequence[Verdict]) -> dict[int, int]:
    values = {}
    for verdict in verdicts:
        sign = 1 if verdict.player == 1 else -1
        if verdict.best_value is not None:
            values[verdict.number - 1] = sign * verdict.best_value
        if verdict.value is not None:
            values[verdict.number] = sign * verdict.value
    return values


def _estimates_by_ply(verdicts: Sequence[Verdict], proven: dict[int, int]) -> dict[int, float]:
    return {
        verdict.number: verdict.margin if verdict.player == 1 else -verdict.margin
        for verdict in verdicts
        if verdict.margin is not None and verdict.number not in proven
    }


def _unproven(gaps: list[tuple[float, float]], is_estimated: bool) -> Iterator[Element]:
    yield _element(
        "pattern",
        {
            "id": "hatch",
            "width": 6,
            "height": 6,
            "patternUnits": "userSpaceOnUse",
            "patternTransform": "rotate(45)",
        },
        _element("path", {"class": "hatch", "d": "M3 0V6"}),
    )
    for left, right in gaps:
        box: dict[str, str | float] = {"x": left, "width": right - left, "height": _HEIGHT}
        yield _element("rect", box | {"fill": "url(#hatch)"})
        if right - left > _ROOM_FOR_A_WORD:
            # Estimates run along the middle, where they would cross the word.
            yield _centred((left + right) / 2, 24 if is_estimated else _HEIGHT / 2 - 5, "unproven")


def _centred(x: float, y: float, text: str) -> Element:
    return _element("text", {"x": x, "y": y, "text-anchor": "middle"}, text)


def _element(tag: str, attributes: dict[str, str | float], *children: Element | str) -> Element:
    spelt = {name: v if isinstance(v, str) else f"{v:g}" for name, v in attributes.items()}
    return {"tag": tag, "attributes": spelt, "children": list(children)}
