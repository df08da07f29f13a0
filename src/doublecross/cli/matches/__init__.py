"""What `match` needs besides its options."""
