"""Hosts games over HTTP. It needs the `server` extra."""
