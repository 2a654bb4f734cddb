"""Events as sentences, and actions as commands."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Final, assert_never

from bubblegames._core.checks.faults import require, require_typed_event
from bubblegames._core.errors import misfit
from bubblegames._core.text.commands import Card, Command, DeckNames, Part, parse_command, require_action
from bubblegames._core.text.names import likeness
from bubblegames._core.text.phrases import Phrase, name_of, worded
from bubblegames._core.text.quoting import printable
from bubblegames.king import _events as events
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._cards import standard_deck
from bubblegames.king._config import Config
from bubblegames.king._events import EVENTS, Event
from bubblegames.king._rules.outcome import CUSTOMER_VALUE, RATINGS
from bubblegames.king._show.text import clock
from bubblegames.king._table import Reason
from bubblegames.king._view import View

SENTENCES: Final[Mapping[str, str]] = MappingProxyType(
    {
        "king.picked": "{player} looks at spot {spot}.",
        "king.picked_card": "{player} finds {card} on spot {spot}.",
        "king.picked_customer": "{player} finds {customer}, who wants {wants}, on spot {spot}.",
        "king.returned": "{player} puts a card back on spot {spot}.",
        "king.returned_card": "{player} puts {card} back on spot {spot}.",
        "king.placed": "{player} adds {card} to {order}.",
        "king.placed_face_down": "{player} adds a card to {order}, face-down.",
        "king.completed": '{player} shouts "{order}!"',
        "king.order_taken": "{player} takes {order} from the display.",
        "king.order_drawn": "{player} draws {order} from the deck.",
        "king.display_refilled": "{order} goes on display.",
        "king.customer_sent": "{player} sends {customer}, who wants {wants}, to {to}.",
        "king.customer_served": "{player} serves {wants} to {customer}, for ${dollars}.",
        "king.customer_left": "{customer} gives up on {player}: there is no {wants} left.",
        "king.time_passed": "The clock shows {clock}.",
        "king.closed_orders_completed": "Close Shop! {player} has completed enough Orders.",
        "king.closed_time_up": "Close Shop! Time is up.",
        "king.closed_no_orders_left": "Close Shop! No Orders are left.",
        "king.finished": "{player} stops work.",
        "king.tipped": "{player} gets a tip of ${dollars}.",
        "king.fined": "{player} is fined ${dollars}.",
        "king.time_added": "The clock gains time, and shows {clock}.",
        "king.time_removed": "The clock loses time, and shows {clock}.",
        "king.earned": "{player} earns ${dollars}.",
        "king.lost": "{player} loses ${dollars}.",
        "king.team_earned": "{player} and {teammate} earn ${dollars}.",
        "king.team_lost": "{player} and {teammate} lose ${dollars}.",
        "king.all_tie": "Everyone ties, and nobody owes a drink.",
        "king.one_wins_one_owes": "{winners} wins, and {losers} owes a drink.",
        "king.one_wins_many_owe": "{winners} wins, and {losers} owe a drink.",
        "king.many_win_one_owes": "{winners} win, and {losers} owes a drink.",
        "king.many_win_many_owe": "{winners} win, and {losers} owe a drink.",
        **{f"king.rated_{band}": f"The verdict on {{player}}: {words}" for band, words in enumerate(RATINGS)},
    }
)
"""The English for each `Phrase.key`, to translate from. `winners` and `losers` are names between commas."""

_say = partial(worded, SENTENCES)
# What a name must not hold if it is to stand in a command by itself.
_COMMAND_SYNTAX: Final = re.compile(r"[#(\\]|\b(on|take|draw)\b")


def narrate(view: View, event: Event, /, *, names: Sequence[str] = ()) -> Phrase:
    """A redacted event in words. `view` is the view just before it, and `names` are the players' own."""
    require("view", view, View)
    require_typed_event(event, EVENTS)
    who = partial(name_of, names=names)
    player = who(getattr(event, "player", None) or 0)
    match event:
        case events.Picked(spot=spot, card=str(card), wants=str(wants)):
            return _say("king.picked_customer", player=player, spot=spot, customer=card, wants=wants)
        case events.Picked(spot=spot, card=card) | events.Returned(spot=spot, card=card):
            key = "king.picked" if isinstance(event, events.Picked) else "king.returned"
            if card is None:
                return _say(key, bookkeeping=True, player=player, spot=spot)
            return _say(f"{key}_card", player=player, spot=spot, card=card)
        case events.Placed():
            if (order := _orders(view).get(event.order)) is None:
                raise misfit(event)
            if event.card is None:
                return _say("king.placed_face_down", player=player, order=order)
            return _say("king.placed", player=player, order=order, card=event.card)
        case events.Completed():
            return _say("king.completed", player=player, order=event.name)
        case events.OrderTaken():
            key = "king.order_taken" if event.from_display else "king.order_drawn"
            return _say(key, player=player, order=event.order.name)
        case events.DisplayRefilled():
            return _say("king.display_refilled", bookkeeping=True, order=event.order.name)
        case events.CustomerSent(to=to, customer=each):
            return _say("king.customer_sent", player=player, to=who(to), customer=each.name, wants=each.wants)
        case events.CustomerServed(customer=each):
            key = "king.customer_served"
            return _say(key, player=player, customer=each.name, wants=each.wants, dollars=CUSTOMER_VALUE)
        case events.CustomerLeft(customer=each):
            return _say("king.customer_left", player=player, customer=each.name, wants=each.wants)
        case events.TimePassed(ms, left):
            return _say("king.time_passed", bookkeeping=True, ms=ms, clock=clock(left))
        case events.ClockChanged(ms, left):
            return _say("king.time_added" if ms > 0 else "king.time_removed", ms=abs(ms), clock=clock(left))
        case events.ShopClosed(Reason.ORDERS_COMPLETED):
            return _say("king.closed_orders_completed", player=player)
        case events.ShopClosed():
            return _say(f"king.closed_{event.reason}")
        case events.Finished():
            return _say("king.finished", player=player)
        case events.Awarded(dollars=dollars):
            return _say("king.tipped" if dollars > 0 else "king.fined", player=player, dollars=abs(dollars))
        case events.ShopScored():
            return _scored(view, event, names)
        case events.GameEnded():
            return _ended(event, names)
        case _:
            assert_never(event)


