"""Solves positions, chooses moves, reviews games and runs matches."""
