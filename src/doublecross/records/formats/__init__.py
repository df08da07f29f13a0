"""A file for each format, and the one list of them."""

from doublecross.records.format import Format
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

_MODULES = (moves, record, ccgc, openspiel, table, diagram, golem, codejam, ksquares, code)
FORMATS: dict[str, Format] = {module.FORMAT.name: module.FORMAT for module in _MODULES}
WRITTEN = tuple(name for name, format in FORMATS.items() if format.write)
