"""What is allowed: the one validator, and the list of all that it accepts."""

from itertools import compress
from typing import TYPE_CHECKING, get_args

from bubblegames._core.checks.faults import require, require_player
from bubblegames._core.contract import Tick
from bubblegames._core.errors import (
    GAME_OVER,
    NO_SUCH_PLAYER,
    UNKNOWN_ACTION,
    Refusal,
    blaming_types,
    check_tick,
)
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._places import Cup
from bubblegames.king._state import CLOSING, MAKING, OVER, State

# No message holds anything from the state, so none can leak.
CARD_GONE = Refusal("card_gone", "K3", "Too late: that card has gone.")
DECK_GONE = Refusal("card_gone", "K3", "The deck's last Order has gone. Take one from the display.")
NO_SUCH_SPOT = Refusal("no_such_spot", "K4", "There is no such spot.")
NO_SUCH_HAND = Refusal("no_such_hand", "K4", "You have no such hand.")
HANDS_FULL = Refusal("hands_full", "K4", "You have no free hand. Place a card or put one back.")
HAND_EMPTY = Refusal("hand_empty", "K4", "There is no card in that hand.")
NO_SUCH_ORDER = Refusal("no_such_order", "K1", "There is no such Order.")
NOT_YOUR_ORDER = Refusal("not_your_order", "K5", "That is not one of your shop's active Orders.")
NOT_YOURS_TO_COMPLETE = Refusal("not_your_order", "K7", "You can complete only your shop's active Orders.")
NOT_ON_DISPLAY = Refusal("not_on_display", "K7", "That Order is not on display.")
TOO_FEW_INGREDIENTS = Refusal("too_few_ingredients", "K7", "That Order needs more cards on it first.")
SHOP_CLOSED = Refusal("shop_closed", "K8", "The shop has closed: no more picking or completing.")
SHOP_OPEN = Refusal("shop_open", "K8", "You can finish only after Close Shop.")
ALREADY_FINISHED = Refusal("already_finished", "K8", "You hold no card, so you have already finished.")
SEND_FIRST = Refusal("send_first", "K12", "Send the Picky Customer in your hand to an opponent first.")
NOT_A_CUSTOMER = Refusal("not_a_customer", "K12", "Only a Picky Customer can be sent.")
NOT_AN_OPPONENT = Refusal("not_an_opponent", "K12", "Send the customer to a player of another shop.")
CUSTOMER_WAITING = Refusal("customer_waiting", "K12", "Serve your Picky Customer first.")
NO_CUSTOMER = Refusal("no_customer", "K12", "No customer is waiting for you.")
NOT_WANTED = Refusal("not_wanted", "K12", "None of your customers asks for that Ingredient.")


_ACTIONS = frozenset(get_args(Action))


def check(state: State, action: Action | Tick, /) -> Refusal | None:
    """Why `step` would refuse the action, or None."""
    refusal = refusal_of(state, action)
    return refusal and blaming_types(refusal, action)


def refusal_of(state: State, action: Action | Tick) -> Refusal | None:
    require("state", state, State)
    if state.phase is OVER:
        return GAME_OVER
    if type(action) not in _ACTIONS:
        return check_tick(action.ms) if type(action) is Tick else UNKNOWN_ACTION
    if TYPE_CHECKING:
        assert not isinstance(action, Tick)
    config, player = state.config, action.player
    if type(player) is not int or not 0 <= player < config.players:
        return NO_SUCH_PLAYER
    if config.picky and _customer_hand(state, player) is not None and type(action) is not Send:
        return SEND_FIRST
    if type(action) is Pick:
        return _check_pick(state, action)
    if type(action) is Complete:
        return _check_complete(state, action)
    if type(action) is Finish:
        if state.phase is MAKING:
            return SHOP_OPEN
        return None if any(state._hands[player]) else ALREADY_FINISHED
    return _check_held(state, action)


def _check_pick(state: State, action: Pick) -> Refusal | None:
    spot = action.spot
    if type(spot) is not int or not 0 <= spot < len(state._stock):
        return NO_SUCH_SPOT
    if state.phase is CLOSING:
        return SHOP_CLOSED
    if all(state._hands[action.player]):
        return HANDS_FULL
    return None if state._stock[spot] else CARD_GONE


def _check_complete(state: State, action: Complete) -> Refusal | None:
    if state.phase is CLOSING:
        return SHOP_CLOSED
    cup = _workable(state, action.player, action.order, NOT_YOURS_TO_COMPLETE)
    if type(cup) is not Cup:
        return cup
    if state.config.min_ingredients and len(cup.cards) < _cards_needed(state):
        return TOO_FEW_INGREDIENTS
    take = action.take
    if take is None:
        return DECK_GONE if state._display and not state._deck else None
    if type(take) is int and take in state._display:
        return None
    if not _is_order(state, take):
        return NO_SUCH_ORDER
    # Every other Order lies in the open, so it is no secret which are in the deck.
    return NOT_ON_DISPLAY if take in state._deck else CARD_GONE


