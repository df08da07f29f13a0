"""Chooses the computer's moves, at each level."""
