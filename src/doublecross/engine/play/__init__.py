"""Chooses moves, and runs matches."""
