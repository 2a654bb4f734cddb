"""Bots at a game: seating one, and telling it what its seat has seen since it last moved."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from bubblegames._core.chain import Chain
from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import AnyGame, Bot, Tick
from bubblegames._core.errors import expected, invalid
from bubblegames._core.skills import Skill, as_skill
from bubblegames._core.values import as_int, while_unchanged

AnyBot: TypeAlias = Bot[Any, Any, Any]
MAX_PACE_MS = 60 * 60 * 1000
# A tool often needs a view twice: the one that an update shows is the one that the next is told from.
view_of = while_unchanged(lambda state, game, viewer: game.view(state, viewer))


class Log(Chain[Sequence[Any]]):
    """The events of a game so far, step by step."""

    __slots__ = ()

    def events_since(self, length: int) -> tuple[Any, ...]:
        """The events that came after the log was that long."""
        return tuple(chain.from_iterable(self.since(length)))


class Seated(NamedTuple):
    """A bot, with its memory, and how long the log was when it last moved."""

    bot: AnyBot
    heard: int = 0

    def move(self, game: AnyGame, state: object, seat: int, log: Log, seed: int) -> tuple[Any, "Seated"]:
        """The bot's action, and whom to ask next time."""
        view, legal = game.view(state, seat), game.legal_actions(state, seat)
        action, bot = self.bot.act(view, legal, game.redact(log.events_since(self.heard), seat), seed=seed)
        if getattr(action, "player", seat) != seat or isinstance(action, Tick):
            raise invalid(f"bots[{seat}]", f"{action} is not this seat's to play")
        return action, Seated(bot, log.length)


def as_bot(path: str, given: object) -> AnyBot | Skill:
    """A skill, however it is spelled, or a bot. Raises `InvalidInput` for anything else."""
    if isinstance(given, str):
        return as_skill(given, path)
    if isinstance(given, type) or not hasattr(given, "act"):
        raise expected(path, 'a bot, such as bots.Random(), or a skill, such as "easy"', given)
    return given


def bot_for(game: AnyGame, config: object, path: str, given: object) -> AnyBot:
    """The bot that was given, or the game's own of that skill."""
    bot = as_bot(path, given)
    return game.spec.skilled_bot(config, bot) if isinstance(bot, str) else bot


def bots_for(
    game: AnyGame, config: object, path: str, given: object, seats: int, faults: Faults
) -> tuple[AnyBot, ...]:
    """One a seat, from a list of bots and skills or from one for all."""
    bots, is_list = [], isinstance(given, Sequence) and not isinstance(given, str)
    for seat, each in enumerate(for_each_seat(path, given, seats, faults) if is_list else [given]):
        with faults.within(""):
            bots.append(bot_for(game, config, f"{path}[{seat}]" if is_list else path, each))
    return tuple(bots if is_list else bots * seats)


def for_each_seat(path: str, given: Any, seats: int, faults: Faults) -> tuple[Any, ...]:
    """One a seat, from a list of them or from one for all."""
    each = tuple(given) if isinstance(given, Sequence) and not isinstance(given, str) else (given,) * seats
    if len(each) != seats:
        faults.add(path, f"expected one for each of the {seats} players, not {len(each)}")
    return each


def as_paces(pace_ms: int | Sequence[int], seats: int, faults: Faults, least: int = 1) -> tuple[int, ...]:
    paces = tuple(map(as_int, for_each_seat("pace_ms", pace_ms, seats, faults)))
    for seat, pace in enumerate(paces):
        faults.between(f"pace_ms[{seat}]", pace, least, MAX_PACE_MS)
    return paces
