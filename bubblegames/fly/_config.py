"""What everyone knows before the deal."""

from typing import Any, Final

import attrs

from bubblegames._core.faults import Faults
from bubblegames._core.values import frozen
from bubblegames._core.wire import self_checked, untagged
from bubblegames.fly._cards import MAX_AMOUNT
from bubblegames.fly._deck import MIN_PLAYERS, Deck, check_starters, standard_deck

MAX_PLAYERS: Final = 4


@untagged
@self_checked
@frozen(kw_only=True)
class Config:
    """How many frogs play, who is `first`, their full `hit_points`, the full `timer` and the cards (F3).

    Raises `InvalidInput` with every fault.
    """

    players: int = 2
    first: int = 0
    hit_points: int = 10
    timer: int = 8
    deck: Deck = attrs.field(factory=standard_deck, repr=lambda deck: _deck_repr(deck))

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        seated = faults.between("players", self.players, MIN_PLAYERS, MAX_PLAYERS)
        faults.between("first", self.first, 0, (self.players if seated else MAX_PLAYERS) - 1)
        faults.between("hit_points", self.hit_points, 1, MAX_AMOUNT)
        faults.between("timer", self.timer, 1, MAX_AMOUNT)
        if not isinstance(self.deck, Deck):
            faults.types(self.deck, Deck, "deck")
        elif seated:
            check_starters("deck", len(self.deck._index.starters), self.players, faults)
        faults.raise_any()


def _deck_repr(deck: Deck) -> str:
    return "standard_deck()" if deck == standard_deck() else repr(deck)


def recommended(**keywords: Any) -> Config:
    """The options that we advise for real play. BubbleFly plays well as printed, so they are `Config`'s own.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release.
    """
    return Config(**keywords)
