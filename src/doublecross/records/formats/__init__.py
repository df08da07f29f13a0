"""A file for each format, and the one list of them."""

from dataclasses import replace

from doublecross.records.formats import (
    ccgc,
    code,
    codejam,
    diagram,
    golem,
    ksquares,
    moves,
    openspiel,
    record,
    table,
)
from doublecross.records.lists import bracketed

# A list of sticks is `moves` whether or not it makes up one literal.
_MOVES = replace(moves.FORMAT, from_lines=bracketed.read, resemblance=bracketed.resemblance)
_OTHERS = (record, ccgc, openspiel, table, diagram, golem, codejam, ksquares, code)

FORMATS = {format.name: format for format in (_MOVES, *(module.FORMAT for module in _OTHERS))}
WRITTEN = tuple(name for name, format in FORMATS.items() if format.write)
