"""The game's own bots."""

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Bot
from bubblegames._core.skills import Skill, as_skill
from bubblegames.fly._actions import Action
from bubblegames.fly._bot.hard import Hard
from bubblegames.fly._bot.normal import Easy, Normal
from bubblegames.fly._config import Config
from bubblegames.fly._events import Event
from bubblegames.fly._view import View

_BY_SKILL: dict[Skill, type[Normal]] = {"easy": Easy, "normal": Normal, "hard": Hard}


def bot(config: Config, /, skill: str = "normal") -> Bot[View, Action, Event]:
    """A frog that weighs each legal action by the cards' effects, so it plays custom decks too.

    `skill` is "easy", "normal" or "hard". None of them needs a memory, and only the easy one uses its seed.
    """
    require("config", config, Config)
    return _BY_SKILL[as_skill(skill)].of(config)
