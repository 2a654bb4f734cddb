"""A card's effects in words."""

from typing import assert_never

from bubblegames._core.errors import invalid
from bubblegames._core.faults import require_typed
from bubblegames._core.words import shown
from bubblegames.fly import _effects as fx
from bubblegames.fly._cards import Card, Face, Item
from bubblegames.fly._effects import Effect, Who

_SUBJECT = {Who.CURRENT: "You", Who.OTHERS: "The others", Who.ALL: "All frogs"}
_OWNER = {Who.CURRENT: "Your", Who.OTHERS: "Each other frog's", Who.ALL: "Each frog's"}


def describe(card: Card | Face) -> str:
    """The card's effects in words, in the order in which they happen. "You" is the frog whose turn it is."""
    if not isinstance(card, Card | Face):
        raise invalid("card", f"expected an Item, a PondEvent, an Attack or a Pondster, not {shown(card)}")
    require_typed("card", card, type(card))
    return card.description if isinstance(card, Face) else wording(card)


def wording(card: Card) -> str:
    """`describe` for a card that is known to be sound."""
    return " ".join(_sentence(effect, isinstance(card, Item)) for effect in card.effects) or "No effect."


def _sentence(effect: Effect, on_item: bool) -> str:
    match effect:
        case fx.Damage(amount):
            return f"{amount} damage."
        case fx.ShopDamage(amount):
            return f"{amount} shop damage."
        case fx.Gain(amount, who):
            return f"{_SUBJECT[who]} gain {amount} HP."
        case fx.Heal(amount):
            return f"Heal any frog {amount} HP."
        case fx.Hurt(amount, who):
            return f"{_SUBJECT[who]} lose {amount} HP."
        case fx.Shrink(amount):
            return f"The timer shrinks by {amount}."
        case fx.Recover(amount):
            return f"The Pondster recovers {amount}."
        case fx.Sink(who):
            return f"{_item(who, 'highest', on_item)} sinks."
        case fx.Lift(who):
            return f"{_item(who, 'lowest', on_item)} rises."
        case fx.Boost(amount):
            return f"{'Later items' if on_item else 'Items'} deal {amount} more this turn."
        case fx.Weaken(amount):
            return f"{'Later items' if on_item else 'Items'} deal {amount} less this turn."
        case _:
            assert_never(effect)


def _item(who: Who, which: str, on_item: bool) -> str:
    if not on_item or who is Who.OTHERS:
        return f"{_OWNER[who]} {which} item"
    return "Your other item" if who is Who.CURRENT else f"{_OWNER[who]} {which} other item"
