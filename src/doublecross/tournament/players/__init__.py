"""The kinds of player, and the processes that they run in."""
