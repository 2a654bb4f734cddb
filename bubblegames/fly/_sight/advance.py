"""Events for a front-end: who may see them, and the view after each."""

from collections.abc import Sequence
from typing import assert_never

from attrs import evolve

from bubblegames._core.checks.faults import require, require_events, require_player, require_typed_event
from bubblegames._core.errors import misfit
from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import Depth, Face
from bubblegames.fly._deck import MAX_PLAYERS, SLOTS
from bubblegames.fly._effects import Moment
from bubblegames.fly._state import MAX_POOL, SHOP_PLACES, Phase, Status
from bubblegames.fly._view import ActiveAttack, Bubble, Equipped, Frog, LilyPad, Pile, View, ViewDraft

_NEWS = frozenset({ev.EventRevealed, ev.AttackPlaced, ev.ItemDrawn, ev.ShopRefilled, ev.CardRolled})
_COUNTS = range(2 * MAX_POOL + 1)
_ALLOWED = {"slot": range(SLOTS), "target_slot": range(SLOTS), "place": range(SHOP_PLACES)}
_ALLOWED |= dict.fromkeys(("amount", "bonus", "change"), range(-MAX_POOL, MAX_POOL + 1))


def redact(events: Sequence[ev.Event], player: int | None, /) -> tuple[ev.Event, ...]:
    """The events as that frog may see them, which is in full: none tells the order of a deck."""
    if player is not None:
        require_player(player, MAX_PLAYERS)
    require_events(events, ev.EVENTS)
    return tuple(events)


def reveals(events: Sequence[ev.Event], /) -> bool:
    """Whether a step turned up a card that nobody had seen, or rolled a die."""
    require_events(events, ev.EVENTS)
    return not _NEWS.isdisjoint(map(type, events))


def advance(view: View, event: ev.Event, /) -> View:
    """The view one event later. Raises `InvalidInput` for an event that cannot follow this view."""
    require_event(view, event)
    try:
        _record(after := ViewDraft(view), event)
    except (LookupError, TypeError):
        raise misfit(event) from None
    return after.sealed()


def require_event(view: View, event: ev.Event) -> None:
    """Refuse what is no event, and one with a number that no game could give."""
    require("view", view, View)
    require_typed_event(event, ev.EVENTS)
    frogs = range(len(view.frogs))
    for field in event.__match_args__:
        allowed = frogs if field in ("player", "target") else _ALLOWED.get(field, _COUNTS)
        if type(number := getattr(event, field)) is int and number not in allowed:
            raise misfit(event)


