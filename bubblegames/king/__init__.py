"""Bubble King: a real-time race to find Ingredients and make drinks. This module is a `bubblegames.Game`."""

from bubblegames._core.files.migrations import open_old_pickles as _open_old_pickles
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._bot import bot
from bubblegames.king._cards import Customer, Deck, Group, Ingredient, Order, standard_deck
from bubblegames.king._config import Config, recommended
from bubblegames.king._events import (
    Awarded,
    ClockChanged,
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
)
from bubblegames.king._rules.check import check, legal_actions, to_act
from bubblegames.king._rules.deal import new
from bubblegames.king._rules.operations import add_time, award
from bubblegames.king._rules.outcome import outcome, rating, score_order
from bubblegames.king._rules.step import step
from bubblegames.king._rules.validate import validate
from bubblegames.king._setup import DrinkSetup, Setup, SpotSetup
from bubblegames.king._show.numbers import all_actions, encode
from bubblegames.king._show.picture import svg
from bubblegames.king._show.text import text
from bubblegames.king._show.words import SENTENCES, command, narrate, parse
from bubblegames.king._sight.advance import advance
from bubblegames.king._sight.resample import resample
from bubblegames.king._sight.view import redact, reveals, view
from bubblegames.king._spec import spec
from bubblegames.king._state import State
from bubblegames.king._table import Drink, Held, OrderCard, Phase, Reason, Score
from bubblegames.king._view import Seat, Shop, View

__all__ = [
    "SENTENCES",
    "Action",
    "Awarded",
    "ClockChanged",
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
    "Group",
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
    "add_time",
    "advance",
    "all_actions",
    "award",
    "bot",
    "check",
    "command",
    "encode",
    "legal_actions",
    "narrate",
    "new",
    "outcome",
    "parse",
    "rating",
    "recommended",
    "redact",
    "resample",
    "reveals",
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

_open_old_pickles(__name__)
