"""What the generic tools know of this game."""

from bubblegames._core.contract import Spec
from bubblegames._core.values import formerly_in
from bubblegames.dropper._actions import Action
from bubblegames.dropper._bot import bot
from bubblegames.dropper._config import Config, player_count, real_time
from bubblegames.dropper._events import Event
from bubblegames.dropper._setup import Setup
from bubblegames.dropper._show.text import text
from bubblegames.dropper._state import State
from bubblegames.dropper._view import View

# No int of this game stands for a card, so the hook `names` keeps its default.
spec: Spec[Config, Setup, State, View, Action, Event] = Spec(
    name="dropper",
    rules=1,
    players=player_count,
    config=Config,
    setup=Setup,
    state=State,
    view=View,
    action=Action,
    event=Event,
    real_time=real_time,
    text=text,
    bot=bot,
)
formerly_in("bubblegames.dropper._text", text)
