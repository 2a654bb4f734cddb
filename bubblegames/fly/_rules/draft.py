"""A game during one step."""

from bubblegames._core.drafts import DraftOf
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import CardKind, Depth, Face, Task
from bubblegames.fly._deck import Index
from bubblegames.fly._effects import Moment, When
from bubblegames.fly._state import MAX_REACTIONS, Afloat, Phase, Position, State, Status


class Draft(DraftOf[State], Position):
    """A state that the rules change in place, with the events so far and the deck's `cards` by id."""

    __slots__ = ()
    events: list[ev.Event]

    @property
    def cards(self) -> Index:
        return self.config.deck._index

    def enter(self, phase: Phase) -> None:
        if phase is not self.phase:
            self.phase = phase
            self.events.append(ev.PhaseBegan(phase))

    def put(self, frog: int, slot: int, item: Afloat | None) -> None:
        slots = [*self._slots]
        first, second = slots[frog]
        slots[frog] = (first, item) if slot else (item, second)
        self._slots = tuple(slots)

    def mark(self, slot: int, status: Status) -> None:
        first, second = self._statuses
        self._statuses = (first, status) if slot else (status, second)

    def discard(self, frog: int, card: int, slot: int | None) -> None:
        """An item goes to the shared pile, from a slot or from waiting."""
        if slot is not None:
            self.put(frog, slot, None)
        self._team_discards += (card,)
        self.events.append(ev.ItemDiscarded(frog, self.cards.items[card], slot))
        if self.cards.has_abilities and slot is not None:
            self.comes_or_goes(Moment.LEAVE, CardKind.ITEM, self.cards.items[card], frog)

    def move(self, frog: int, card: int, slot: int, depth: Depth | None) -> None:
        """F5: an item goes to another level, and one that reaches the pond is discarded."""
        if depth is None:
            self.discard(frog, card, slot)
        else:
            self.put(frog, slot, Afloat(card, depth))

    def reshuffled(self, name: ev.DeckName, discards: tuple[int, ...]) -> tuple[int, ...]:
        """F13: a discard pile, shuffled to form a new deck."""
        deck, self._rng = self._rng.shuffled(discards)
        self.events.append(ev.Reshuffled(name, len(deck)))
        return deck

    def comes_or_goes(self, moment: Moment, kind: CardKind, card: Face, frog: int) -> None:
        """F16: only the card itself hears that it enters or leaves play."""
        for ability in card.effects:
            if type(ability) is When and ability.moment is moment:
                self.queue(Task(kind, card, ability.effects, frog, moment))

    def queue(self, reaction: Task) -> None:
        """F18: no more wait than a turn can have."""
        if len(self._tasks) < MAX_REACTIONS:
            self._tasks += (reaction,)
