"""What everyone knows before the deal."""

from typing import Any

import attrs

from bubblegames._core.checks.card_names import CardNames
from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.marks import self_checked
from bubblegames._core.values import Listed, lenient, with_keywords_of
from bubblegames.fly._deck import MAX_PLAYERS, MIN_PLAYERS, Deck, check_starters, standard_deck
from bubblegames.fly._effects import MAX_AMOUNT, short_repr


def _deck_repr(deck: Deck) -> str:
    return "standard_deck()" if deck == standard_deck() else repr(deck)


@self_checked
@attrs.frozen(kw_only=True, repr=False, field_transformer=lenient)
class Config:
    """How many frogs play, who is `first`, their full `hit_points`, the full `timer` and the cards (F3).

    `heroes` names a hero of the deck for each frog. It may stop short, and None is a plain frog (F19).
    Raises `InvalidInput` with every fault.
    """

    players: int = 2
    first: int = 0
    hit_points: int = 10
    timer: int = 8
    deck: Deck = attrs.field(factory=standard_deck, repr=_deck_repr)
    heroes: tuple[str | None, ...] = attrs.field(default=(), converter=Listed[str | None])
    __repr__ = short_repr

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
        if self.heroes != ():
            self._seat_heroes(faults)
        faults.raise_any()

    def _seat_heroes(self, faults: Faults) -> None:
        """Spell each hero as the deck does."""
        faults.types(self.heroes, tuple[str | None, ...], "heroes")
        if not faults.sound("players", "deck", "heroes"):
            return
        if len(self.heroes) > self.players:
            faults.add("heroes", f"lists {len(self.heroes)} frogs, and {self.players} are playing")
        known = CardNames("hero", [hero.name for hero in self.deck.heroes], faults)
        seats = enumerate(self.heroes[: self.players])
        heroes = [known.find(f"heroes[{frog}]", name) if name else None for frog, name in seats]
        object.__setattr__(self, "heroes", tuple(heroes))

    def _hero(self, frog: int) -> int | None:
        """The id of the frog's hero."""
        return self.deck._index.hero_ids.get(self.heroes[frog]) if frog < len(self.heroes) else None

    def _full_hit_points(self, frog: int) -> int:
        hero = self._hero(frog)
        return self.hit_points if hero is None else self.deck.heroes[hero].hit_points or self.hit_points


@with_keywords_of(Config)
def recommended(**keywords: Any) -> Config:
    """The options that we advise for real play. BubbleFly plays well as printed, so they are `Config`'s own.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release.
    """
    return Config(**keywords)
