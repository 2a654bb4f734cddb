"""The game's own bots."""

from collections.abc import Callable, Mapping

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Bot
from bubblegames._core.skills import Skill, as_skill
from bubblegames.fly._actions import Action
from bubblegames.fly._bot.easy import easy
from bubblegames.fly._bot.hard import hard
from bubblegames.fly._bot.normal import _Frog, normal
from bubblegames.fly._config import Config
from bubblegames.fly._events import Event
from bubblegames.fly._view import View

__all__ = ["_Frog", "bot"]

_BY_SKILL: Mapping[Skill, Callable[[Config], Bot[View, Action, Event]]] = {
    "easy": easy,
    "normal": normal,
    "hard": hard,
}


def bot(config: Config, /, *, skill: str = "normal") -> Bot[View, Action, Event]:
    """A frog that weighs each legal action by the cards' effects, so it plays custom decks too.

    `skill` is "easy", "normal" or "hard". None of them needs a memory, and only the easy one uses its seed.
    """
    require("config", config, Config)
    return _BY_SKILL[as_skill(skill)](config)
