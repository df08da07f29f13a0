"""Lessons: boards on which a pupil is led step by step, and the refereeing of them."""
