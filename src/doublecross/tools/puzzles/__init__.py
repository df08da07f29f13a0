"""Generates the puzzles."""
