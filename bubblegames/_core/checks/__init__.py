"""Checking input: gathering its faults, and its types at run time."""
