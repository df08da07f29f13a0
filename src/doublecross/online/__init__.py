"""Plays in a room of a running service, as a client of its HTTP API."""
