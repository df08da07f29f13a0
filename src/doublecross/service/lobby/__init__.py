"""Runs rooms: performs their members' actions, keeps them going, and streams their changes."""
