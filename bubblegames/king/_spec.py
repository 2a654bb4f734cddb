"""What the generic tools need to know about this game."""

from bubblegames._core.contract import Spec
from bubblegames.king._actions import Action
from bubblegames.king._bot import bot
from bubblegames.king._config import Config, recommended
from bubblegames.king._events import Event
from bubblegames.king._rules.outcome import ending
from bubblegames.king._setup import Setup
from bubblegames.king._show.mentions import mentions
from bubblegames.king._show.notes import notes
from bubblegames.king._show.numbers import all_actions, encode
from bubblegames.king._show.picture import svg
from bubblegames.king._show.text import text
from bubblegames.king._show.words import command, narrate
from bubblegames.king._sight.view import reveals, scores
from bubblegames.king._state import MAKING, State
from bubblegames.king._table import Reason
from bubblegames.king._view import View


def names(state: State, player: int | None, field: str) -> list[tuple[str, int]]:
    """Each card that the field could stand for, with its number. Cards on the spots come before held ones."""
    if field in ("order", "take", "id"):
        return [(order.name, order.id) for order in state.config._plan.order_cards]
    if field in ("spot", "spots"):
        lying = [(card, spot) for spot, card in enumerate(state._stock) if card]
        return lying + [(held.card, held.spot) for hands in state._hands for held in hands if held]
    if field == "hand":
        seats = [hands for seat, hands in enumerate(state._hands) if player in (seat, None)]
        return [(held.card, hand) for hands in seats for hand, held in enumerate(hands) if held]
    return []


def _for_points(config: Config) -> bool:
    return config.players == 1


def _real_time(_config: Config) -> bool:
    return True


def _sides(config: Config) -> tuple[tuple[int, ...], ...]:
    return config._plan.staff


def _due_ms(state: State) -> int | None:
    return state.time_left_ms if state.phase is MAKING else None


spec: Spec[Config, Setup, State, View, Action, Event] = Spec(
    name="king",
    rules=1,
    config=Config,
    setup=Setup,
    state=State,
    view=View,
    action=Action,
    event=Event,
    reasons=tuple(map(str, Reason)),
    for_points=_for_points,
    real_time=_real_time,
    names=names,
    text=text,
    bot=bot,
    svg=svg,
    recommended=recommended,
    skilled_bot=bot,
    sides=_sides,
    scores=scores,
    due_ms=_due_ms,
    reveals=reveals,
    narrate=narrate,
    command=command,
    ending=ending,
    notes=notes,
    mentions=mentions,
    all_actions=all_actions,
    encode=encode,
)
