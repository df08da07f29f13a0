"""Proofs that are done piece by piece, so that they can be resumed or shared out."""
