"""A frog that thinks of what is to come: whether it will live to use an item, and the game last that long.

Its numbers were fitted to the built-in deck, by varying them all at once over many games.
"""

from functools import lru_cache
from typing import Final

from attrs import frozen

from bubblegames.fly import _effects as fx
from bubblegames.fly._actions import Use
from bubblegames.fly._bot.normal import Normal
from bubblegames.fly._bot.worth import worth
from bubblegames.fly._cards import DROPS_LEFT, Depth, Face
from bubblegames.fly._state import Status
from bubblegames.fly._view import Bubble, Equipped, View

# How much more these are worth than the normal frog thinks. Above all, hit points stave off a splash.
_UNDERRATED: Final = {fx.Gain: 0.9, fx.Heal: 0.9, fx.Hurt: 1.0, fx.ShopDamage: 0.6, fx.Boost: 0.4}
# Even a poor item earns this share of its worth.
_LEAST_SHARE: Final = 0.16
# A use that is certain this turn, against one that may come.
_USE_IN_HAND: Final = 1.45
_TURNS_OF_A_GAME: Final = 14
_LOSS_A_TURN: Final = 2.7
_FEAR_OF_A_SPLASH: Final = 0.6
# How often a bought item comes round again over a game, and how much its first stay counts.
_RETURNS: Final = 1.2
_INTO_AN_EMPTY_SLOT: Final = 1.8
_INTO_A_FULL_SLOT: Final = 0.95
_ENDGAME: Final = 17
# Healing is not spent on so few missing hit points.
_SCRATCH: Final = 2


@frozen
class Hard(Normal):
    def _surplus(self, view: View, card: Face, depth: Depth | None) -> float:
        return self._to_come(view, card, DROPS_LEFT[depth or Depth.DEEP])

    def _kept(self, view: View, item: Equipped | None) -> float:
        if item is None or item.status is not Status.READY:
            return super()._kept(view, item)
        now = _USE_IN_HAND * _true_worth(item.card.effects, len(view.frogs))
        return now + self._to_come(view, item.card, DROPS_LEFT[item.depth] - 1)

    def _to_come(self, view: View, card: Face, uses: int) -> float:
        """What the item earns over its uses in later turns, each by how likely it is to happen."""
        players, hit_points = len(view.frogs), view.frogs[view.current].hit_points
        turns, expected = 1 + _TURNS_OF_A_GAME * self._left(view) / sum(self._pondsters), 0.0
        for use in range(1, uses + 1):
            in_time = _chance((turns - use * players) / 4)
            splashed = _chance((_LOSS_A_TURN * use - hit_points) / (3 + use))
            expected += in_time * (1 - _FEAR_OF_A_SPLASH * splashed)
        return expected * self._beyond_average(card, players)

    def _beyond_average(self, card: Face, players: int) -> float:
        each = _true_worth(card.effects, players)
        return max(each - self._slot_worth, _LEAST_SHARE * each)

    def _use_merit(self, view: View, use: Use) -> float:
        """An item that only heals is saved for a real wound."""
        item = view.frogs[view.current].slots[use.slot]
        if item and use.target is not None and all(type(effect) is fx.Heal for effect in item.card.effects):
            patient = view.frogs[use.target]
            if (patient.max_hit_points or view.max_hit_points) - patient.hit_points <= _SCRATCH:
                return -1.0
        return super()._use_merit(view, use)

    def _payoff(self, view: View, bubble: Bubble, left: int) -> float:
        card, needed, slots = bubble.card, bubble.cost - bubble.damage, view.frogs[view.current].slots
        each_coming = self._beyond_average(card, len(view.frogs)) * DROPS_LEFT[card.depth or Depth.DEEP]
        earned = _RETURNS * left / sum(self._pondsters) * each_coming
        if needed <= view.damage + view.shop_damage:
            replaced = min(self._surplus(view, item.card, item.depth) if item else 0 for item in slots)
            gain = max(self._surplus(view, card, card.depth) - replaced, 0) * min(1, left / _ENDGAME)
            earned += gain * (_INTO_AN_EMPTY_SLOT if None in slots else _INTO_A_FULL_SLOT)
        return max(earned / needed, 0.01)


def _chance(lead: float) -> float:
    """Even at a lead of 0, and certain from a half."""
    return min(max(0.5 + lead, 0), 1)


@lru_cache(maxsize=1024)
def _true_worth(effects: tuple[fx.Effect, ...], players: int) -> float:
    return sum(worth((effect,), players) * (1 + _UNDERRATED.get(type(effect), 0)) for effect in effects)
