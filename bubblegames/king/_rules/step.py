"""What each action does. `check` has already accepted it."""

from typing import assert_never

from attrs import evolve

from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction, blaming_types
from bubblegames._core.values import replaced
from bubblegames.king import _events as events
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._events import Event, Picked, Placed
from bubblegames.king._places import Cup, Grip
from bubblegames.king._rules.check import refusal_of
from bubblegames.king._rules.draft import Draft
from bubblegames.king._rules.outcome import ending
from bubblegames.king._state import CLOSING, MAKING, OVER, State, loose_cards
from bubblegames.king._table import Reason


def step(state: State, action: Action | Tick, /) -> Step[State, Event]:
    """Play the action. Raises `IllegalAction` exactly when `check` refuses."""
    if (refusal := refusal_of(state, action)) is not None:
        raise IllegalAction(blaming_types(refusal, action))
    if type(action) is Tick and (state.time_left_ms is None or state.phase is CLOSING or not action.ms):
        return Step(state, ())  # No clock runs (K8).
    game = Draft(state)
    if type(action) is Pick:
        _pick(game, action)
    elif type(action) is Complete:
        _complete(game, action)
    elif type(action) is Place:
        _place(game, action)
    elif type(action) is PutBack:
        game.put_back(action.player, action.hand)
    elif type(action) is Send:
        _send(game, action)
    elif type(action) is Serve:
        _serve(game, action)
    elif type(action) is Finish:
        _finish(game, action)
    elif isinstance(action, Tick):
        _tick(game, action)
    else:  # pragma: no cover
        assert_never(action)
    return game.as_step() if game.phase is MAKING else settled(game)


def _pick(game: Draft, action: Pick) -> None:
    """K4: the card on the spot goes to the first free hand."""
    player, spot = action.player, action.spot
    card, hand = game._stock[spot], 0 if game._hands[player][0] is None else 1
    assert card is not None
    game._stock = replaced(game._stock, spot, None)
    game.hold(player, hand, Grip(spot, card))
    wants = game.config._plan.wants(card) if game.config.picky else None
    game.events.append(Picked(player, hand, spot, card, wants))


def _place(game: Draft, action: Place) -> None:
    """K5: the card goes on the Order for good, face-down if that is a Delivery (K6)."""
    player, order, plan = action.player, action.order, game.config._plan
    card, shop = game.let_go(player, action.hand).card, plan.shop_of[player]
    cups, position = [*game._active[shop]], game.position_of(shop, order)
    cups[position] = Cup(order, (*cups[position].cards, card))
    game._active = replaced(game._active, shop, tuple(cups))
    game.events.append(Placed(player, action.hand, shop, order, card, plan.order_cards[order].delivery))
    if game.config.picky:
        _dismiss_customers(game)


def _complete(game: Draft, action: Complete) -> None:
    """K7: the Order goes to the scoring pile, and a new one takes its place while any are left."""
    player, take, plan = action.player, action.take, game.config._plan
    shop, cards, display, deck = plan.shop_of[player], plan.order_cards, game._display, game._deck
    cups, position = [*game._active[shop]], game.position_of(shop, action.order)
    game._piles = replaced(game._piles, shop, (*game._piles[shop], cups.pop(position)))
    game.events.append(events.Completed(player, shop, action.order, cards[action.order].name))
    taken = deck[0] if take is None and deck else take
    if taken is not None:
        cups.insert(position, plan.empty_cups[taken])
        game.events.append(events.OrderTaken(player, shop, cards[taken], position, take is not None))
    if take is not None:
        gap = display.index(take)
        game._display = display[:gap] + deck[:1] + display[gap + 1 :]
        if deck:
            game.events.append(events.DisplayRefilled(cards[deck[0]], gap))
    game._active, game._deck = replaced(game._active, shop, tuple(cups)), deck[1:]
    if len(game._piles[shop]) == plan.orders_to_close:
        close_shop(game, Reason.ORDERS_COMPLETED, player)
    elif not cups and not any(game._active):
        close_shop(game, Reason.NO_ORDERS_LEFT, player)


def _tick(game: Draft, tick: Tick) -> None:
    """K8, K14: the clock runs until Close Shop, and closes the shop when it runs out."""
    assert game.time_left_ms is not None
    ms = min(tick.ms, game.time_left_ms)
    game.time_left_ms -= ms
    game.events.append(events.TimePassed(ms, game.time_left_ms))
    if game.time_left_ms == 0:
        close_shop(game, Reason.TIME_UP, None)


def close_shop(game: Draft, reason: Reason, closer: int | None) -> None:
    """K8: the shop closes for everyone, and unsent customers go back to their spots (K12)."""
    game.phase, game._reason = CLOSING, reason
    game.events.append(events.ShopClosed(reason, closer))
    for player, hands in enumerate(game._hands):
        for hand, held in enumerate(hands):
            if held and held.card in game.config._plan.customers:
                game.put_back(player, hand)


def _finish(game: Draft, action: Finish) -> None:
    """K8: what the player still holds goes back to its spots."""
    game.events.append(events.Finished(action.player))
    for hand, held in enumerate(game._hands[action.player]):
        if held:
            game.put_back(action.player, hand)


def settled(game: Draft) -> Step[State, Event]:
    """K8: after Close Shop, the game is scored once nobody holds a card."""
    if game.phase is not MAKING and not any(map(any, game._hands)):
        game.phase = OVER
        game.events += ending(game)
    return game.as_step()


def _send(game: Draft, action: Send) -> None:
    """K12: the customer waits in front of the opponent."""
    customer = game.config._plan.customers[game.let_go(action.player, action.hand).card]
    waiting = game._lobby.waiting
    game._lobby = evolve(game._lobby, waiting=replaced(waiting, action.to, (*waiting[action.to], customer)))
    game.events.append(events.CustomerSent(action.player, action.hand, action.to, customer))
    _dismiss_customers(game)


def _serve(game: Draft, action: Serve) -> None:
    """K12: the first customer who asks for the Ingredient is put aside with it, for the shop to score."""
    player, lobby = action.player, game._lobby
    card, shop = game.let_go(player, action.hand).card, game.config._plan.shop_of[player]
    queue = list(lobby.waiting[player])
    customer = queue.pop([waiting.wants for waiting in queue].index(card))
    served = replaced(lobby.served, shop, (*lobby.served[shop], customer))
    game._lobby = evolve(lobby, waiting=replaced(lobby.waiting, player, tuple(queue)), served=served)
    game.events.append(events.CustomerServed(player, action.hand, shop, customer))
    _dismiss_customers(game)


def _dismiss_customers(game: Draft) -> None:
    """K12: a customer whose Ingredient is on no spot and in no hand leaves without paying."""
    for player, queue in enumerate(game._lobby.waiting):
        for customer in queue:
            if customer.wants not in loose_cards(game):
                lobby = game._lobby
                staying = tuple(each for each in lobby.waiting[player] if each != customer)
                waiting, departed = replaced(lobby.waiting, player, staying), (*lobby.departed, customer)
                game._lobby = evolve(lobby, waiting=waiting, departed=departed)
                game.events.append(events.CustomerLeft(player, customer))
