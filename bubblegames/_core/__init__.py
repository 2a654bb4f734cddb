"""What every game and tool stands on. Nothing here knows a game."""
