"""The table during one step: a mutable copy of a state, and the events so far."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

from bubblegames._core.fast import fast
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import Depth
from bubblegames.fly._state import Afloat, Phase, State, Status, Stock

P = ParamSpec("P")
T = TypeVar("T")


def shared(cls: Callable[P, T]) -> Callable[P, T]:
    """A constructor that hands out the same value again, for values of a few numbers that keep recurring."""
    return cast("Callable[P, T]", lru_cache(maxsize=1024, typed=True)(cls))


_state = fast(State)
afloat = shared(Afloat)
stocked = shared(Stock)
_item_discarded = fast(ev.ItemDiscarded)
_reshuffled = shared(ev.Reshuffled)
_PHASE_BEGAN = {phase: ev.PhaseBegan(phase) for phase in Phase}


class Table:
    """The rules change this in place, so that they read as the rulebook does. It never outlives a step."""

    __slots__ = (*(name.lstrip("_") for name in State.__match_args__), "cards", "events")

    def __init__(self, state: State) -> None:
        self.events: list[ev.Event] = []
        self.cards = state.config.deck._index
        self.config = state.config
        self.current = state.current
        self.phase = state.phase
        self.timer = state.timer
        self.hit_points = state.hit_points
        self.pondsters_defeated = state.pondsters_defeated
        self.pondster_damage = state.pondster_damage
        self.damage = state.damage
        self.shop_damage = state.shop_damage
        self.bonus = state.bonus
        self.slots = state._slots
        self.statuses = state._statuses
        self.pending = state._pending
        self.attack = state._attack
        self.shop = state._shop
        self.bought = state._bought
        self.shop_deck = state._shop_deck
        self.team_deck = state._team_deck
        self.team_discards = state._team_discards
        self.event_deck = state._event_deck
        self.event_discards = state._event_discards
        self.attack_deck = state._attack_deck
        self.attack_discards = state._attack_discards
        self.rng = state._rng

    def frozen(self) -> State:
        return _state(
            self.config,
            self.current,
            self.phase,
            self.timer,
            self.hit_points,
            self.pondsters_defeated,
            self.pondster_damage,
            self.damage,
            self.shop_damage,
            self.bonus,
            self.slots,
            self.statuses,
            self.pending,
            self.attack,
            self.shop,
            self.bought,
            self.shop_deck,
            self.team_deck,
            self.team_discards,
            self.event_deck,
            self.event_discards,
            self.attack_deck,
            self.attack_discards,
            self.rng,
        )

    def enter(self, phase: Phase) -> None:
        if phase is not self.phase:
            self.phase = phase
            self.events.append(_PHASE_BEGAN[phase])

    def put(self, frog: int, slot: int, item: Afloat | None) -> None:
        slots = [*self.slots]
        first, second = slots[frog]
        slots[frog] = (first, item) if slot else (item, second)
        self.slots = tuple(slots)

    def mark(self, slot: int, status: Status) -> None:
        first, second = self.statuses
        self.statuses = (first, status) if slot else (status, second)

    def discard(self, frog: int, card: int, slot: int | None) -> None:
        """An item goes to the shared pile, from a slot or from waiting."""
        if slot is not None:
            self.put(frog, slot, None)
        self.team_discards += (card,)
        self.events.append(_item_discarded(frog, self.cards.items[card], slot))

    def move(self, frog: int, card: int, slot: int, depth: Depth | None) -> None:
        """F5: an item goes to another level, and one that reaches the pond is discarded."""
        if depth is None:
            self.discard(frog, card, slot)
        else:
            self.put(frog, slot, afloat(card, depth))

    def reshuffled(self, name: ev.DeckName, discards: tuple[int, ...]) -> tuple[int, ...]:
        """F13: a discard pile, shuffled to form a new deck."""
        deck, self.rng = self.rng.shuffled(discards)
        self.events.append(_reshuffled(name, len(deck)))
        return deck
