"""Events for a front-end: who may see them, and the view after each."""

from collections.abc import Sequence
from typing import assert_never

from attrs import evolve

from bubblegames._core.checks.faults import (
    require,
    require_events,
    require_player,
    require_typed_event,
)
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import Depth, Face
from bubblegames.fly._deck import MAX_PLAYERS, SLOTS
from bubblegames.fly._effects import Moment
from bubblegames.fly._state import MAX_POOL, SHOP_PLACES, Phase, Status
from bubblegames.fly._view import ActiveAttack, Bubble, Equipped, Frog, LilyPad, Pile, View

_NEWS = frozenset({ev.EventRevealed, ev.AttackPlaced, ev.ItemDrawn, ev.ShopRefilled, ev.CardRolled})
_COUNTS = range(2 * MAX_POOL + 1)
_ALLOWED = {"slot": range(SLOTS), "target_slot": range(SLOTS), "place": range(SHOP_PLACES)}
_ALLOWED |= dict.fromkeys(("amount", "bonus", "change"), range(-MAX_POOL, MAX_POOL + 1))


def redact(events: Sequence[ev.Event], player: int | None, /) -> tuple[ev.Event, ...]:
    """The events as that frog may see them, which is in full: none tells the order of a deck."""
    if player is not None:
        require_player(player, MAX_PLAYERS)
    require_events(events, ev.Event)
    return tuple(events)


def reveals(events: Sequence[ev.Event], /) -> bool:
    """Whether a step turned up a card that nobody had seen, or rolled a die."""
    require_events(events, ev.Event)
    return not _NEWS.isdisjoint(map(type, events))


def advance(view: View, event: ev.Event, /) -> View:
    """The view one event later. Raises `InvalidInput` for an event that cannot follow this view."""
    require_event(view, event)
    try:
        return _advance(view, event)
    except (LookupError, TypeError):
        raise misfit(event) from None


def require_event(view: View, event: ev.Event) -> None:
    """Refuse what is no event, and one with a number that no game could give."""
    require("view", view, View)
    require_typed_event(event, ev.Event)
    frogs = range(len(view.frogs))
    for field in event.__match_args__:
        allowed = frogs if field in ("player", "target") else _ALLOWED.get(field, _COUNTS)
        if type(number := getattr(event, field)) is int and number not in allowed:
            raise misfit(event)


def misfit(event: ev.Event) -> InvalidInput:
    return invalid("event", f"{shown(event)} does not fit this view")


