"""Labels positions and fits the network that `analyse` uses. See docs/estimates.md."""
