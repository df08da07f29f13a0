"""Compiles the opening book."""
