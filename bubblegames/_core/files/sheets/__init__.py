"""Decks as spreadsheets: one card a row, under a header row."""
