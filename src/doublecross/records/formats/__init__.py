"""A file for each format, and the one list of them."""

from doublecross.records.formats import (
    ccgc,
    codejam,
    diagram,
    golem,
    moves,
    openspiel,
    record,
    table,
)

FORMATS = {
    module.FORMAT.name: module.FORMAT
    for module in (moves, record, ccgc, openspiel, table, diagram, golem, codejam)
}
WRITTEN = tuple(name for name, format in FORMATS.items() if format.write)
