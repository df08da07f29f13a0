"""Proofs: exact values, and bounds that are certain."""
