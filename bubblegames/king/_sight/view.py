"""What a player may see of a state, and may be told of its events."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from attrs import evolve

from bubblegames._core.checks.faults import require, require_events, require_player
from bubblegames._core.values import while_unchanged
from bubblegames.king import _events as kinds
from bubblegames.king._cards import Customer, Group
from bubblegames.king._config import MAX_PLAYERS, Plan
from bubblegames.king._events import EVENTS, Event, Picked, Placed, Returned
from bubblegames.king._places import Cup, Cups
from bubblegames.king._rules.outcome import CUSTOMER_VALUE, score_shops, tally, verdict
from bubblegames.king._state import OVER, State
from bubblegames.king._table import Drink, Held
from bubblegames.king._view import Seat, Shop, View, ViewDraft

# Even a face-down card, or Close Shop, can be news: by a customer who leaves or goes back, or does not.
_NO_NEWS = (Returned, kinds.Completed, kinds.Finished, kinds.TimePassed, kinds.ClockChanged, kinds.Awarded)


def view(state: State, player: int | None, /) -> View:
    """What that player may see. None is a spectator."""
    require("state", state, State)
    config = state.config
    if player is not None:
        player = require_player(player, config.players)
    plan, ended = config._plan, None
    shops = _seen_shops(state._active, state._piles, state._lobby.served, state._awarded, plan)
    if state.phase is OVER:
        ended = verdict(state, scored := score_shops(state))
        shops = tuple([evolve(shops[end.shop], orders=(), pile=end.pile, total=end.total) for end in scored])
    seen = ViewDraft.blank()
    seen.player = player
    seen.phase = state.phase
    seen.seats = tuple([_seen_seat(state, seat, seat == player) for seat in plan.players])
    seen.shops = shops
    seen.spot_count = len(state._stock)
    seen.spots = tuple(compress(plan.spots, state._stock))
    seen.display = tuple([plan.order_cards[order] for order in state._display])
    seen.deck_size = len(state._deck)
    seen.departed = state._lobby.departed
    seen.time_left_ms = state.time_left_ms
    seen.orders_to_close = plan.orders_to_close
    seen.min_ingredients = config.min_ingredients
    seen.reason = state._reason
    seen.outcome = ended.outcome if ended else None
    seen.owes_drink = ended.owes_drink if ended else ()
    seen.rating = ended.rating if ended else None
    seen.missing_cost = config.missing_cost
    seen.groups = config.deck.groups
    return seen.sealed()


def _seen_seat(state: State, player: int, own: bool) -> Seat:
    """Everyone sees which spot a held card came from, and only its holder sees its face (K4)."""
    plan, cards = state.config._plan, state._hands[player]
    if own:
        hands = [Held(held.spot, held.card, plan.wants(held.card)) if held else None for held in cards]
    else:
        hands = [plan.held_face_down[held.spot] if held else None for held in cards]
    return Seat(plan.shop_of[player], tuple(hands), state._lobby.waiting[player])


@while_unchanged
def _seen_shops(
    active: Cups, piles: Cups, served: tuple[tuple[Customer, ...], ...], awarded: tuple[int, ...], plan: Plan
) -> tuple[Shop, ...]:
    shops = []
    for shop, staff in enumerate(plan.staff):
        orders, pile = _drinks(plan, active[shop]), _drinks(plan, piles[shop])
        tips = awarded[shop] if awarded else 0
        shops.append(Shop(staff, orders, pile, len(pile), served[shop], None, awarded=tips))
    return tuple(shops)


def _drinks(plan: Plan, cups: tuple[Cup, ...]) -> tuple[Drink, ...]:
    """Of the cards on a Delivery Order, everyone sees only how many there are (K6)."""
    drinks = []
    for cup in cups:
        order = plan.order_cards[cup.order]
        drinks.append(Drink(order, (None,) * len(cup.cards) if order.delivery else cup.cards, None))
    return tuple(drinks)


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
    require_events(events, EVENTS)
    return tuple([_redacted(event, player) for event in events])


def reveals(events: Sequence[Event], /) -> bool:
    """Whether a step's events showed anyone something that was hidden."""
    require_events(events, EVENTS)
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
