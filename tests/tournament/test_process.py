"""A program is charged for its own time, and its noise costs the match little."""

import threading
from types import SimpleNamespace

from doublecross import DotsAndBoxes
from doublecross.engine import Limit
from doublecross.tournament import referee
from doublecross.tournament.clock import NO_CLOCK, Turn
from doublecross.tournament.players import process
from doublecross.tournament.players.programs import UgiPlayer

from servers import PATIENCE

BOT = """while read -r word rest; do
    case $word in ugi) echo ugiok;; isready) echo readyok;; go) echo bestmove b1;; esac
done"""


def test_the_work_of_the_match_is_not_on_a_programs_clock(monkeypatch):
    now = [0]
    for module in (referee, process):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def slow_log(line):
        now[0] += 1

    player = UgiPlayer(f"cmd=sh -c '{BOT}'", Limit(1), NO_CLOCK, slow_log, {})
    player._ready_seconds = 100
    try:
        spent = referee.play_move(DotsAndBoxes(), player, Turn(NO_CLOCK, NO_CLOCK, 0), True)
    finally:
        player.close()
    assert spent == 0 < now[0]


def test_a_flood_is_not_read_line_by_line(monkeypatch):
    looked_at, lines_in = [], process._lines_in
    monkeypatch.setattr(process, "_DRAIN_SECONDS", PATIENCE)
    monkeypatch.setattr(
        process, "_lines_in", lambda block: looked_at.append(len(block)) or lines_in(block)
    )
    flood = "yes noise | head -n 500000"
    script = f"read _; {flood} >&2; {flood}; printf ' best'; echo 'move b1'"
    bot = process.Process(["sh", "-c", script], threading.Event(), None)
    answer = bot.ask("go", ["bestmove"], PATIENCE, "late")
    last_words = bot.close(PATIENCE)
    assert answer.line == "bestmove b1" and last_words == ("noise",) * 20
    assert sum(looked_at) < 600_000  # The flood has 6,000,000 bytes.
