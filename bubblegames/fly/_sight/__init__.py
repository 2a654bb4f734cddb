"""What a player sees, and what can be worked out from it."""
