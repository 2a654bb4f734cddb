"""What a player may see of a state, and may be told of its events."""

from collections.abc import Sequence
from itertools import compress

from bubblegames._core.errors import invalid
from bubblegames._core.fast import fast
from bubblegames._core.faults import require, require_player
from bubblegames._core.words import shown
from bubblegames.king._config import MAX_PLAYERS
from bubblegames.king._events import (
    Event,
    Picked,
    Placed,
    Returned,
    picked,
    placed,
    require_event,
    returned,
)
from bubblegames.king._places import Cup
from bubblegames.king._plan import Plan
from bubblegames.king._rules.outcome import score_shops, verdict
from bubblegames.king._state import OVER, State
from bubblegames.king._table import Drink, Held
from bubblegames.king._view import Seat, Shop, View

_view, _seat, _shop, _drink, _held = fast(View), fast(Seat), fast(Shop), fast(Drink), fast(Held)


def view(state: State, player: int | None, /) -> View:
    """What that player may see. None is a spectator."""
    require("state", state, State)
    config = state.config
    if player is not None:
        require_player(player, config.players)
    plan, served = config._plan, state._lobby.served
    if state.phase is OVER:
        scored = score_shops(state)
        ending = verdict(state, scored)
        shops = [
            _shop(staff, (), scored[shop].pile, len(state._piles[shop]), served[shop], scored[shop].total)
            for shop, staff in enumerate(plan.staff)
        ]
    else:
        ending = None
        shops = [
            _shop(staff, _drinks(plan, active), _drinks(plan, pile), len(pile), customers, None)
            for staff, active, pile, customers in zip(
                plan.staff, state._active, state._piles, served, strict=True
            )
        ]
    return _view(
        player,
        state.phase,
        tuple([_seen_seat(state, seat, seat == player) for seat in plan.players]),
        tuple(shops),
        len(state._stock),
        tuple(compress(plan.spots, state._stock)),
        tuple([plan.order_cards[order] for order in state._display]),
        len(state._deck),
        state._lobby.departed,
        state.time_left_ms,
        plan.orders_to_close,
        config.min_ingredients,
        state._reason,
        ending.outcome if ending else None,
        ending.owes_drink if ending else (),
        ending.rating if ending else None,
    )


def _seen_seat(state: State, player: int, own: bool) -> Seat:
    """Everyone sees which spot a held card came from, and only its holder sees its face (K4)."""
    plan = state.config._plan
    hands: list[Held | None] = []
    for grip in state._hands[player]:
        if grip is None:
            hands.append(None)
        else:
            hands.append(
                _held(grip.spot, grip.card, plan.wants(grip.card)) if own else plan.card_backs[grip.spot]
            )
    return _seat(plan.shop_of[player], tuple(hands), state._lobby.waiting[player])


def _drinks(plan: Plan, cups: tuple[Cup, ...]) -> tuple[Drink, ...]:
    """Of the cards on a Delivery Order, everyone sees only how many there are (K6)."""
    drinks = []
    for cup in cups:
        order = plan.order_cards[cup.order]
        drinks.append(_drink(order, (None,) * len(cup.cards) if order.delivery else cup.cards, None))
    return tuple(drinks)


def redact(events: Sequence[Event], player: int | None, /) -> tuple[Event, ...]:
    """The events as that player may see them. None is a spectator."""
    if player is not None:
        require_player(player, MAX_PLAYERS)
    if type(events) is not tuple and not isinstance(events, Sequence):
        raise invalid("events", f"expected a list of events, not {shown(events)}")
    return tuple([_redacted(event, player) for event in events])


def _redacted(event: Event, viewer: int | None) -> Event:
    if type(event) is Picked and event.player != viewer:
        return picked(event.player, event.hand, event.spot, None, None)
    if type(event) is Returned and event.player != viewer:
        return returned(event.player, event.hand, event.spot, None)
    if type(event) is Placed and event.face_down:
        return placed(event.player, event.hand, event.shop, event.order, None, True)
    require_event("events", event)
    return event