def _advance(view: View, event: ev.Event) -> View:
    match event:
        case ev.TurnBegan(player):
            return evolve(view, current=player, phase=Phase.REVEAL)
        case ev.PhaseBegan(phase):
            return evolve(view, phase=phase)
        case ev.TurnEnded(player):
            slots = [item and evolve(item, status=Status.READY) for item in view.frogs[player].slots]
            view = _with_frog(view, player, evolve(view.frogs[player], slots=tuple(slots)))
            return evolve(view, damage=0, shop_damage=0, bonus=0, reactions=0)
        case ev.GameEnded(outcome):
            return evolve(view, phase=Phase.OVER, outcome=outcome)
        case ev.TimerShrank(_, timer):
            return evolve(view, timer=timer)
        case ev.TimerGrew(amount, timer):
            return evolve(view, timer=timer, timer_gained=view.timer_gained + amount)

        case ev.TurnPaused(tasks, resume):
            return evolve(view, tasks=tasks, resume=resume)
        case ev.TurnResumed():
            return evolve(view, tasks=(), resume=None)
        case ev.CardReacted():
            return evolve(view, reactions=view.reactions + 1)
        case ev.CardIntervened(_, _, Moment.SHRINK, change) if change < 0:
            return evolve(view, timer_gained=view.timer_gained - change)
        case ev.CardIntervened() | ev.FrogChosen() | ev.PondsterActed() | ev.CardRolled():
            return view
        case ev.Tallied(tallies):
            return evolve(view, tallies=tallies)

        case ev.Reshuffled(deck, count):
            return evolve(view, **{deck.value: Pile(count, ())})  # type: ignore[arg-type]
        case ev.EventRevealed(_, card):
            return evolve(view, events=_discarded(_drawn(view.events), card))
        case ev.AttackDropped(card, depth):
            return evolve(view, attack=ActiveAttack(card, depth)) if depth else view
        case ev.AttackDiscarded(card):
            return evolve(view, attack=None, attacks=_discarded(view.attacks, card))
        case ev.AttackPlaced(card, depth):
            return evolve(view, attack=ActiveAttack(card, depth), attacks=_drawn(view.attacks))

        case ev.ItemDrawn(_, card):
            return evolve(view, team=_drawn(view.team), pending=(*view.pending, card))
        case ev.ItemRetrieved(_, card):
            left = tuple(other for other in view.team.discards if other != card)
            return evolve(view, team=Pile(view.team.count, left), pending=(*view.pending, card))
        case ev.ItemEquipped(player, card, slot, depth):
            return _with_slot(_not_pending(view, card), player, slot, Equipped(card, depth, Status.FRESH))
        case ev.ItemDiscarded(player, card, slot):
            view = _not_pending(view, card) if slot is None else _with_slot(view, player, slot, None)
            return evolve(view, team=_discarded(view.team, card))
        case ev.ItemUsed(player, _, slot, depth):
            return _moved(view, player, slot, depth, Status.USED)
        case ev.ItemSank(player, _, slot, depth) | ev.ItemLifted(player, _, slot, depth):
            return _moved(view, player, slot, depth, None)
        case ev.ItemMoved(player, _, slot, target, target_slot):
            item, other = view.frogs[player].slots[slot], view.frogs[target].slots[target_slot]
            for frog, place, arriving in ((player, slot, other), (target, target_slot, item)):
                if arriving and player != target:
                    arriving = evolve(arriving, status=Status.FRESH if frog == view.current else Status.READY)
                view = _with_slot(view, frog, place, arriving)
            return view

        case ev.DamageGained(_, _, shop_only, pool) | ev.DamageSpent(_, _, shop_only, pool):
            return evolve(view, shop_damage=pool) if shop_only else evolve(view, damage=pool)
        case ev.BonusChanged(_, bonus):
            return evolve(view, bonus=bonus)
        case ev.FrogHurt(player, _, left) | ev.FrogHealed(player, _, left) | ev.Revived(player, left):
            return _with_frog(view, player, evolve(view.frogs[player], hit_points=left, splashed=False))
        case ev.Splashed(player):
            return _with_frog(view, player, evolve(view.frogs[player], splashed=True))

        case ev.PondsterHit(_, _, damage) | ev.PondsterRecovered(_, damage):
            return evolve(view, pondster=view.pondster and evolve(view.pondster, damage=damage))
        case ev.PondsterDefeated(_, _, defeated):
            return evolve(view, pondster=None, pondsters_defeated=defeated)
        case ev.PondsterArrived(card, hit_points):
            return evolve(view, pondster=LilyPad(card, hit_points, 0))

        case ev.ShopHit(_, _, place, _, damage):
            bubble = view.shop[place]
            return evolve(view, shop=replaced(view.shop, place, bubble and evolve(bubble, damage=damage)))
        case ev.ItemPopped(_, card, place):
            shop = replaced(view.shop, place, None)
            return evolve(view, shop=shop, pending=(card,), bought=(*view.bought, card))
        case ev.ShopRefilled(card, place, cost):
            shop = replaced(view.shop, place, Bubble(card, cost, 0))
            return evolve(view, shop=shop, shop_deck_count=view.shop_deck_count - 1)
        case _:
            assert_never(event)


def _drawn(pile: Pile) -> Pile:
    return Pile(pile.count - 1, pile.discards)


def _discarded(pile: Pile, card: Face) -> Pile:
    return Pile(pile.count, (*pile.discards, card))


def _not_pending(view: View, card: Face) -> View:
    return evolve(view, pending=tuple(other for other in view.pending if other != card))


def _with_frog(view: View, player: int, frog: Frog) -> View:
    return evolve(view, frogs=replaced(view.frogs, player, frog))


def _with_slot(view: View, player: int, slot: int, item: Equipped | None) -> View:
    frog = view.frogs[player]
    return _with_frog(view, player, evolve(frog, slots=replaced(frog.slots, slot, item)))


def _moved(view: View, player: int, slot: int, depth: Depth | None, status: Status | None) -> View:
    """An item that is bound for the pond stays in its slot until its `ItemDiscarded`."""
    item = view.frogs[player].slots[slot]
    item = item and Equipped(item.card, depth or item.depth, status or item.status)
    return _with_slot(view, player, slot, item)
