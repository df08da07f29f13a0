"""The parts of the `diagram` reader, from single lines to a position with its caption."""
