"""A pure, typed rules engine for three tabletop games.

This module is the contract that they share. The games are `bubblegames.king`, `bubblegames.fly` and
`bubblegames.dropper`.
"""

from bubblegames._core.contract import AnyGame, Bot, Game, Notes, Outcome, PlayerAction, Spec, Step, Tick
from bubblegames._core.errors import BubbleGamesError, IllegalAction, InvalidInput, Problem, Refusal
from bubblegames._core.files.documents import dumps, from_data, loads, loads_toml, to_data
from bubblegames._core.files.reading import UnknownEvent
from bubblegames._core.files.schemas import schema
from bubblegames._core.files.toml import dumps_toml
from bubblegames._core.rng import Rng
from bubblegames._core.text.phrases import Phrase

__version__ = "2.0.0"

__all__ = [
    "AnyGame",
    "Bot",
    "BubbleGamesError",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Notes",
    "Outcome",
    "Phrase",
    "PlayerAction",
    "Problem",
    "Refusal",
    "Rng",
    "Spec",
    "Step",
    "Tick",
    "UnknownEvent",
    "dumps",
    "dumps_toml",
    "from_data",
    "loads",
    "loads_toml",
    "schema",
    "to_data",
]