def _record(view: ViewDraft, event: ev.Event) -> None:
    match event:
        case ev.TurnBegan(player):
            view.current, view.phase = player, Phase.REVEAL
        case ev.PhaseBegan(phase):
            view.phase = phase
        case ev.TurnEnded(player):
            slots = [item and evolve(item, status=Status.READY) for item in view.frogs[player].slots]
            _seat(view, player, evolve(view.frogs[player], slots=tuple(slots)))
            view.damage = view.shop_damage = view.bonus = view.reactions = 0
        case ev.GameEnded(outcome):
            view.phase, view.outcome = Phase.OVER, outcome
        case ev.TimerShrank(_, timer):
            view.timer = timer
        case ev.TimerGrew(amount, timer):
            view.timer, view.timer_gained = timer, view.timer_gained + amount

        case ev.TurnPaused(tasks, resume):
            view.tasks, view.resume = tasks, resume
        case ev.TurnResumed():
            view.tasks, view.resume = (), None
        case ev.CardReacted():
            view.reactions += 1
        case ev.CardIntervened(_, _, Moment.SHRINK, change) if change < 0:
            view.timer_gained -= change
        case ev.CardIntervened() | ev.FrogChosen() | ev.PondsterActed() | ev.CardRolled() | ev.OptionPicked():
            pass
        case ev.Tallied(tallies):
            view.tallies = tallies

        case ev.Reshuffled(deck, count):
            setattr(view, deck.value, Pile(count, ()))
        case ev.EventRevealed(_, card):
            view.events = _discarded(_drawn(view.events), card)
        case ev.AttackDropped(card, depth):
            view.attack = ActiveAttack(card, depth) if depth else view.attack
        case ev.AttackDiscarded(card):
            view.attack, view.attacks = None, _discarded(view.attacks, card)
        case ev.AttackPlaced(card, depth):
            view.attack, view.attacks = ActiveAttack(card, depth), _drawn(view.attacks)

        case ev.ItemDrawn(_, card):
            view.team, view.pending = _drawn(view.team), (*view.pending, card)
        case ev.ItemRetrieved(_, card):
            left = tuple(other for other in view.team.discards if other != card)
            view.team, view.pending = Pile(view.team.count, left), (*view.pending, card)
        case ev.ItemEquipped(player, card, slot, depth):
            _stop_waiting(view, card)
            _put(view, player, slot, Equipped(card, depth, Status.FRESH))
        case ev.ItemDiscarded(player, card, slot):
            if slot is None:
                _stop_waiting(view, card)
            else:
                _put(view, player, slot, None)
            view.team = _discarded(view.team, card)
        case ev.ItemUsed(player, _, slot, depth):
            _move(view, player, slot, depth, Status.USED)
        case ev.ItemSank(player, _, slot, depth) | ev.ItemLifted(player, _, slot, depth):
            _move(view, player, slot, depth, None)
        case ev.ItemMoved(player, _, slot, target, target_slot):
            item, other = view.frogs[player].slots[slot], view.frogs[target].slots[target_slot]
            for frog, place, arriving in ((player, slot, other), (target, target_slot, item)):
                if arriving and player != target:
                    arriving = evolve(arriving, status=Status.FRESH if frog == view.current else Status.READY)
                _put(view, frog, place, arriving)

        case ev.DamageGained(_, _, shop_only, pool) | ev.DamageSpent(_, _, shop_only, pool):
            view.damage, view.shop_damage = (view.damage, pool) if shop_only else (pool, view.shop_damage)
        case ev.BonusChanged(_, bonus):
            view.bonus = bonus
        case ev.FrogHurt(player, _, left) | ev.FrogHealed(player, _, left) | ev.Revived(player, left):
            _seat(view, player, evolve(view.frogs[player], hit_points=left, splashed=False))
        case ev.Splashed(player):
            _seat(view, player, evolve(view.frogs[player], splashed=True))

        case ev.PondsterHit(_, _, damage) | ev.PondsterRecovered(_, damage):
            view.pondster = view.pondster and evolve(view.pondster, damage=damage)
        case ev.PondsterDefeated(_, _, defeated):
            view.pondster, view.pondsters_defeated = None, defeated
        case ev.PondsterArrived(card, hit_points):
            view.pondster = LilyPad(card, hit_points, 0)

        case ev.ShopHit(_, _, place, _, damage):
            bubble = view.shop[place]
            view.shop = replaced(view.shop, place, bubble and evolve(bubble, damage=damage))
        case ev.ItemPopped(_, card, place):
            view.shop = replaced(view.shop, place, None)
            view.pending, view.bought = (card,), (*view.bought, card)
        case ev.ShopRefilled(card, place, cost):
            view.shop = replaced(view.shop, place, Bubble(card, cost, 0))
            view.shop_deck_count -= 1
        case _:
            assert_never(event)


def _drawn(pile: Pile) -> Pile:
    return Pile(pile.count - 1, pile.discards)


def _discarded(pile: Pile, card: Face) -> Pile:
    return Pile(pile.count, (*pile.discards, card))


def _stop_waiting(view: ViewDraft, card: Face) -> None:
    view.pending = tuple(other for other in view.pending if other != card)


def _seat(view: ViewDraft, player: int, frog: Frog) -> None:
    view.frogs = replaced(view.frogs, player, frog)


def _put(view: ViewDraft, player: int, slot: int, item: Equipped | None) -> None:
    frog = view.frogs[player]
    _seat(view, player, evolve(frog, slots=replaced(frog.slots, slot, item)))


def _move(view: ViewDraft, player: int, slot: int, depth: Depth | None, status: Status | None) -> None:
    """An item that is bound for the pond stays in its slot until its `ItemDiscarded`."""
    item = view.frogs[player].slots[slot]
    item = item and Equipped(item.card, depth or item.depth, status or item.status)
    _put(view, player, slot, item)
