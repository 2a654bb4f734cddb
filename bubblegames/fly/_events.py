"""All that can happen. Each event carries the cards and the new totals that a front-end shows."""

import enum
from typing import TypeAlias

import attrs

from bubblegames._core.contract import Outcome
from bubblegames.fly._cards import Depth, Face
from bubblegames.fly._state import Phase


class DeckName(enum.StrEnum):
    """A deck that has a discard pile."""

    TEAM = "team"
    EVENTS = "events"
    ATTACKS = "attacks"


@attrs.frozen
class TurnBegan:
    """A frog's turn begins, in the phase `REVEAL`."""

    player: int


@attrs.frozen
class PhaseBegan:
    """The turn moves on to another phase."""

    phase: Phase


@attrs.frozen
class TurnEnded:
    """A turn ends. The `unspent` damage of both pools is lost, the bonus lapses, and all items are ready."""

    player: int
    unspent: int


@attrs.frozen
class Reshuffled:
    """A discard pile of `count` cards is shuffled to form a new deck (F13)."""

    deck: DeckName
    count: int


@attrs.frozen
class EventRevealed:
    """A pond event is turned up onto its discard pile. Its effects follow."""

    player: int
    card: Face


@attrs.frozen
class AttackDropped:
    """The attack drops to `depth`, or into the pond if that is None. Its effects follow."""

    card: Face
    depth: Depth | None


@attrs.frozen
class AttackDiscarded:
    """The used-up attack goes to its discard pile."""

    card: Face


@attrs.frozen
class AttackPlaced:
    """A new attack comes from its deck."""

    card: Face
    depth: Depth


@attrs.frozen
class PondsterActed:
    """The Pondster's own effects follow."""

    card: Face


@attrs.frozen
class ItemDrawn:
    """An item comes from the team deck, and waits to be equipped or discarded."""

    player: int
    card: Face


@attrs.frozen
class ItemEquipped:
    """A waiting item goes into a slot, fresh."""

    player: int
    card: Face
    slot: int
    depth: Depth


@attrs.frozen
class ItemDiscarded:
    """An item goes to the team's discard pile from a slot, or from waiting if `slot` is None."""

    player: int
    card: Face
    slot: int | None


@attrs.frozen
class ItemUsed:
    """An item drops to `depth`, or into the pond if that is None. Its effects follow."""

    player: int
    card: Face
    slot: int
    depth: Depth | None
    target: int | None


@attrs.frozen
class ItemSank:
    """An item sinks unused to `depth`, or into the pond if that is None."""

    player: int
    card: Face
    slot: int
    depth: Depth | None


@attrs.frozen
class ItemLifted:
    """An item rises to `depth`."""

    player: int
    card: Face
    slot: int
    depth: Depth


@attrs.frozen
class DamageGained:
    """The ordinary or the shop-only pool grows by `amount`, to `pool`."""

    player: int
    amount: int
    shop_only: bool
    pool: int


@attrs.frozen
class DamageSpent:
    """The ordinary or the shop-only pool falls by `amount`, to `pool`."""

    player: int
    amount: int
    shop_only: bool
    pool: int


@attrs.frozen
class BonusChanged:
    """This turn's bonus to damage changes by `amount`, to `bonus`. Either may be negative."""

    amount: int
    bonus: int


@attrs.frozen
class FrogHurt:
    """A frog loses `amount` hit points, and has `hit_points` left."""

    player: int
    amount: int
    hit_points: int


@attrs.frozen
class FrogHealed:
    """A frog gains `amount` hit points, and now has `hit_points`."""

    player: int
    amount: int
    hit_points: int


@attrs.frozen
class Splashed:
    """A frog has no hit points left. It loses its items next, and the timer shrinks (F12)."""

    player: int


@attrs.frozen
class Revived:
    """A splashed frog starts its turn with full `hit_points`."""

    player: int
    hit_points: int


@attrs.frozen
class TimerShrank:
    """The timer shrinks by `amount`, to `timer`."""

    amount: int
    timer: int


@attrs.frozen
class PondsterHit:
    """The Pondster takes `amount` damage, and now has `damage` on it."""

    player: int
    amount: int
    damage: int


@attrs.frozen
class PondsterRecovered:
    """The Pondster sheds `amount` damage, and still has `damage` on it."""

    amount: int
    damage: int


@attrs.frozen
class PondsterDefeated:
    """The Pondster leaves the lily pad, which makes `defeated` so far."""

    player: int
    card: Face
    defeated: int


@attrs.frozen
class PondsterArrived:
    """The next Pondster takes the lily pad, undamaged."""

    card: Face
    hit_points: int


@attrs.frozen
class ShopHit:
    """The shop item in place 0 or 1 takes `amount` damage, and now has `damage` on it."""

    player: int
    card: Face
    place: int
    amount: int
    damage: int


@attrs.frozen
class ItemPopped:
    """An item leaves the shop for the team, and waits to be equipped or discarded."""

    player: int
    card: Face
    place: int


@attrs.frozen
class ShopRefilled:
    """An item comes from the shop deck into an empty place."""

    card: Face
    place: int
    cost: int


@attrs.frozen
class GameEnded:
    """The game is over, in the phase `OVER`."""

    outcome: Outcome


Event: TypeAlias = (
    TurnBegan
    | PhaseBegan
    | TurnEnded
    | Reshuffled
    | EventRevealed
    | AttackDropped
    | AttackDiscarded
    | AttackPlaced
    | PondsterActed
    | ItemDrawn
    | ItemEquipped
    | ItemDiscarded
    | ItemUsed
    | ItemSank
    | ItemLifted
    | DamageGained
    | DamageSpent
    | BonusChanged
    | FrogHurt
    | FrogHealed
    | Splashed
    | Revived
    | TimerShrank
    | PondsterHit
    | PondsterRecovered
    | PondsterDefeated
    | PondsterArrived
    | ShopHit
    | ItemPopped
    | ShopRefilled
    | GameEnded
)
