"""The rules of hosting a game: seats, turns, undos, rematches. No SQL, HTTP or clock is used."""
