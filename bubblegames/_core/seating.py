"""Keeping bots informed: each hears, once, the events since it last moved, as its seat may see them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bubblegames._core.contract import AnyGame, Bot, Tick
from bubblegames._core.errors import invalid
from bubblegames._core.faults import Faults
from bubblegames._core.skills import Skill, as_skill
from bubblegames._core.values import as_int
from bubblegames._core.words import shown

AnyBot = Bot[Any, Any, Any]
MAX_PACE_MS = 60 * 60 * 1000


class Log:
    """The events of a game so far, step by step. It never changes, and longer logs share it."""

    __slots__ = ("events", "length", "previous")

    def __init__(self, previous: "Log | None" = None, events: Sequence[Any] = ()) -> None:
        self.previous, self.events = previous, events
        self.length: int = 0 if previous is None else previous.length + 1

    def since(self, length: int) -> tuple[Any, ...]:
        """The events that came after the log was that long."""
        steps, log = [], self
        while log.previous is not None and log.length > length:
            steps.append(log.events)
            log = log.previous
        return tuple([event for events in reversed(steps) for event in events])


class Seated(NamedTuple):
    """A bot, with its memory, and how long the log was when it last moved."""

    bot: AnyBot
    heard: int = 0

    def move(self, game: AnyGame, state: object, seat: int, log: Log, seed: int) -> tuple[Any, "Seated"]:
        """The bot's action, and whom to ask next time."""
        view, legal = game.view(state, seat), game.legal_actions(state, seat)
        action, bot = self.bot.act(view, legal, game.redact(log.since(self.heard), seat), seed=seed)
        if getattr(action, "player", seat) != seat or isinstance(action, Tick):
            raise invalid(f"bots[{seat}]", f"{action} is not this seat's to play")
        return action, Seated(bot, log.length)


def as_bot(path: str, given: object) -> AnyBot | Skill:
    """A skill, however it is spelled, or a bot. Raises `InvalidInput` for anything else."""
    if isinstance(given, str):
        return as_skill(given, path)
    if isinstance(given, type) or not hasattr(given, "act"):
        raise invalid(
            path, f'expected a bot, such as bots.Random(), or a skill, such as "easy", not {shown(given)}'
        )
    return given


def for_each_seat(path: str, given: Any, seats: int, faults: Faults) -> tuple[Any, ...]:
    """One a seat, from a list of them or from one for all."""
    each = tuple(given) if isinstance(given, Sequence) and not isinstance(given, str) else (given,) * seats
    if len(each) != seats:
        faults.add(path, f"expected one for each of the {seats} players, not {len(each)}")
    return each


def as_paces(pace_ms: int | Sequence[int], seats: int, faults: Faults) -> tuple[int, ...]:
    paces = tuple(map(as_int, for_each_seat("pace_ms", pace_ms, seats, faults)))
    for seat, pace in enumerate(paces):
        faults.between(f"pace_ms[{seat}]", pace, 1, MAX_PACE_MS)
    return paces
