"""A beginner: forgetful, single-minded, and drawn to high prices."""

from collections.abc import Sequence
from typing import Final

from bubblegames.king._actions import Action, Place
from bubblegames.king._bot.normal import Normal

EASY_FORGET: Final = 0.5
# The chance of overlooking that a card suits an Order other than the fullest one.
_OVERLOOKS: Final = 0.5
# The chance of adding a second copy of a card to a Delivery, unsure whether the first went in.
_DOUBLES: Final = 0.15


class Easy(Normal):
    """The normal bot's plan, with a person's mistakes."""

    def choice(self) -> Action:
        started = [drink for drink in self._drinks if self._needs[drink.order.id]]
        if started and self._chance(_OVERLOOKS):
            fullest = max(started, key=lambda drink: len(drink.cards))
            self._needs |= {drink.order.id: None for drink in started if drink is not fullest}
        return super().choice()

    def _worth(self, order: int, recipe: Sequence[str]) -> float:
        """The price, however long the search may be."""
        return self._orders[order].price

    def _put_back(self) -> Action | None:
        places = [action for action in self._others if type(action) is Place]
        again = [each for each in places if (each.order, self._hands[each.hand]) in self._memory._delivered]
        if again and self._chance(_DOUBLES):
            return again[0]
        return super()._put_back()
