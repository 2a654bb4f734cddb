"""Which events put a card on offer, take it or use it, and what it then does."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from bubblegames._core.contract import Mention
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import CardKind, Face
from bubblegames.fly._sight.view import view
from bubblegames.fly._state import State

_USES: Final = {ev.ItemUsed, ev.EventRevealed, ev.AttackDropped, ev.PondsterActed, ev.CardReacted}
_GETTING: Final[dict[tuple[str, type], str]] = {
    ("shop item", ev.ShopRefilled): "offered",
    ("shop item", ev.ItemPopped): "taken",
    ("starter", ev.ItemDrawn): "offered",
    ("starter", ev.ItemEquipped): "taken",
    ("attack", ev.AttackPlaced): "dealt",
    ("pondster", ev.PondsterArrived): "dealt",
}
_DEEDS: Final[dict[type, str]] = {
    ev.DamageGained: "damage",
    ev.PondsterHit: "strike",
    ev.BonusChanged: "bonus",
    ev.FrogHurt: "hurt",
    ev.FrogHealed: "heal",
    ev.PondsterRecovered: "recover",
    ev.TimerShrank: "shrink",
    ev.TimerGrew: "grow",
    ev.ItemLifted: "lift",
    ev.ItemSank: "sink",
    ev.ItemDrawn: "draw",
    ev.ItemRetrieved: "retrieve",
    ev.ItemDiscarded: "discard",
    ev.Revived: "revive",
}


def mentions(state: State, events: Sequence[Any]) -> Iterator[Mention]:
    """A card's effects follow its own event, so they are its doing until another card acts.

    Counters are no deed: what a card does with them is.
    """
    if not events:
        table = view(state, None)
        held = [item for frog in table.frogs for item in frog.slots]
        for place in filter(None, (*held, table.attack, table.pondster)):
            yield *_named(state, place.card), "dealt", None, 1
        yield from ((*_named(state, it.card), "offered", None, 1) for it in table.shop if it)
    acting = None
    for before, event in zip([None, *events], events, strict=False):
        kind = type(event)
        acting = None if kind is ev.TurnEnded else acting
        if acting and kind in _DEEDS and not _follows_from(before, event):
            what = "shop damage" if getattr(event, "shop_only", False) else _DEEDS[kind]
            yield *acting, what, None, getattr(event, "amount", getattr(event, "hit_points", 1))
        if isinstance(face := getattr(event, "card", None), Face):
            card = _named(state, face)
            acting = card if kind in _USES or kind in (ev.FrogChosen, ev.OptionPicked) else acting
            if verb := "used" if kind in _USES else _GETTING.get((card[0], kind)):
                yield *card, verb, None, 1
            if kind is ev.ItemPopped:
                yield *card, "paid", None, state.config.deck._index.costs[face.id]
            elif kind is ev.CardIntervened:
                yield from ((*card, "used", None, 1), (*card, "change", None, abs(event.change)))


def _follows_from(before: Any, event: Any) -> bool:
    """Whether an item is only worn out by its use, its sinking or its own `Would`, or is left waiting."""
    if type(event) is ev.ItemDiscarded:
        return event.slot is None or (type(before) in (ev.ItemUsed, ev.ItemSank) and before.depth is None)
    return type(event) is ev.ItemSank and type(before) is ev.CardIntervened and before.card == event.card


def _named(state: State, card: Face) -> tuple[str, str]:
    cards = state.config.deck._index
    kind = next(kind for kind, faces in cards.faces.items() if card in faces[card.id : card.id + 1])
    if kind is CardKind.ITEM:
        return "shop item" if cards.costs[card.id] else "starter", card.name
    return kind.value, card.name
