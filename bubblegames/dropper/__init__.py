"""Bubble Dropper: drop bubbles into a tower, match three, and stay under the danger line.

This module is a `bubblegames.Game`.
"""

from bubblegames._core.files.migrations import open_old_pickles as _open_old_pickles
from bubblegames.dropper._actions import Action, Drop, Nudge, Swap
from bubblegames.dropper._board import Board
from bubblegames.dropper._bot import bot
from bubblegames.dropper._config import Config, Mode, recommended
from bubblegames.dropper._drops import Resolution, Trace, resolve, trace
from bubblegames.dropper._events import (
    Avalanched,
    Awarded,
    BagOpened,
    Breached,
    Burned,
    Charged,
    ClockPaused,
    ClockRan,
    Dropped,
    DropQueued,
    Event,
    Fall,
    Fell,
    FloorRose,
    Froze,
    GameEnded,
    Loaded,
    Nudged,
    Popped,
    Scored,
    SlagLanded,
    SlagSent,
    Swapped,
    Swept,
    TideRose,
    TurnEnded,
)
from bubblegames.dropper._generator import generate
from bubblegames.dropper._ledger import Ledger, ledger
from bubblegames.dropper._level import Goal, Level, levels
from bubblegames.dropper._pieces import Cell, Piece
from bubblegames.dropper._progress import Progress, Win
from bubblegames.dropper._reservoir import Bag
from bubblegames.dropper._rules.check import check, legal_actions, to_act
from bubblegames.dropper._rules.deal import new
from bubblegames.dropper._rules.operations import (
    add_charges,
    award,
    drop_slag,
    end_turn,
    force_rise,
    send_slag,
)
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._rules.step import step
from bubblegames.dropper._rules.validate import validate
from bubblegames.dropper._setup import Setup, TowerSetup
from bubblegames.dropper._show.numbers import all_actions, encode
from bubblegames.dropper._show.picture import svg
from bubblegames.dropper._show.text import text
from bubblegames.dropper._show.words import SENTENCES, command, narrate, parse
from bubblegames.dropper._sight.advance import advance
from bubblegames.dropper._sight.resample import resample
from bubblegames.dropper._sight.view import redact, reveals, view
from bubblegames.dropper._solver.rating import Rating, rate
from bubblegames.dropper._solver.search import Solution, Status, count_solutions, find_win, solve
from bubblegames.dropper._spec import spec
from bubblegames.dropper._state import ScoreLine, State, Tally, Tower
from bubblegames.dropper._view import LevelView, TowerView, View

__all__ = [
    "SENTENCES",
    "Action",
    "Avalanched",
    "Awarded",
    "Bag",
    "BagOpened",
    "Board",
    "Breached",
    "Burned",
    "Cell",
    "Charged",
    "ClockPaused",
    "ClockRan",
    "Config",
    "Drop",
    "DropQueued",
    "Dropped",
    "Event",
    "Fall",
    "Fell",
    "FloorRose",
    "Froze",
    "GameEnded",
    "Goal",
    "Ledger",
    "Level",
    "LevelView",
    "Loaded",
    "Mode",
    "Nudge",
    "Nudged",
    "Piece",
    "Popped",
    "Progress",
    "Rating",
    "Resolution",
    "ScoreLine",
    "Scored",
    "Setup",
    "SlagLanded",
    "SlagSent",
    "Solution",
    "State",
    "Status",
    "Swap",
    "Swapped",
    "Swept",
    "Tally",
    "TideRose",
    "Tower",
    "TowerSetup",
    "TowerView",
    "Trace",
    "TurnEnded",
    "View",
    "Win",
    "add_charges",
    "advance",
    "all_actions",
    "award",
    "bot",
    "check",
    "command",
    "count_solutions",
    "drop_slag",
    "encode",
    "end_turn",
    "find_win",
    "force_rise",
    "generate",
    "ledger",
    "legal_actions",
    "levels",
    "narrate",
    "new",
    "outcome",
    "parse",
    "rate",
    "recommended",
    "redact",
    "resample",
    "resolve",
    "reveals",
    "send_slag",
    "solve",
    "spec",
    "step",
    "svg",
    "text",
    "to_act",
    "trace",
    "validate",
    "view",
]

_open_old_pickles(__name__)
