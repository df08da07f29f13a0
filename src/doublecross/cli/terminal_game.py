"""A game played at the terminal: prompts, moves and saving."""

import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from doublecross.cli.interrupts import handling
from doublecross.cli.output import describe_os_error, print_board, unused_path
from doublecross.engine import Engine, hint_for
from doublecross.games.moves import Move
from doublecross.games.notation import move_name, parse_move, player_letter
from doublecross.records.model import Record
from doublecross.records.writer import write_games
from doublecross.render.escaping import printable
from doublecross.render.explain.hints import hint_text
from doublecross.render.sentences import announcement, player_label
from doublecross.render.text import caption

_FILE_NAMES = "doublecross-game-{}.json"
_HELP = """\
Type a move by its letter and number, such as {example}, or as integers counted from 0.
hint: suggest a move    undo: take back your last move    save [FILE]    quit: save and leave"""


@dataclass
class TerminalGame:
    record: Record
    levels: dict[int, str]
    """The computer's seat and level, if it plays."""
    path: Path | None
    """Where the game is kept after every move, once a place has been chosen."""
    engine: Engine
    seconds: float
    seed: int | None
    _saved_history: list[Move] = field(default_factory=list)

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
        while not game.is_over:
            if game.player in self.levels:
                self._computer_turn()
            else:
                self._show()
                self._human_move()
            if self.path:
                self._save(self.path)
        self._show()
        print(announcement(self.record))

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

    def _computer_turn(self) -> None:
        game = self.record.game
        mover, names = game.player, []
        while game.player == mover and not game.is_over:
            move = self._choose(self.levels[mover])
            game.play(move)
            names.append(move_name(move))
        print(f"{player_label(self.record, mover)} plays {' '.join(names)}")

    def _choose(self, level: str) -> Move:
        game = self.record.game
        return self.engine.best_move(game, time_limit=self.seconds, level=level, seed=self.seed)

    def _human_move(self) -> None:
        """Ask until the position has changed."""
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
                    case "save" | "s":
                        self._save_as(argument.strip())
                    case "quit" | "q" | "exit":
                        raise EOFError
                    case "undo" | "u":
                        return self._undo()
                    case _:
                        game.play(parse_move(typed))
                        return None
            except ValueError as error:
                print(f"{printable(str(error))}. Try again, or type help.")

    def _hint(self) -> None:
        game = self.record.game
        print(hint_text(game, hint_for(self.engine, game, self.seconds)))

    def _undo(self) -> None:
        game = self.record.game
        if all(mover in self.levels for mover in game.movers):
            raise ValueError("you have no move to undo")
        game.undo()
        while game.player in self.levels:
            game.undo()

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
        if self.path is None and game.history == self._saved_history:
            return
        for path in filter(None, (self.path, unused_path(_FILE_NAMES))):
            if self._save(path):
                aim, command = ("learn from it", "review") if game.is_over else ("go on", "play")
                file = printable(shlex.quote(str(path)))
                print(f"\nSaved. To {aim}: doublecross {command} {file}")
                return
        print("Here is the game, to keep by hand:")
        write_games(self.record, sys.stdout)
