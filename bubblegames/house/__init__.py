"""House rules for any game: write a `Rule`, and `variant` gives a `Game` that plays by it."""

from bubblegames.house._rule import DieRolled, Elapsed, Play, Remembered, Rule, Seen
from bubblegames.house._variant import memory, variant

__all__ = ["DieRolled", "Elapsed", "Play", "Remembered", "Rule", "Seen", "memory", "variant"]
