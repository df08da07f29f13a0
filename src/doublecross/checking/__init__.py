"""Makes test cases, runs someone's solution on them, and shrinks a case that it gets wrong."""
