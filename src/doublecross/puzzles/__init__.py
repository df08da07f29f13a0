"""The shipped puzzles, and the judging of an attempt at one or at any other position."""
