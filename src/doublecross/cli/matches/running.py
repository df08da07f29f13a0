"""A tournament at a terminal: progress, forfeits as they happen, and signals."""

import signal
import sys
from collections.abc import Callable, Iterator

from doublecross.cli.interrupts import handling
from doublecross.cli.options import blaming
from doublecross.cli.output import remark, report, with_progress
from doublecross.render.escaping import printable
from doublecross.tournament.journal import Journal
from doublecross.tournament.referee import Outcome
from doublecross.tournament.report import Report
from doublecross.tournament.runner import Runner
from doublecross.tournament.schedule import Fixture


def play_out(
    runner: Runner,
    journal: Journal,
    fixtures: Callable[[], Iterator[Fixture]],
    total: int,
    results: Report,
    shows_progress: bool,
) -> bool:
    """Play the games that the journal lacks. Return False if a signal stopped the match early."""
    standings, test = results.standings, results.sprt

    def is_finished() -> bool:
        return standings.games == total or bool(test and test.accepted(standings.of(0).pairs))

    for outcome in journal.played(fixtures()):
        standings.add(outcome)
    # A signal raises nothing here, so none can come between starting a process and ending it.
    with handling(*_stopping_signals(), by=lambda *_: runner.stop()), runner:
        if not is_finished():
            with blaming():
                runner.load()
        outcomes = runner.play(() if is_finished() else filter(journal.lacks, fixtures()))
        if shows_progress:
            outcomes = with_progress(outcomes, total - standings.games, "games")
        for outcome in outcomes:
            journal.add(outcome)
            standings.add(outcome)
            _tell_of_forfeit(outcome, results)
            if is_finished():
                break
    return is_finished()


def _stopping_signals() -> list[str]:
    """A closing terminal does not signal the bots, so we stop them, unless nohup was used."""
    ends = [name for name in ("SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)]
    heeded = [name for name in ends if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN]
    return ["SIGINT", "SIGTERM", *heeded]


def _tell_of_forfeit(outcome: Outcome, results: Report) -> None:
    if forfeit := outcome.forfeit:
        loser = results.names[outcome.loser]
        report("warning", f"game {results.standings.games}: {loser} forfeits: {forfeit.cause}")
        for line in forfeit.last_words:
            remark(f"  | {line}")


def log_for(name: str) -> Callable[[str], None]:
    # The newline is in the text, so that threads cannot split a line from its end.
    return lambda line: print(f"{printable(f'{name} {line}')}\n", end="", file=sys.stderr)
