"""What each move of a game was worth, and where the game was lost."""

from doublecross.engine.review.model import Review, Verdict
from doublecross.engine.review.summary import summarise

# Users' pickles name the two classes by this module.
__all__ = ["Review", "Verdict", "summarise"]
