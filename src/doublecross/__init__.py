"""Referee, solve and review Dots and Boxes and Tic-Tac-Toe-Tomek."""

from doublecross.engine import (
    Analysis,
    Candidate,
    Engine,
    Reason,
    Review,
    Solution,
    Solver,
    Structure,
    Verdict,
    structure,
)
from doublecross.engine.functions import analyse, best_move, review, solve
from doublecross.games.boxes import DotsAndBoxes
from doublecross.games.codes import from_code
from doublecross.games.errors import FormatError, IllegalMoveError, MalformedMoveError
from doublecross.games.referee import DotGrid, find_winner
from doublecross.games.tomek import Tomek
from doublecross.records.model import Record, Result
from doublecross.records.reader import read_games
from doublecross.records.writer import write_games

__version__ = "0.3.0"

__all__ = [
    "Analysis",
    "Candidate",
    "DotGrid",
    "DotsAndBoxes",
    "Engine",
    "FormatError",
    "IllegalMoveError",
    "MalformedMoveError",
    "Reason",
    "Record",
    "Result",
    "Review",
    "Solution",
    "Solver",
    "Structure",
    "Tomek",
    "Verdict",
    "analyse",
    "best_move",
    "find_winner",
    "from_code",
    "read_games",
    "review",
    "solve",
    "structure",
    "write_games",
]
