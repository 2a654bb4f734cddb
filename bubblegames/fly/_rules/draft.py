"""A game during one step."""

from attrs import evolve

from bubblegames._core.contract import Step
from bubblegames._core.drafts import DraftOf
from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import CardKind, Depth, Face, Tally, Task
from bubblegames.fly._deck import Index
from bubblegames.fly._effects import Moment, When
from bubblegames.fly._state import MAX_POOL, MAX_REACTIONS, MAX_WORK, Afloat, Phase, Position, State


class Draft(DraftOf[State], Position):
    """A state that the rules change in place, with the events so far and the deck's `cards` by id."""

    __slots__ = ()
    events: list[ev.Event]

    @property
    def cards(self) -> Index:
        return self.config.deck._index

    @property
    def at_limit(self) -> bool:
        """F18: whether this step has done so much that abilities lapse for the rest of it."""
        return len(self.events) + self._asked >= MAX_WORK

    def finished(self, before: State) -> Step[State, ev.Event]:
        """The step that began at `before`. Its changes to the tallies are told at once, ahead of any end."""
        self._asked = 0
        if self._tallies != before._tallies:
            self.events.insert(len(self.events) - (self.phase is Phase.OVER), ev.Tallied(self._tallies))
        return self.as_step()

    def tally(self, blank: Tally, frog: int | None, amount: int) -> None:
        """F21: add to one of the deck's tallies, or take from it."""
        kept = {(tally.id, tally.player): tally for tally in self._tallies}
        number = min(kept.get((blank.id, frog), blank).number + amount, MAX_POOL)
        kept[blank.id, frog] = evolve(blank, player=frog, number=number)
        self._tallies = tuple(tally for tally in kept.values() if tally.number > 0)

    def enter(self, phase: Phase) -> None:
        if phase is not self.phase:
            self.phase = phase
            self.events.append(ev.PhaseBegan(phase))

    def put(self, frog: int, slot: int, item: Afloat | None) -> None:
        first, second = self._slots[frog]
        self._slots = replaced(self._slots, frog, (first, item) if slot else (item, second))

    def discard(self, frog: int, card: int, slot: int | None) -> None:
        """An item goes to the shared pile, from a slot or from waiting."""
        face = self.cards.items[card]
        self._team_discards += (card,)
        self.events.append(ev.ItemDiscarded(frog, face, slot))
        if slot is not None:
            self.put(frog, slot, None)
            self.comes_or_goes(Moment.LEAVE, CardKind.ITEM, face, frog)

    def move(self, frog: int, card: int, slot: int, depth: Depth | None) -> None:
        """F5: an item goes to another level, and one that reaches the pond is discarded."""
        if depth is None:
            self.discard(frog, card, slot)
        else:
            self.put(frog, slot, Afloat(card, depth))

    def sink(self, frog: int, card: int, slot: int, depth: Depth | None) -> None:
        self.events.append(ev.ItemSank(frog, self.cards.items[card], slot, depth))
        self.move(frog, card, slot, depth)

    def reshuffled(self, name: ev.DeckName, discards: tuple[int, ...]) -> tuple[int, ...]:
        """F13: the deck that takes an empty one's place."""
        deck, self._rng = self._rng.shuffled(discards)
        self.events.append(ev.Reshuffled(name, len(deck)))
        return deck

    def comes_or_goes(self, moment: Moment, kind: CardKind, card: Face, frog: int) -> None:
        """F16: only the card itself hears that it enters or leaves play. F21: it enters with no counters."""
        if self._tallies and moment is Moment.ENTER and (kind, card.id) in self.cards.tallies:
            self.tally(self.cards.tallies[kind, card.id], None, -MAX_POOL)
        for ability in card.effects:
            if type(ability) is When and ability.moment is moment and ability.by in (None, self._cause):
                self.queue(Task(kind, card, ability.effects, frog, moment))

    def queue(self, reaction: Task) -> None:
        """F18: no more wait than a turn can have."""
        if len(self._tasks) < MAX_REACTIONS:
            self._tasks += (reaction,)
