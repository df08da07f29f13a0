"""Matches and round robins between levels, programs and Python functions."""
