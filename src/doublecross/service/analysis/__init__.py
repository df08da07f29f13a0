"""Reading, replaying and solving games that the service does not host."""
