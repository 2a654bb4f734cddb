"""Solving and rating levels."""
