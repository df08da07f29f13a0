"""Routes, their bodies, and refusals as HTTP answers."""
