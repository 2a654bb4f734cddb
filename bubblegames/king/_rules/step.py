"""What each action does. `check` has already accepted it."""

from typing import TypeAlias

from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction
from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._cards import Customer
from bubblegames.king._events import (
    Completed,
    CustomerLeft,
    CustomerSent,
    CustomerServed,
    DisplayRefilled,
    Event,
    Finished,
    OrderTaken,
    ShopClosed,
    TimePassed,
    picked,
    placed,
    returned,
)
from bubblegames.king._places import Cup, Cups, Grip, Hands, Lobby, make_cup, make_grip, make_lobby
from bubblegames.king._rules.check import check
from bubblegames.king._rules.outcome import final_events
from bubblegames.king._state import CLOSING, MAKING, OVER, State, loose_cards, make_state
from bubblegames.king._table import Phase, Reason

Result: TypeAlias = tuple[State, tuple[Event, ...]]

_completed, _order_taken, _display_refilled = fast(Completed), fast(OrderTaken), fast(DisplayRefilled)
_time_passed, _shop_closed, _finished = fast(TimePassed), fast(ShopClosed), fast(Finished)
# A named tuple's own constructor is a Python function; this is the call that it ends in.
_as_step = tuple.__new__


def step(state: State, action: Action | Tick, /) -> Step[State, Event]:
    """Play the action. Raises `IllegalAction` exactly when `check` refuses."""
    if (refusal := check(state, action)) is not None:
        raise IllegalAction(refusal)
    if type(action) is Pick:
        result = _pick(state, action)
    elif type(action) is Complete:
        result = _complete(state, action)
    elif type(action) is Place:
        result = _place(state, action)
    elif type(action) is PutBack:
        result = _put_back(state, action.player, action.hand)
    elif type(action) is Send:
        result = _send(state, action)
    elif type(action) is Serve:
        result = _serve(state, action)
    elif type(action) is Finish:
        result = _finish(state, action)
    else:
        result = _tick(state, action)
    # No other action uses up an Ingredient or brings a customer.
    if state.config.picky and type(action) in (Place, Send, Serve) and any(result[0]._lobby.waiting):
        result = _dismiss_customers(*result)
    if result[0].phase is CLOSING and not any(map(any, result[0]._hands)):
        result = _score(*result)
    return _as_step(Step, result)


def _pick(state: State, action: Pick) -> Result:
    """The card on the spot goes to the first free hand (K4)."""
    player, spot, config = action.player, action.spot, state.config
    stock = list(state._stock)
    card, stock[spot] = stock[spot], None
    assert card is not None
    hand = 0 if state._hands[player][0] is None else 1
    hands = _holding(state._hands, player, hand, make_grip(spot, card))
    after = _moved(state, tuple(stock), hands, state._active, state._lobby)
    return after, (picked(player, hand, spot, card, config._plan.wants(card) if config.picky else None),)


def _put_back(state: State, player: int, hand: int) -> Result:
    """The card returns to its own spot (K4)."""
    grip, hands = _let_go(state._hands, player, hand)
    after = _moved(state, replaced(state._stock, grip.spot, grip.card), hands, state._active, state._lobby)
    return after, (returned(player, hand, grip.spot, grip.card),)


def _place(state: State, action: Place) -> Result:
    """The card goes on the Order for good (K5), face-down if that is a Delivery (K6)."""
    player, order, plan = action.player, action.order, state.config._plan
    grip, hands = _let_go(state._hands, player, action.hand)
    shop, active = plan.shop_of[player], list(state._active)
    cups = list(active[shop])
    position = _position(cups, order)
    cups[position] = make_cup(order, (*cups[position].cards, grip.card))
    active[shop] = tuple(cups)
    after = _moved(state, state._stock, hands, tuple(active), state._lobby)
    return after, (placed(player, action.hand, shop, order, grip.card, plan.order_cards[order].delivery),)


def _complete(state: State, action: Complete) -> Result:
    """The Order goes to the scoring pile, and a new one takes its place while any are left (K7)."""
    player, order, take, plan = action.player, action.order, action.take, state.config._plan
    shop, cards, display, deck = plan.shop_of[player], plan.order_cards, state._display, state._deck
    active, piles = list(state._active), list(state._piles)
    cups = list(active[shop])
    position = _position(cups, order)
    piles[shop] += (cups[position],)
    events: tuple[Event, ...] = (_completed(player, shop, order, cards[order].name),)
    if take is not None:
        cups[position] = plan.empty_cups[take]
        events += (_order_taken(player, shop, cards[take], position, True),)
        gap = display.index(take)
        if deck:
            display = replaced(display, gap, deck[0])
            events += (_display_refilled(cards[deck[0]], gap),)
        else:
            display = display[:gap] + display[gap + 1 :]
    elif deck:
        cups[position] = plan.empty_cups[deck[0]]
        events += (_order_taken(player, shop, cards[deck[0]], position, False),)
    else:
        del cups[position]
    active[shop] = tuple(cups)
    after = make_state(
        state.config,
        MAKING,
        state.time_left_ms,
        None,
        state._stock,
        state._hands,
        tuple(active),
        tuple(piles),
        display,
        deck[1:],
        state._lobby,
    )
    if len(piles[shop]) == plan.orders_to_close:
        return _close_shop(after, events, Reason.ORDERS_COMPLETED, player)
    if not cups and not any(active):
        return _close_shop(after, events, Reason.NO_ORDERS_LEFT, player)
    return after, events


