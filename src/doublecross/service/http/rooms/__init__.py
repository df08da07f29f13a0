"""The routes of rooms, and their bodies."""
