"""Exact values and proven bounds."""
