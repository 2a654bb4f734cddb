"""Bubble King: a real-time race to find Ingredients and make drinks. This module is a `bubblegames.Game`."""

from bubblegames._core.contract import Spec as _Spec
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._advance import advance
from bubblegames.king._bot import bot
from bubblegames.king._cards import Customer, Deck, Ingredient, Order, standard_deck
from bubblegames.king._check import check, legal_actions, to_act
from bubblegames.king._config import Config
from bubblegames.king._deal import new
from bubblegames.king._ending import outcome
from bubblegames.king._events import (
    Completed,
    CustomerLeft,
    CustomerSent,
    CustomerServed,
    DisplayRefilled,
    Event,
    Finished,
    GameEnded,
    OrderTaken,
    Picked,
    Placed,
    Returned,
    ShopClosed,
    ShopScored,
    TimePassed,
    redact,
)
from bubblegames.king._names import names as _card_numbers
from bubblegames.king._picture import svg
from bubblegames.king._resample import resample
from bubblegames.king._rules import step
from bubblegames.king._scoring import rating, score_order
from bubblegames.king._setup import DrinkSetup, Setup, SpotSetup
from bubblegames.king._state import State
from bubblegames.king._table import Drink, Held, OrderCard, Phase, Reason, Score
from bubblegames.king._text import text
from bubblegames.king._validate import validate
from bubblegames.king._view import Seat, Shop, View, view

__all__ = [
    "Action",
    "Complete",
    "Completed",
    "Config",
    "Customer",
    "CustomerLeft",
    "CustomerSent",
    "CustomerServed",
    "Deck",
    "DisplayRefilled",
    "Drink",
    "DrinkSetup",
    "Event",
    "Finish",
    "Finished",
    "GameEnded",
    "Held",
    "Ingredient",
    "Order",
    "OrderCard",
    "OrderTaken",
    "Phase",
    "Pick",
    "Picked",
    "Place",
    "Placed",
    "PutBack",
    "Reason",
    "Returned",
    "Score",
    "Seat",
    "Send",
    "Serve",
    "Setup",
    "Shop",
    "ShopClosed",
    "ShopScored",
    "SpotSetup",
    "State",
    "TimePassed",
    "View",
    "advance",
    "bot",
    "check",
    "legal_actions",
    "new",
    "outcome",
    "rating",
    "redact",
    "resample",
    "score_order",
    "spec",
    "standard_deck",
    "step",
    "svg",
    "text",
    "to_act",
    "validate",
    "view",
]


def _players(config: Config) -> int:
    return config.players


def _real_time(_config: Config) -> bool:
    return True


spec: _Spec[Config, Setup, State, View, Action, Event] = _Spec(
    name="king",
    rules=1,
    players=_players,
    config=Config,
    setup=Setup,
    state=State,
    view=View,
    action=Action,
    event=Event,
    real_time=_real_time,
    names=_card_numbers,
    text=text,
    bot=bot,
)
"""The game's name, types and hooks, for tools."""
