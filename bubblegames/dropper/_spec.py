"""What the generic tools know of this game."""

from bubblegames._core.contract import Spec
from bubblegames.dropper._actions import Action
from bubblegames.dropper._bot import bot
from bubblegames.dropper._config import Config, real_time, recommended
from bubblegames.dropper._events import Event
from bubblegames.dropper._rules.outcome import cannot_win, ending
from bubblegames.dropper._rules.step import due_ms
from bubblegames.dropper._setup import Setup
from bubblegames.dropper._show.numbers import all_actions, encode
from bubblegames.dropper._show.picture import svg
from bubblegames.dropper._show.text import text
from bubblegames.dropper._show.words import command, narrate
from bubblegames.dropper._sight.view import reveals
from bubblegames.dropper._state import State
from bubblegames.dropper._view import View


def _for_points(config: Config) -> bool:
    return config.players == 1 and config.level is None


def _scores(view: View) -> tuple[int, ...]:
    return view.scores


# Each seat plays for itself and no int stands for a card, so `sides` and `names` keep their defaults.
spec: Spec[Config, Setup, State, View, Action, Event] = Spec(
    name="dropper",
    rules=1,
    config=Config,
    setup=Setup,
    state=State,
    view=View,
    action=Action,
    event=Event,
    reasons=("goal_met", "out_of_turns", "breach", "last_standing", "all_breached"),
    for_points=_for_points,
    real_time=real_time,
    text=text,
    bot=bot,
    svg=svg,
    recommended=recommended,
    skilled_bot=bot,
    scores=_scores,
    due_ms=due_ms,
    reveals=reveals,
    narrate=narrate,
    command=command,
    ending=ending,
    cannot_win=cannot_win,
    all_actions=all_actions,
    encode=encode,
)