def _scored(view: View, event: events.ShopScored, names: Sequence[str]) -> Phrase:
    if not 0 <= event.shop < len(view.shops):
        raise misfit(event)
    player, *team = (name_of(seat, names) for seat in view.shops[event.shop].players)
    verb, dollars = "lost" if event.total < 0 else "earned", abs(event.total)
    if team:
        return _say(f"king.team_{verb}", player=player, teammate=team[0], dollars=dollars)
    return _say(f"king.{verb}", player=player, dollars=dollars)


def _ended(event: events.GameEnded, names: Sequence[str]) -> Phrase:
    if event.rating in RATINGS:
        return _say(f"king.rated_{RATINGS.index(event.rating)}", player=name_of(0, names))
    if not event.owes_drink:
        return _say("king.all_tie")
    groups = event.outcome.winners, event.owes_drink
    win = "one_wins" if len(event.outcome.winners) == 1 else "many_win"
    owe = "one_owes" if len(event.owes_drink) == 1 else "many_owe"
    winners, losers = (", ".join(name_of(seat, names) for seat in group) for group in groups)
    return _say(f"king.{win}_{owe}", winners=winners, losers=losers)


def command(view: View, action: Action, /) -> str:
    """The action as a person would type it, such as `place Pearls on Bubble Tea`.

    A hand or an Order's id is added where a name alone would not say which is meant.
    """
    require("view", view, View)
    require_action(action, Action)
    say = partial(Command, deck=partial(_deck_names, view))
    match action:
        case Pick():
            return say("pick", Part("{}", action.spot, also="up from spot"))
        case PutBack():
            return say("put back", *_held(view, action))
        case Place():
            return say("place", *_held(view, action), Part("on {}", _order(view, action.order)))
        case Complete(_, order, None):
            left = bool(view.deck_size or view.display)
            draw = Part("and {}", "draw", needed=left, written=left)
            return say("complete", Part("{}", _order(view, order)), draw)
        case Complete(_, order, take):
            taken = Part("and take {}", _order(view, take), needed=True)
            return say("complete", Part("{}", _order(view, order)), taken)
        case Send():
            return say("send", *_held(view, action), Part("to player {}", action.to))
        case Serve():
            return say("serve", *_held(view, action))
        case Finish():
            return say("finish")
        case _:
            assert_never(action)


def parse(view: View, legal: Sequence[Action], text: str, /) -> Action:
    """The one of `legal` that a typed command means. Raises `InvalidInput`, with the nearest commands."""
    return parse_command(command, view, legal, text, kinds=Action)


def _orders(view: View) -> dict[int, str]:
    """The names of the Orders that are active or on display, by id."""
    cards = [*view.display, *(drink.order for shop in view.shops for drink in shop.orders)]
    return {card.id: card.name for card in cards}


def _completed(view: View) -> dict[int, str]:
    return {drink.order.id: drink.order.name for shop in view.shops for drink in shop.pile}


def _order(view: View, order: int | None) -> Card:
    in_play, number = _orders(view), f"#{order}"
    name = next((name for each, name in (in_play | _completed(view)).items() if each == order), "")
    clear = order in in_play and _is_clear(name, [*in_play.values()])
    return Card("order", name, name if clear else f"{name} {number}".lstrip(), (number,))


def _held(view: View, action: PutBack | Place | Send | Serve) -> tuple[Part, Part]:
    hands = [seat.hands for player, seat in enumerate(view.seats) if player == action.player]
    cards = [(held and held.card) or "" for own in hands for held in own]
    name = next((card for hand, card in enumerate(cards) if hand == action.hand), "")
    hand = Part("(hand {})", action.hand, labelled=True, written=not _is_clear(name, cards))
    return Part("{}", Card("held", name, name or "the card", ("the card",))), hand


def _deck_names(view: View, config: Config | None) -> DeckNames:
    """A view does not list the deck, so without a config only the built-in one is known, by its looks."""
    deck = config.deck if config else standard_deck()
    orders = [order.name for order in deck.orders]
    held = [*(kind.name for kind in deck.ingredients), *(customer.name for customer in deck.customers)]
    seen = _orders(view) | _completed(view)
    picky = (
        view.departed or any(seat.waiting for seat in view.seats) or any(shop.served for shop in view.shops)
    )
    spots = sum(kind.count for kind in deck.ingredients) + (len(deck.customers) if picky else 0)
    fits = (
        (view.spot_count, len(seen) + view.deck_size) == (spots, len(orders))
        and seen.items() <= dict(enumerate(orders)).items()
        and all(card.card in (None, *held) for seat in view.seats for card in seat.hands if card)
    )
    return {"order": orders, "held": held} if config or fits else {}


def _is_clear(name: str, among: list[str]) -> bool:
    key = likeness(name)
    alone = bool(key) and [*map(likeness, among)].count(key) == 1
    return alone and not _COMMAND_SYNTAX.search(printable(name).casefold())
