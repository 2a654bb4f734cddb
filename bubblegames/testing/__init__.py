"""The verification kit: the laws as a check, hypothesis strategies, and a state machine.

It needs the `testing` extra. All but the strategies that are named after a game work for any `Game`.
"""

from bubblegames.testing._check import LawBroken, check_laws, check_record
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
    "GameMachine",
    "LawBroken",
    "check_laws",
    "check_record",
    "ill_typed_actions",
    "illegal_actions",
    "legal_actions",
    "playthroughs",
    "seeds",
    "states",
    "ticks",
]
