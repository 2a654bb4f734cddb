"""What one player may see."""

from itertools import compress

from bubblegames._core.contract import Outcome
from bubblegames._core.faults import require, require_player
from bubblegames._core.values import direct, frozen
from bubblegames._core.wire import untagged
from bubblegames.king._cards import Customer
from bubblegames.king._ending import score_shops, verdict
from bubblegames.king._places import Cup
from bubblegames.king._plan import Plan
from bubblegames.king._state import OVER, State
from bubblegames.king._table import Drink, Held, OrderCard, Phase, Reason


@untagged
@frozen
class Seat:
    """One player: their `shop`, their `hands` (None is a free one), and the customers `waiting` for them."""

    shop: int
    hands: tuple[Held | None, ...]
    waiting: tuple[Customer, ...]


@untagged
@frozen
class Shop:
    """A player's or a team's side of the table.

    `orders` are the active Orders and `pile` is the scoring pile, of which the first `completed` were
    completed. At the end the active Orders join the pile, and `total` is no longer None.
    """

    players: tuple[int, ...]
    orders: tuple[Drink, ...]
    pile: tuple[Drink, ...]
    completed: int
    served: tuple[Customer, ...]
    total: int | None


@untagged
@frozen
class View:
    """The table as `player` sees it; None is a spectator.

    - `spots`: those of the `spot_count` spots on which a card lies, face-down.
    - `departed`: the customers who left unserved.
    - `time_left_ms`, `orders_to_close`: what will close the shop; None where it does not apply.
    - `reason`: what did close it.
    - `outcome`, `owes_drink`, `rating`: as in `GameEnded`; None or empty until then.
    """

    player: int | None
    phase: Phase
    seats: tuple[Seat, ...]
    shops: tuple[Shop, ...]
    spot_count: int
    spots: tuple[int, ...]
    display: tuple[OrderCard, ...]
    deck_size: int
    departed: tuple[Customer, ...]
    time_left_ms: int | None
    orders_to_close: int | None
    min_ingredients: int
    reason: Reason | None
    outcome: Outcome | None
    owes_drink: tuple[int, ...]
    rating: str | None


_view, _seat, _shop, _drink, _held = direct(View), direct(Seat), direct(Shop), direct(Drink), direct(Held)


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
