"""What the generic tools need to know about this game."""

from collections.abc import Iterable

from bubblegames._core.contract import Spec
from bubblegames._core.values import as_int
from bubblegames.fly._actions import Action
from bubblegames.fly._bot import bot
from bubblegames.fly._config import Config, recommended
from bubblegames.fly._events import Event
from bubblegames.fly._rules.outcome import ending
from bubblegames.fly._setup import Setup
from bubblegames.fly._show.mentions import mentions
from bubblegames.fly._show.numbers import all_actions, encode
from bubblegames.fly._show.picture import svg
from bubblegames.fly._show.text import text
from bubblegames.fly._show.words import SEAT_WORD, command, narrate
from bubblegames.fly._sight.advance import reveals
from bubblegames.fly._state import State
from bubblegames.fly._view import View


def _sides(config: Config) -> tuple[tuple[int, ...], ...]:
    return (tuple(range(config.players)),)


def _scores(view: View) -> tuple[int, ...]:
    return (view.pondsters_defeated,) * len(view.frogs)


def _names(state: State, player: int | None, field: str) -> Iterable[tuple[str, int]]:
    items = state.config.deck.items
    if field in ("item", "shop"):
        return [(item.name, card) for card, item in enumerate(items)]
    if field == "slot":
        seat = as_int(player)
        frog = seat if type(seat) is int and 0 <= seat < len(state._slots) else state.current
        return [(items[item.card].name, slot) for slot, item in enumerate(state._slots[frog]) if item]
    if field == "place":
        return [(items[stock.card].name, place) for place, stock in enumerate(state._shop) if stock]
    return ()


spec: Spec[Config, Setup, State, View, Action, Event] = Spec(
    name="fly",
    rules=1,
    config=Config,
    setup=Setup,
    state=State,
    view=View,
    action=Action,
    event=Event,
    seat_word=SEAT_WORD,
    reasons=("pondsters_defeated", "timer_ran_out"),
    names=_names,
    text=text,
    bot=bot,
    svg=svg,
    recommended=recommended,
    skilled_bot=bot,
    sides=_sides,
    scores=_scores,
    reveals=reveals,
    narrate=narrate,
    command=command,
    ending=ending,
    mentions=mentions,
    all_actions=all_actions,
    encode=encode,
)
