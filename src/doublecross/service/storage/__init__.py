"""All of the SQL. It locks, reads and appends, and decides nothing about a game."""
