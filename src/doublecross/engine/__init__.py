"""The engine solves positions, estimates those that it cannot solve, plays and reviews.

This module is its front door: the other packages import from here and from nowhere deeper, which
`make lint` checks. Only the names that `doublecross` itself exports are promised to users.
"""

from doublecross.engine.book.file import (
    BOOK_BOARDS,
    BOOK_FOLDER,
    ENTRY_BYTES,
    BookEntry,
    entries_in,
)
from doublecross.engine.book.keys import keys_for
from doublecross.engine.chains import Chain, Shape, handed_over
from doublecross.engine.engine import (
    Engine,
    expert_choice,
    hint_for,
    long_proof,
    move_on_the_clock,
    move_values,
    stop_when,
    why_best,
    why_wrong,
)
from doublecross.engine.estimate.analysis import Analysis, Candidate
from doublecross.engine.estimate.network import batch_evaluator, load_networks, read_network
from doublecross.engine.kernel import (
    MAX_STICKS,
    batch_class,
    describe_searcher,
    load_kernel,
    warn_without_kernel,
)
from doublecross.engine.limits import (
    DEFAULT_MEMORY_MB,
    MAX_THREADS,
    MOVE_SECONDS,
    PLAYING_MEMORY_MB,
    REVIEW_SECONDS,
    SOLVE_SECONDS,
    Limit,
    LimitReachedError,
    move_limit,
    positive,
    proof_limit,
    thread_count,
)
from doublecross.engine.play.casual import casual_moves, casual_sticks, winning_cells
from doublecross.engine.play.levels import LEVEL_CHOICES, SKILLS, Level, level_of
from doublecross.engine.play.opponent import MAX_DOTS, Choice, check_playable
from doublecross.engine.play.timing import seconds_for_move, seconds_within
from doublecross.engine.proof.boxes import is_within_reach
from doublecross.engine.proof.long.entries import Root
from doublecross.engine.proof.long.prover import Progress, can_be_split
from doublecross.engine.proof.long.searchers import TimeSlice, slice_searcher
from doublecross.engine.proof.prover import Bounds, mtdf
from doublecross.engine.proof.solution import TOO_LARGE, Solution
from doublecross.engine.proof.strategies import favoured_player, strategy_bounds
from doublecross.engine.proof.strings import OUTSIDE, Ends, Strings, strings_of
from doublecross.engine.reasons.control import Region, can_be_declined, nimstring_after
from doublecross.engine.reasons.hints import Hint
from doublecross.engine.reasons.model import Ending, Reason, ReasonKind
from doublecross.engine.reasons.structure import Structure, structure
from doublecross.engine.review.model import Accuracy, Review, Verdict
from doublecross.engine.review.story import ProvenWin, Story, story_of
from doublecross.engine.review.totals import PHASES, Line, Totals
from doublecross.engine.review.turning import Turning, probable_turning
from doublecross.engine.solver import Solver
