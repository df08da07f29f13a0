"""Opinions where there is no proof: a learned evaluation, and the search that uses it."""
