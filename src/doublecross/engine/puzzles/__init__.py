"""Puzzles: finding them, the shipped set, and judging an attempt at any position."""
