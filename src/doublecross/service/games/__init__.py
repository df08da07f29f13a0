"""The law of a hosted game. Nothing here knows of SQL, HTTP, the time or rate limits."""
