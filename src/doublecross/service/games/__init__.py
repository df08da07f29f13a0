"""The rules of hosting a game: seats, turns, clocks, rematches. They do no input or output."""