def _tick(state: State, tick: Tick) -> Result:
    """The clock runs until Close Shop, and closes the shop when it runs out (K8, K14)."""
    if state.time_left_ms is None or state.phase is CLOSING or tick.ms == 0:
        return state, ()
    ms = min(tick.ms, state.time_left_ms)
    left = state.time_left_ms - ms
    after, events = _staged(state, MAKING, left, None), (_time_passed(ms, left),)
    return (after, events) if left else _close_shop(after, events, Reason.TIME_UP, None)


def _close_shop(state: State, events: tuple[Event, ...], reason: Reason, closer: int | None) -> Result:
    """The shop closes for everyone (K8), and unsent customers go back to their spots (K12)."""
    state = _staged(state, CLOSING, state.time_left_ms, reason)
    events += (_shop_closed(reason, closer),)
    for player, hands in enumerate(state._hands if state.config.picky else ()):
        for hand, grip in enumerate(hands):
            if grip and grip.card in state.config._plan.customer_names:
                state, going_back = _put_back(state, player, hand)
                events += going_back
    return state, events


def _finish(state: State, action: Finish) -> Result:
    """What the player still holds goes back to its spots (K8)."""
    events: tuple[Event, ...] = (_finished(action.player),)
    for hand, grip in enumerate(state._hands[action.player]):
        if grip:
            state, going_back = _put_back(state, action.player, hand)
            events += going_back
    return state, events


def _score(state: State, events: tuple[Event, ...]) -> Result:
    """Nobody holds a card after Close Shop, so the game is scored (K8)."""
    after = _staged(state, OVER, state.time_left_ms, state._reason)
    return after, events + final_events(after)


def _send(state: State, action: Send) -> Result:
    """The customer waits in front of the opponent (K12)."""
    grip, hands = _let_go(state._hands, action.player, action.hand)
    customer, lobby = state.config._plan.customer(grip.card), state._lobby
    waiting = replaced(lobby.waiting, action.to, (*lobby.waiting[action.to], customer))
    after = _moved(
        state, state._stock, hands, state._active, make_lobby(waiting, lobby.served, lobby.departed)
    )
    return after, (CustomerSent(action.player, action.hand, action.to, customer),)


def _serve(state: State, action: Serve) -> Result:
    """The first customer who asks for the Ingredient is put aside with it, for the shop to score (K12)."""
    player, lobby = action.player, state._lobby
    grip, hands = _let_go(state._hands, player, action.hand)
    shop, queue = state.config._plan.shop_of[player], list(lobby.waiting[player])
    customer = queue.pop([waiting.wants for waiting in queue].index(grip.card))
    lobby = make_lobby(
        replaced(lobby.waiting, player, tuple(queue)),
        replaced(lobby.served, shop, (*lobby.served[shop], customer)),
        lobby.departed,
    )
    after = _moved(state, state._stock, hands, state._active, lobby)
    return after, (CustomerServed(player, action.hand, shop, customer),)


def _dismiss_customers(state: State, events: tuple[Event, ...]) -> Result:
    """A customer whose Ingredient is on no spot and in no hand leaves without paying (K12)."""
    lobby, to_be_had = state._lobby, set(loose_cards(state))
    leaving = tuple(
        CustomerLeft(player, customer)
        for player, queue in enumerate(lobby.waiting)
        for customer in queue
        if customer.wants not in to_be_had
    )
    if not leaving:
        return state, events
    waiting = tuple(tuple(each for each in queue if each.wants in to_be_had) for queue in lobby.waiting)
    departed: tuple[Customer, ...] = (*lobby.departed, *(event.customer for event in leaving))
    lobby = make_lobby(waiting, lobby.served, departed)
    return _moved(state, state._stock, state._hands, state._active, lobby), events + leaving


def _position(cups: list[Cup], order: int) -> int:
    position = 0
    while cups[position].order != order:
        position += 1
    return position


def _holding(hands: Hands, player: int, hand: int, grip: Grip | None) -> Hands:
    everyone, own = list(hands), list(hands[player])
    own[hand] = grip
    everyone[player] = tuple(own)
    return tuple(everyone)


def _let_go(hands: Hands, player: int, hand: int) -> tuple[Grip, Hands]:
    grip = hands[player][hand]
    assert grip is not None
    return grip, _holding(hands, player, hand, None)


def _moved(state: State, stock: tuple[str | None, ...], hands: Hands, active: Cups, lobby: Lobby) -> State:
    """The state after an Ingredient or a customer has moved."""
    return make_state(
        state.config,
        state.phase,
        state.time_left_ms,
        state._reason,
        stock,
        hands,
        active,
        state._piles,
        state._display,
        state._deck,
        lobby,
    )


def _staged(state: State, phase: Phase, time_left_ms: int | None, reason: Reason | None) -> State:
    """The state with every card where it is, at another point in the game."""
    return make_state(
        state.config,
        phase,
        time_left_ms,
        reason,
        state._stock,
        state._hands,
        state._active,
        state._piles,
        state._display,
        state._deck,
        state._lobby,
    )
