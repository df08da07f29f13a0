"""A game played at the terminal: prompts, moves and saving."""

import random
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from doublecross.cli.interrupts import handling
from doublecross.cli.output import describe_os_error, print_board, remark, unused_path
from doublecross.engine import Engine, hint_for
from doublecross.games.moves import MOVE_ERRORS, Move
from doublecross.games.notation import letters_of, move_name, parse_move, player_letter
from doublecross.records.model import Record, Result
from doublecross.records.writer import write_games
from doublecross.render.escaping import printable
from doublecross.render.estimates import analysis_lines
from doublecross.render.explain.hints import hint_text
from doublecross.render.explain.structure import explain_text
from doublecross.render.sentences import announcement, player_label, recorded_outcome
from doublecross.render.text import caption
from doublecross.tournament.clock import NO_CLOCK, Clock, Turn
from doublecross.tournament.players.base import ForfeitError, Player
from doublecross.tournament.players.level import BUILT_IN

_FILE_NAMES = "doublecross-game-{}.json"
_HELP = """\
Type a move by its letter and number, such as {example}, or as integers counted from 0.
hint: suggest a move     explain: show the chains and who has control     eval: say who is winning
undo: take back a move   redo: put it back   resign   save [FILE]         quit: save and leave"""


class Computer(NamedTuple):
    seat: int
    name: str
    """As `match` would be given it."""
    player: Player
    clock: Clock


@dataclass
class TerminalGame:
    record: Record
    computer: Computer | None
    path: Path | None
    """Where the game is kept after every move, once a place has been chosen."""
    engine: Engine
    """It gives hints and evaluations."""
    seconds: float
    seed: int | None
    _saved_history: list[Move] = field(default_factory=list)
    _undone: list[list[Move]] = field(default_factory=list)
    """The moves that each undo took back, until a new move is made."""

    def run(self) -> None:
        self._saved_history = list(self.record.game.history)
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` line editing.
        # A closed terminal must save the game as Ctrl-C does.
        with handling("SIGHUP"):
            try:
                self._play()
            except (KeyboardInterrupt, EOFError):
                pass
            finally:
                self._keep()

    def _play(self) -> None:
        game = self.record.game
        self._print_help()
        while not self._has_ended():
            if self.computer and game.player == self.computer.seat:
                self._computer_turn(self.computer)
            else:
                self._show()
                self._human_move()
            if self.path:
                self._save(self.path)
        if resignation := recorded_outcome(self.record):
            print(f"{resignation}.")
        else:
            self._show()
            print(announcement(self.record))

    def _has_ended(self) -> bool:
        return self.record.game.is_over or self.record.result is not None

    def _print_help(self) -> None:
        print(_HELP.format(example=next(map(move_name, self.record.game.legal_moves()), "b1")))

    def _show(self) -> None:
        game = self.record.game
        moves = list(zip(game.movers, game.history, strict=True))[::-1]
        last_turn = [move for _, move in takewhile(lambda entry: entry[0] == moves[0][0], moves)]
        print()
        print_board(game, marked=last_turn)
        print(caption(game))
        if scores := game.scores():
            decided = " (decided)" if game.decided_at is not None and not game.is_over else ""
            print("Score: A {}, B {}".format(*scores) + decided)

    def _computer_turn(self, computer: Computer) -> None:
        game, player = self.record.game, computer.player
        label, start = player_label(self.record, computer.seat), game.ply
        while game.player == computer.seat and not game.is_over:
            seed = random.getrandbits(63) if self.seed is None else self.seed
            try:
                player.get_ready(game, is_new_game=computer.seat not in game.movers)
                game.play(player.move(game, Turn(computer.clock, NO_CLOCK, seed)))
            except (ForfeitError, *MOVE_ERRORS) as error:
                # The game is left unfinished, to go on with once the program is mended.
                for line in player.close(is_urgent=True):
                    remark(line)
                raise ValueError(f"{label} cannot go on: {error}") from None
        print(f"{label} plays {' '.join(map(move_name, game.history[start:]))}")

    def _human_move(self) -> None:
        """Ask until the position has changed, or the player resigns."""
        game = self.record.game
        while True:
            try:
                typed = input(f"{player_letter(game, game.player)}> ").strip()
                word, _, argument = typed.partition(" ")
                match word.lower():
                    case "" | "help" | "?":
                        self._print_help()
                    case "hint" | "h":
                        self._hint()
                    case "explain":
                        print(explain_text(game))
                    case "eval" | "evaluate" | "evaluation":
                        self._evaluate()
                    case "save" | "s":
                        self._save_as(argument.strip())
                    case "quit" | "q" | "exit":
                        raise EOFError
                    case "undo" | "u":
                        return self._undo()
                    case "redo":
                        return self._redo()
                    case "resign":
                        self.record.result = Result(3 - game.player, "resignation")
                        return None
                    case _:
                        game.play(parse_move(typed))
                        self._undone.clear()
                        return None
            except ValueError as error:
                print(f"{printable(str(error))}. Try again, or type help.")

    def _hint(self) -> None:
        game = self.record.game
        print(hint_text(game, hint_for(self.engine, game, self.seconds)))

    def _evaluate(self) -> None:
        game = self.record.game
        analysis = self.engine.analyse(game, time_limit=self.seconds, seed=self.seed)
        # The later lines name moves, which would give away more than was asked for.
        lines = analysis_lines(game, analysis, letters_of(game))
        print("\n".join(lines[: 1 if analysis.exact else 2]))

    def _undo(self) -> None:
        game, computer_seat = self.record.game, self.computer and self.computer.seat
        if all(mover == computer_seat for mover in game.movers):
            raise ValueError("you have no move to undo")
        history = list(game.history)
        game.undo()
        while game.player == computer_seat:
            game.undo()
        self._undone.append(history[game.ply :])

    def _redo(self) -> None:
        if not self._undone:
            raise ValueError("you have no move to redo")
        for move in self._undone.pop():
            self.record.game.play(move)

    def _save_as(self, name: str) -> None:
        path = Path(name).expanduser() if name else self.path or unused_path(_FILE_NAMES)
        question = f"Replace {printable(str(path))}? [y/N] "
        if path != self.path and path.exists() and not input(question).lower().startswith("y"):
            return
        if self._save(path):
            self.path = path
            print(f"Saved to {printable(str(path))}, which will be kept up to date.")

    def _save(self, path: Path) -> bool:
        try:
            write_games(self.record, path)
        except OSError as error:
            print(f"Not saved: {printable(describe_os_error(error))}")
            return False
        self._saved_history = list(self.record.game.history)
        return True

    def _keep(self) -> None:
        game = self.record.game
        if self.path is None and game.history == self._saved_history and not self.record.result:
            return
        for path in filter(None, (self.path, unused_path(_FILE_NAMES))):
            if self._save(path):
                aim, command = (
                    ("learn from it", "review") if self._has_ended() else ("go on", "play")
                )
                words = ["doublecross", command, str(path)]
                if command == "play" and self.computer and self.computer.name not in BUILT_IN:
                    words += ["--opponent", self.computer.name]
                print(f"\nSaved. To {aim}: {printable(shlex.join(words))}")
                return
        print("Here is the game, to keep by hand:")
        write_games(self.record, sys.stdout)
