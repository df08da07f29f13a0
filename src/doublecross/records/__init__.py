"""Bytes to games and back. `reader` and `writer` are the ways in; see `formats/`."""
