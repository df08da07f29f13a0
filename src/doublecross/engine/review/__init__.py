"""What each move of a game was worth, and where the game was lost."""

from doublecross.engine.review.model import Review, Verdict

# Users' pickles name the two classes by this module.
__all__ = ["Review", "Verdict"]
