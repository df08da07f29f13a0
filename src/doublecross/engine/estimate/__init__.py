"""Estimates where there is no proof: a neural network, and the search that uses it."""
