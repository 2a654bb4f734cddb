"""What the frogs see: everything but the order of the decks (F3)."""

import attrs

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames._core.drafts import Draftable, DraftOf
from bubblegames._core.text.names import fold
from bubblegames.fly._cards import Depth, Face, Tally, Task
from bubblegames.fly._state import Phase, Stage, Status


@attrs.frozen
class Equipped:
    """An item in a frog's slot, at its present depth."""

    card: Face
    depth: Depth
    status: Status


@attrs.frozen
class Frog:
    """A player's mat. An empty one of the two `slots` is None.

    A frog that plays a `hero` has its own `max_hit_points`. For any other, the view's hold.
    """

    hit_points: int
    splashed: bool
    slots: tuple[Equipped | None, ...]
    hero: Face | None = attrs.field(default=None, kw_only=True)
    max_hit_points: int | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class LilyPad:
    """The Pondster in play. It is defeated when `damage` reaches `hit_points`."""

    card: Face
    hit_points: int
    damage: int


@attrs.frozen
class ActiveAttack:
    """The attack in play, at its present depth."""

    card: Face
    depth: Depth


@attrs.frozen
class Bubble:
    """An item in the shop. It pops when `damage` reaches `cost`."""

    card: Face
    cost: int
    damage: int


@attrs.frozen
class Pile:
    """A deck of `count` face-down cards, and its face-up `discards`, top card last."""

    count: int
    discards: tuple[Face, ...]


@attrs.define
class ViewFields(Draftable):
    """The fields that a `View` and its draft share."""

    current: int
    phase: Phase
    timer: int
    max_timer: int
    max_hit_points: int
    frogs: tuple[Frog, ...]
    damage: int
    shop_damage: int
    bonus: int
    pending: tuple[Face, ...]
    pondster: LilyPad | None
    pondsters_defeated: int
    pondster_count: int
    attack: ActiveAttack | None
    shop: tuple[Bubble | None, ...]
    shop_deck_count: int
    bought: tuple[Face, ...]
    team: Pile
    events: Pile
    attacks: Pile
    outcome: Outcome | None
    tasks: tuple[Task, ...] = attrs.field(default=(), kw_only=True)
    resume: Stage | Phase | None = attrs.field(default=None, kw_only=True)
    reactions: int = attrs.field(default=0, kw_only=True)
    timer_gained: int = attrs.field(default=0, kw_only=True)
    tallies: tuple[Tally, ...] = attrs.field(default=(), kw_only=True)


@attrs.frozen
class View(ViewFields):
    """The table, which is the same for every frog and for spectators.

    `damage`, `shop_damage` and `bonus` are this turn's. `pending` are the drawn or popped items that wait
    to be equipped or discarded. `bought` are the shop items that the team has won, wherever they are now.
    The latest pond event is the last of `events.discards`. `pondster` is None after a win; `attack` is None
    only between two events of one step.

    While a card keeps the turn waiting, `tasks` are still to be resolved, and then it will `resume`. In the
    phase `CHOOSE` the first task is the one that asks. `reactions` counts this turn's, and `timer_gained` the
    steps by which the timer has grown or been spared: both have a limit (F18). `tallies` are the
    counts that the deck's cards keep, and what they have spent (F21).
    """

    def holders(self, name: str) -> tuple[int, ...]:
        """The frogs that have an item of this name equipped, or play such a hero, in any letter case."""
        mats = [(frog.hero, *(item.card for item in frog.slots if item)) for frog in self.frogs]
        return tuple(seat for seat, cards in enumerate(mats) if _any_called(name, *cards))

    def in_play(self, name: str) -> bool:
        """Whether a frog holds a card of this name, or it is the Pondster, its attack or the latest event."""
        pond = [placed.card for placed in (self.pondster, self.attack) if placed]
        return bool(self.holders(name)) or _any_called(name, *pond, *self.events.discards[-1:])


class ViewDraft(DraftOf[View], ViewFields):
    __slots__ = ()
    # A view's `events` are its pile of pond events, and not those of a step.
    events: Pile = vars(ViewFields)["events"]  # type: ignore[assignment]


def _any_called(name: str, *cards: Face | None) -> bool:
    require("name", name, str)
    return fold(name) in [fold(card.name) for card in cards if card]
