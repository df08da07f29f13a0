"""Labels positions and fits the network that `analyse` uses. See docs/method/estimates.md."""
