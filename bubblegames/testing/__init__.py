"""The verification kit: the laws as a check, hypothesis strategies, and a state machine.

It needs the `testing` extra. All but the strategies that are named after a game work for any `Game`.
"""

try:
    import hypothesis as _  # noqa: F401
except ModuleNotFoundError as _error:
    _error.add_note('bubblegames.testing needs its extra: in a clone, pip install ".[testing]"')
    raise

from bubblegames.testing._check import LawBroken, check_laws, check_record
from bubblegames.testing._coverage import Coverage, NotReached, Reach
from bubblegames.testing._dropper import dropper_boards, dropper_configs, dropper_levels
from bubblegames.testing._fly import fly_configs, fly_decks
from bubblegames.testing._king import king_configs, king_decks
from bubblegames.testing._machine import GameMachine
from bubblegames.testing._strategies import (
    ill_typed_actions,
    illegal_actions,
    legal_actions,
    playthroughs,
    seeds,
    states,
    ticks,
)

__all__ = [
    "Coverage",
    "GameMachine",
    "LawBroken",
    "NotReached",
    "Reach",
    "check_laws",
    "check_record",
    "dropper_boards",
    "dropper_configs",
    "dropper_levels",
    "fly_configs",
    "fly_decks",
    "ill_typed_actions",
    "illegal_actions",
    "king_configs",
    "king_decks",
    "legal_actions",
    "playthroughs",
    "seeds",
    "states",
    "ticks",
]
