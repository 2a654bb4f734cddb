"""The game's own bots. Pickles look for `_Frog` here."""

from bubblegames.fly._bot.normal import _Frog, bot

__all__ = ["_Frog", "bot"]
