"""What a player may see of a state, and may be told of its events."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from bubblegames._core.checks.faults import require, require_events, require_player
from bubblegames.king import _events as kinds
from bubblegames.king._cards import Group
from bubblegames.king._config import MAX_PLAYERS, Plan
from bubblegames.king._events import Event, Picked, Placed, Returned
from bubblegames.king._places import Cup
from bubblegames.king._rules.outcome import CUSTOMER_VALUE, score_shops, tally, verdict
from bubblegames.king._state import OVER, State, awarded
from bubblegames.king._table import Drink, Held
from bubblegames.king._view import Seat, Shop, View

# Even a face-down card, or Close Shop, can be news: by a customer who leaves or goes back, or does not.
_NO_NEWS = (Returned, kinds.Completed, kinds.Finished, kinds.TimePassed, kinds.ClockChanged, kinds.Awarded)


def view(state: State, player: int | None, /) -> View:
    """What that player may see. None is a spectator."""
    require("state", state, State)
    config = state.config
    if player is not None:
        player = require_player(player, config.players)
    plan = config._plan
    scored = score_shops(state) if state.phase is OVER else []
    ended = verdict(state, scored) if scored else None
    shops = [
        Shop(
            players=staff,
            orders=() if scored else tuple([_drink(plan, cup) for cup in state._active[shop]]),
            pile=scored[shop].pile if scored else tuple([_drink(plan, cup) for cup in state._piles[shop]]),
            completed=len(state._piles[shop]),
            served=state._lobby.served[shop],
            total=scored[shop].total if scored else None,
            awarded=awarded(state, shop),
        )
        for shop, staff in enumerate(plan.staff)
    ]
    return View(
        player=player,
        phase=state.phase,
        seats=tuple([_seen_seat(state, seat, seat == player) for seat in plan.players]),
        shops=tuple(shops),
        spot_count=len(state._stock),
        spots=tuple(compress(plan.spots, state._stock)),
        display=tuple([plan.order_cards[order] for order in state._display]),
        deck_size=len(state._deck),
        departed=state._lobby.departed,
        time_left_ms=state.time_left_ms,
        orders_to_close=plan.orders_to_close,
        min_ingredients=config.min_ingredients,
        reason=state._reason,
        outcome=ended.outcome if ended else None,
        owes_drink=ended.owes_drink if ended else (),
        rating=ended.rating if ended else None,
        missing_cost=config.missing_cost,
        groups=config.deck.groups,
    )


def _seen_seat(state: State, player: int, own: bool) -> Seat:
    """Everyone sees which spot a held card came from, and only its holder sees its face (K4)."""
    plan, cards = state.config._plan, state._hands[player]
    hands = [Held(held.spot, held.card, plan.wants(held.card)) if held else None for held in cards]
    if not own:
        hands = [held and Held(held.spot, None, None) for held in hands]
    return Seat(plan.shop_of[player], tuple(hands), state._lobby.waiting[player])


def _drink(plan: Plan, cup: Cup) -> Drink:
    """Of the cards on a Delivery Order, everyone sees only how many there are (K6)."""
    order = plan.order_cards[cup.order]
    return Drink(order, (None,) * len(cup.cards) if order.delivery else cup.cards, None)


def scores(view: View, /) -> tuple[int, ...]:
    """Each player's dollars as far as they are public: no Delivery counts, and no hidden recipe."""
    require("view", view, View)
    if view.outcome:
        return view.outcome.scores
    totals = []
    for shop in view.shops:
        total = CUSTOMER_VALUE * len(shop.served) + shop.awarded
        for drinks, missing_cost in ((shop.pile, view.missing_cost), (shop.orders, 0)):
            for drink in drinks:
                order, cards = drink.order, drink.cards
                if (cards or missing_cost) and order.recipe and not order.delivery:
                    total += _earned(order.price or 0, order.recipe, cards, view.groups, missing_cost)
        totals.append(total if shop.total is None else shop.total)
    return tuple([totals[seat.shop] for seat in view.seats])


@lru_cache(maxsize=1024)
def _earned(
    price: int,
    recipe: tuple[str, ...],
    cards: tuple[str | None, ...],
    groups: tuple[Group, ...],
    missing_cost: int,
) -> int:
    """A drink stays the same for many moves, and scoring it anew would add a tenth to `encode`."""
    members = {group.name: group.ingredients for group in groups}
    return tally(price, recipe, [*filter(None, cards)], members, missing_cost).earned


def redact(events: Sequence[Event], player: int | None, /) -> tuple[Event, ...]:
    """The events as that player may see them. None is a spectator."""
    if player is not None:
        player = require_player(player, MAX_PLAYERS)
    require_events(events, Event)
    return tuple([_redacted(event, player) for event in events])


def reveals(events: Sequence[Event], /) -> bool:
    """Whether a step's events showed anyone something that was hidden."""
    require_events(events, Event)
    return not all(
        event.from_display if type(event) is kinds.OrderTaken else type(event) in _NO_NEWS for event in events
    )


def _redacted(event: Event, viewer: int | None) -> Event:
    if type(event) is Picked and event.player != viewer:
        return Picked(event.player, event.hand, event.spot, None, None)
    if type(event) is Returned and event.player != viewer:
        return Returned(event.player, event.hand, event.spot, None)
    if type(event) is Placed and event.face_down:
        return Placed(event.player, event.hand, event.shop, event.order, None, True)
    return event
