"""What move lists and tables share: spellings, move numbers, and playing the moves through."""
