"""Whether a state is one that play could go on from."""

from collections import Counter
from itertools import chain

from bubblegames._core.checks.faults import Faults, require_typed
from bubblegames._core.files.marks import check_on_load
from bubblegames._core.limits import DAY_MS
from bubblegames._core.text.quoting import shown
from bubblegames.king._config import DISPLAY_SIZE
from bubblegames.king._state import CLOSING, MAKING, MAX_AWARDED, State, loose_cards
from bubblegames.king._table import Reason


def validate(state: State, /) -> None:
    """Raise `InvalidInput` if the state is inconsistent: every card must be in exactly one place."""
    require_typed("state", state, State)
    check_meaning(state)


def check_meaning(state: State) -> None:
    """The same for a state whose types are known to be right."""
    faults = Faults()
    _check_sizes(state, faults)
    faults.raise_any()
    for part in (_check_hands, _check_cards, _check_customers, _check_orders, _check_clock, _check_phase):
        part(state, faults)
    for shop, dollars in enumerate(state._awarded):
        faults.between(f"awarded[{shop}]", dollars, -MAX_AWARDED, MAX_AWARDED)
    faults.raise_any()


def _check_sizes(state: State, faults: Faults) -> None:
    plan, lobby = state.config._plan, state._lobby
    players, shops = len(plan.players), len(plan.staff)
    for path, items, size in (
        ("stock", state._stock, len(plan.spots)),
        ("hands", state._hands, players),
        *((f"hands[{player}]", hands, plan.hand_count) for player, hands in enumerate(state._hands)),
        ("active", state._active, shops),
        ("piles", state._piles, shops),
        ("lobby.waiting", lobby.waiting, players),
        ("lobby.served", lobby.served, shops),
        ("awarded", state._awarded, shops if any(state._awarded) else 0),
    ):
        if len(items) != size:
            faults.add(path, f"must have {size} entries, not {len(items)}")


def _check_hands(state: State, faults: Faults) -> None:
    """A held card has a spot of its own to go back to (K4), and a customer is sent before all else (K12)."""
    vacant = {spot for spot, card in enumerate(state._stock) if card is None}
    most = 1 if state.phase is MAKING else 0
    for player, hands in enumerate(state._hands):
        cards = list(filter(None, hands))
        for held in cards:
            if held.spot not in vacant:
                faults.add(f"hands[{player}]", f"spot {held.spot} is not free for the card to go back to")
            vacant.discard(held.spot)
        if sum(held.card in state.config._plan.customers for held in cards) > most:
            faults.add(f"hands[{player}]", "holds a Picky Customer who cannot still be unsent")


def _check_cards(state: State, faults: Faults) -> None:
    """Every Ingredient and customer is in exactly one place."""
    plan, lobby = state.config._plan, state._lobby
    on_orders = [card for cup in chain(*state._active, *state._piles) for card in cup.cards]
    found = Counter(card for card in state._stock if card is not None)
    found.update(held.card for held in chain(*state._hands) if held)
    found.update(on_orders)
    found.update(customer.name for customer in chain(*lobby.waiting, *lobby.served, lobby.departed))
    found.update(customer.wants for customer in chain(*lobby.served))
    expected = Counter(plan.spread)
    for card in {**expected, **found}:
        if found[card] != expected[card]:
            message = f"{shown(card)} is in {found[card]} places, but the game has {expected[card]}"
            faults.add("stock", message)
    if not plan.customers.keys().isdisjoint(on_orders):
        faults.add("active", "a Picky Customer lies on an Order")


def _check_customers(state: State, faults: Faults) -> None:
    """A customer has left exactly if its Ingredient was no longer to be had (K12)."""
    lobby, known, loose = state._lobby, set(state.config._plan.customers.values()), set(loose_cards(state))
    for customer in chain(*lobby.waiting, *lobby.served, lobby.departed):
        if customer not in known:
            faults.add("lobby", f"{shown(customer.name)} is not a Picky Customer of this game")
    for customer in chain(*lobby.waiting):
        if customer.wants not in loose:
            faults.add("lobby.waiting", f"{shown(customer.name)} waits for an Ingredient that has run out")
    for customer in lobby.departed:
        if customer.wants in loose:
            faults.add("lobby.departed", f"{shown(customer.name)} left before its Ingredient ran out")


def _check_orders(state: State, faults: Faults) -> None:
    """Every Order is in exactly one place, and a place is short only when its supply has run out (K7)."""
    plan = state.config._plan
    found = Counter(chain(state._display, state._deck))
    found.update(cup.order for cup in chain(*state._active, *state._piles))
    ids = range(len(plan.order_cards))
    for order in sorted({*ids, *found}):
        if order not in ids:
            faults.add("deck", f"there is no Order {order}")
        elif found[order] != 1:
            faults.add("deck", f"Order {order} is in {found[order]} places, not in one")
    rows = [("display", len(state._display), DISPLAY_SIZE, state._deck)]
    for shop, cups in enumerate(state._active):
        rows.append((f"active[{shop}]", len(cups), plan.active_count, state._display))
    for path, size, full, supplied in rows:
        if size > full or (supplied and size < full):
            faults.add(path, f"has {size} Orders, not {full}")


def _check_clock(state: State, faults: Faults) -> None:
    if state.config._plan.time_limit_ms is not None:
        faults.between("time_left_ms", state.time_left_ms, 0, DAY_MS)
    elif state.time_left_ms is not None:
        faults.add("time_left_ms", "this game has no clock")


def _check_phase(state: State, faults: Faults) -> None:
    """The shop has closed exactly if something has closed it, and is scored once no card is held (K8)."""
    goal, completed = state.config._plan.orders_to_close, max(map(len, state._piles))
    causes = {
        Reason.ORDERS_COMPLETED: goal is not None and completed >= goal,
        Reason.TIME_UP: state.time_left_ms == 0,
        Reason.NO_ORDERS_LEFT: not any(state._active),
    }
    reason = next((reason for reason, holds in causes.items() if holds), None)
    if state._reason is not reason:
        faults.add("reason", f"must be {reason or 'null'} in this position")
    if (state.phase is MAKING) != (reason is None):
        faults.add("phase", f"cannot be {state.phase} while the shop is {'closed' if reason else 'open'}")
    elif reason and (state.phase is CLOSING) != any(map(any, state._hands)):
        faults.add("phase", "after Close Shop, the game is over exactly when nobody holds a card")


check_on_load(State, check_meaning)
