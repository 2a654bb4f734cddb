"""All that can happen. Each event carries the cards and the new totals that a front-end shows."""

import enum
from typing import Final, TypeAlias, get_args

from attrs import frozen

from bubblegames._core.contract import Outcome
from bubblegames._core.files.marks import tagged
from bubblegames.fly._cards import Depth, Face, Tally, Task
from bubblegames.fly._effects import Moment
from bubblegames.fly._state import Phase, Stage


class DeckName(enum.StrEnum):
    """A deck that has a discard pile."""

    TEAM = "team"
    EVENTS = "events"
    ATTACKS = "attacks"


@frozen
class TurnBegan:
    """A frog's turn begins, in the phase `REVEAL`."""

    player: int


@frozen
class PhaseBegan:
    """The turn moves on to another phase."""

    phase: Phase


@frozen
class TurnEnded:
    """A turn ends. The `unspent` damage of both pools is lost, the bonus lapses, and all items are ready."""

    player: int
    unspent: int


@frozen
class Reshuffled:
    """A discard pile of `count` cards is shuffled to form a new deck (F13)."""

    deck: DeckName
    count: int


@frozen
class EventRevealed:
    """A pond event is turned up onto its discard pile. Its effects follow."""

    player: int
    card: Face


@frozen
class AttackDropped:
    """The attack drops to `depth`, or into the pond if that is None. Its effects follow."""

    card: Face
    depth: Depth | None


@frozen
class AttackDiscarded:
    """The used-up attack goes to its discard pile."""

    card: Face


@frozen
class AttackPlaced:
    """A new attack comes from its deck."""

    card: Face
    depth: Depth


@frozen
class PondsterActed:
    """The Pondster's own effects follow."""

    card: Face


@frozen
class ItemDrawn:
    """An item comes from the team deck, and waits to be equipped or discarded."""

    player: int
    card: Face


@frozen
class ItemEquipped:
    """A waiting item goes into a slot, fresh."""

    player: int
    card: Face
    slot: int
    depth: Depth


@frozen
class ItemDiscarded:
    """An item goes to the team's discard pile from a slot, or from waiting if `slot` is None."""

    player: int
    card: Face
    slot: int | None


@frozen
class ItemUsed:
    """An item drops to `depth`, or into the pond if that is None. Its effects follow."""

    player: int
    card: Face
    slot: int
    depth: Depth | None
    target: int | None


@frozen
class ItemSank:
    """An item sinks unused to `depth`, or into the pond if that is None."""

    player: int
    card: Face
    slot: int
    depth: Depth | None


@frozen
class ItemLifted:
    """An item rises to `depth`."""

    player: int
    card: Face
    slot: int
    depth: Depth


@frozen
class DamageGained:
    """The ordinary or the shop-only pool grows by `amount`, to `pool`."""

    player: int
    amount: int
    shop_only: bool
    pool: int


@frozen
class DamageSpent:
    """The ordinary or the shop-only pool falls by `amount`, to `pool`."""

    player: int
    amount: int
    shop_only: bool
    pool: int


@frozen
class BonusChanged:
    """This turn's bonus to damage changes by `amount`, to `bonus`. Either may be negative."""

    amount: int
    bonus: int


@frozen
class FrogHurt:
    """A frog loses `amount` hit points, and has `hit_points` left."""

    player: int
    amount: int
    hit_points: int


@frozen
class FrogHealed:
    """A frog gains `amount` hit points, and now has `hit_points`."""

    player: int
    amount: int
    hit_points: int


@frozen
class Splashed:
    """A frog has no hit points left. It loses its items next, and the timer shrinks (F12)."""

    player: int


@frozen
class Revived:
    """A splashed frog is back with `hit_points`: in full as its turn starts, or sooner by a `Revive`."""

    player: int
    hit_points: int


@frozen
class TimerShrank:
    """The timer shrinks by `amount`, to `timer`."""

    amount: int
    timer: int


@frozen
class PondsterHit:
    """The Pondster takes `amount` damage, and now has `damage` on it."""

    player: int
    amount: int
    damage: int


@frozen
class PondsterRecovered:
    """The Pondster sheds `amount` damage, and still has `damage` on it."""

    amount: int
    damage: int


@frozen
class PondsterDefeated:
    """The Pondster leaves the lily pad, which makes `defeated` so far."""

    player: int
    card: Face
    defeated: int


@frozen
class PondsterArrived:
    """The next Pondster takes the lily pad, undamaged."""

    card: Face
    hit_points: int


@frozen
class ShopHit:
    """The shop item in place 0 or 1 takes `amount` damage, and now has `damage` on it."""

    player: int
    card: Face
    place: int
    amount: int
    damage: int


@frozen
class ItemPopped:
    """An item leaves the shop for the team, and waits to be equipped or discarded."""

    player: int
    card: Face
    place: int


@frozen
class ShopRefilled:
    """An item comes from the shop deck into an empty place."""

    card: Face
    place: int
    cost: int


@frozen
class GameEnded:
    """The game is over, in the phase `OVER`."""

    outcome: Outcome


@frozen
class TimerGrew:
    """The timer grows by `amount`, to `timer`."""

    amount: int
    timer: int


@frozen
class CardReacted:
    """A card answers a `moment` that has passed. Its effects follow, with `player` as their "you" (F16)."""

    player: int
    card: Face
    moment: Moment


@frozen
class CardIntervened:
    """A card's `Would` changes the amount of what is about to happen by `change`, up or down (F16)."""

    player: int
    card: Face
    moment: Moment
    change: int


@frozen
class FrogChosen:
    """A frog names the `target` for a card that asked (F17)."""

    player: int
    card: Face
    target: int


@frozen
class TurnPaused:
    """The turn waits for a choice, or for drawn cards. Then come its `tasks`, and then it will `resume`."""

    tasks: tuple[Task, ...]
    resume: Stage | Phase


@frozen
class TurnResumed:
    """The turn no longer waits."""


@frozen
class CardRolled:
    """A card's die, which has so many `sides`, shows `number` (F20)."""

    player: int
    card: Face
    sides: int
    number: int


@frozen
class Tallied:
    """The step has changed the `tallies` (F21). These are all of them."""

    tallies: tuple[Tally, ...]


@frozen
class ItemRetrieved:
    """An item comes from the discard pile, and waits to be equipped or discarded."""

    player: int
    card: Face


@frozen
class ItemMoved:
    """An item goes from one frog's slot to the `target`'s, and any `other` that was there goes back."""

    player: int
    card: Face
    slot: int
    target: int
    target_slot: int
    other: Face | None


@frozen
class OptionPicked:
    """A card's `option` is picked for `player`, who is its "you". Its effects follow (F22)."""

    player: int
    card: Face
    option: int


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
    | TimerGrew
    | CardReacted
    | CardIntervened
    | FrogChosen
    | TurnPaused
    | TurnResumed
    | CardRolled
    | Tallied
    | ItemMoved
    | ItemRetrieved
    | OptionPicked
)
EVENTS: Final = frozenset(get_args(Event))
tagged(Event)
