"""The engine's side of the Universal Game Interface."""