def _check_held(state: State, action: PutBack | Place | Send | Serve) -> Refusal | None:
    """The actions that do something with the card in a hand."""
    hands, hand = state._hands[action.player], action.hand
    if type(hand) is not int or not 0 <= hand < len(hands):
        return NO_SUCH_HAND
    held = hands[hand]
    if held is None:
        return HAND_EMPTY
    if type(action) is Place:
        cup = _workable(state, action.player, action.order, NOT_YOUR_ORDER)
        return None if type(cup) is Cup else cup
    if type(action) is Send:
        return _check_send(state, action, held.card)
    if type(action) is Serve and not _is_wanted(state, action.player, held.card):
        return NOT_WANTED if state._lobby.waiting[action.player] else NO_CUSTOMER
    return None


def _check_send(state: State, action: Send, card: str) -> Refusal | None:
    plan, to = state.config._plan, action.to
    if card not in plan.customers:
        return NOT_A_CUSTOMER
    if type(to) is not int or not 0 <= to < state.config.players:
        return NO_SUCH_PLAYER
    return NOT_AN_OPPONENT if plan.shop_of[to] == plan.shop_of[action.player] else None


def _workable(state: State, player: int, order: int, not_yours: Refusal) -> Cup | Refusal:
    """The active Order that the player may place on or complete (K5, K7, K12), or why not."""
    if state._lobby.waiting[player]:
        return CUSTOMER_WAITING
    shop = state.config._plan.shop_of[player]
    if type(order) is int:
        for cup in state._active[shop]:
            if cup.order == order:
                return cup
    if not _is_order(state, order):
        return NO_SUCH_ORDER
    # A teammate may have been quicker to complete it (K3).
    return CARD_GONE if order in [cup.order for cup in state._piles[shop]] else not_yours


def _is_order(state: State, order: int) -> bool:
    return type(order) is int and 0 <= order < len(state.config.deck.orders)


def _is_wanted(state: State, player: int, card: str) -> bool:
    return any(customer.wants == card for customer in state._lobby.waiting[player])


def _customer_hand(state: State, player: int) -> int | None:
    """The hand in which the player holds an unsent Picky Customer (K12)."""
    hands, customers = state._hands[player], state.config._plan.customers
    return next((hand for hand, held in enumerate(hands) if held and held.card in customers), None)


def _cards_needed(state: State) -> int:
    """`min_ingredients`, which lapses once no card is on a spot or in a hand (K7)."""
    return state.config.min_ingredients if any(state._stock) or any(map(any, state._hands)) else 0


def legal_actions(state: State, player: int, /) -> tuple[Action, ...]:
    """All that `step` accepts from that player: picks, what each hand can do, completions, `Finish`."""
    require("state", state, State)
    config, plan = state.config, state.config._plan
    player = require_player(player, config.players)
    hands, shop = state._hands[player], plan.shop_of[player]
    if config.picky and (hand := _customer_hand(state, player)) is not None:
        return tuple(Send(player, hand, to) for to in plan.players if plan.shop_of[to] != shop)
    waiting = state._lobby.waiting[player]
    cups = () if waiting else state._active[shop]
    actions: list[Action] = []
    if state.phase is MAKING and not all(hands):
        actions += compress(plan.picks[player], state._stock)
    for hand, held in enumerate(hands):
        if held is not None:
            actions.append(plan.put_backs[player][hand])
            for cup in cups:
                actions.append(plan.places[player][hand][cup.order])
            if waiting and _is_wanted(state, player, held.card):
                actions.append(Serve(player, hand))
    if state.phase is not MAKING:
        return (*actions, Finish(player)) if actions else ()
    needed = config.min_ingredients and _cards_needed(state)
    takes = (*state._display, None) if state._deck or not state._display else state._display
    for cup in cups:
        if len(cup.cards) >= needed:
            actions += map(plan.completions[player][cup.order].__getitem__, takes)
    return tuple(actions)


def to_act(state: State, /) -> tuple[int, ...]:
    """The players who have a legal action. Empty exactly when the game is over."""
    require("state", state, State)
    players = state.config._plan.players
    if state.phase is not MAKING:
        return tuple(compress(players, map(any, state._hands)))
    # While a card lies on a spot, everybody can pick it or can free a hand.
    if any(state._stock):
        return players
    return tuple(player for player in players if legal_actions(state, player))
