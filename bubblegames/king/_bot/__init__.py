"""The game's own bots."""

from bubblegames.king._bot.player import bot

__all__ = ["bot"]
