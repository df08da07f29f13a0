"""One task on many games, in other processes."""
