"""The game's own bots. Pickles look for `_Pilot` here."""

from bubblegames.dropper._bot.normal import _Pilot, bot

__all__ = ["_Pilot", "bot"]
