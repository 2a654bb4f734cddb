"""The game's own bots."""

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Bot
from bubblegames._core.skills import Skill, as_skill
from bubblegames.dropper._actions import Action
from bubblegames.dropper._bot.easy import Easy
from bubblegames.dropper._bot.hard import Hard
from bubblegames.dropper._bot.normal import _Pilot
from bubblegames.dropper._config import Config
from bubblegames.dropper._events import Event
from bubblegames.dropper._view import View

__all__ = ["_Pilot", "bot"]


def bot(config: Config, /, *, skill: str = "normal") -> Bot[View, Action, Event]:
    """A player of the skill `"easy"`, `"normal"` or `"hard"`. It sees only the view."""
    require("config", config, Config)
    bots: dict[Skill, Bot[View, Action, Event]] = {
        "easy": Easy(),
        "normal": _Pilot(config.level),
        "hard": Hard(config),
    }
    return bots[as_skill(skill)]
