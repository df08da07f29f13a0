"""cibuildwheel's test: the installed wheel has a kernel, which proves and estimates."""

from doublecross import DotsAndBoxes, analyse, solve
from doublecross.engine import describe_searcher, load_kernel

assert load_kernel(), describe_searcher()
assert solve(DotsAndBoxes(4, 4, extra_turn=True), threads=2).value == -3
assert len(analyse(DotsAndBoxes(6, 6, extra_turn=True), nodes=10_000).candidates) > 1
