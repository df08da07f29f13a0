"""Seeded positions with every move's value, as arrays to learn from."""
