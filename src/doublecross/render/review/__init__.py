"""A review in words: its summary, its tables, and its page."""
