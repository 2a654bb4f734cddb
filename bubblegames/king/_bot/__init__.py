"""The game's own bots. Pickles look for `Barista` here."""

from bubblegames.king._bot.barista import Barista, bot

__all__ = ["Barista", "bot"]
