"""What a frog can do, in the order of the turn (F4)."""

from typing import TypeAlias

from attrs import frozen

from bubblegames._core.files.marks import tagged
from bubblegames._core.values import lenient


@frozen(field_transformer=lenient)
class Reveal:
    """Start the turn: turn up a pond event, then drop the Pondster's attack (F4)."""

    player: int


@frozen(field_transformer=lenient)
class Draw:
    """Take two cards from the team deck (F7)."""

    player: int


@frozen(field_transformer=lenient)
class Equip:
    """Put the drawn or bought card whose id is `item` in slot 0 or 1, discarding what was there (F7, F10)."""

    player: int
    item: int
    slot: int


@frozen(field_transformer=lenient)
class Discard:
    """Throw away the drawn or bought card whose id is `item` (F7, F10)."""

    player: int
    item: int


@frozen(field_transformer=lenient)
class Use:
    """Drop the item in a slot (F8). `target` is the chosen frog, given exactly when the item needs one."""

    player: int
    slot: int
    target: int | None = None


@frozen(field_transformer=lenient)
class Hit:
    """Spend damage on the shop item whose id is `shop`, or on the Pondster if that is None (F9)."""

    player: int
    amount: int
    shop: int | None = None


@frozen(field_transformer=lenient)
class EndTurn:
    """Pass to the next frog. Unspent damage is lost (F9)."""

    player: int


@frozen(field_transformer=lenient)
class Choose:
    """Name the `target` frog for the card that asks for one, in the phase `CHOOSE` (F17)."""

    player: int
    target: int


@frozen(field_transformer=lenient)
class Pick:
    """Take one of the options that a card offers, counted from 0, in the phase `CHOOSE` (F22)."""

    player: int
    option: int


Action: TypeAlias = Reveal | Draw | Equip | Discard | Use | Hit | EndTurn | Choose | Pick
tagged(Action)
