"""The words and drawings that explain a mistake, a hint, a puzzle or a position."""
