"""Ways of playing a game at random that, between them, reach its rare places."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, Literal, TypeVar

from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.errors import invalid
from bubblegames._core.limits import DAY_MS
from bubblegames._core.rng import Stream, by_kind
from bubblegames._core.seating import Log, Seated
from bubblegames.record import AnyRecord

T = TypeVar("T")
# "uniform" takes any legal action. "by_kind" makes a rare kind of action as likely as a common one.
# "bot" mostly follows the game's own bot, which gets further than chance does. "habit" favours some players
# and kinds of action and all but shuns the rest, which is how piles run out and clocks run down.
Style = Literal["by_kind", "bot", "uniform", "habit"]
STYLES: tuple[Style, ...] = ("by_kind", "bot", "uniform")

# Play that is still going after this many inputs counts as stuck.
ENDLESS = 200_000
_BOT_LAPSES = 0.1
_LIKINGS = (1.0, 0.002)


def random_ms(rng: Stream) -> int:
    """Mostly a frame or a moment's thought, often a round number, and now and then up to a day."""
    if rng.chance(0.005):
        return rng.pick((60_000, 300_000, DAY_MS))
    return rng.pick((0, 1, 16, 500, 1000, 5000)) if rng.chance(0.5) else rng.below(rng.pick((100, 3000)))


def played_on(record: AnyRecord, seed: int, style: Style, count: int) -> AnyRecord:
    """The record with so many more inputs, or to the end of the game."""
    walker = Walker(record.game, record.config, seed, style)
    while count > 0 and not record.result:
        record, count = record.play(walker.choose(record.state)), count - 1
        walker.hear(record.events)
    return record


def _distinct(actions: Iterable[T]) -> list[T]:
    return list({id(action): action for action in actions}.values())


class Walker:
    """Chooses each next input of one game."""

    def __init__(self, game: AnyGame, config: object, seed: int, style: Style) -> None:
        self._game, self.style, self._rng = game, style, Stream(seed, "walk")
        self._tick_rate = 0.2 if game.spec.real_time(config) else 0.02
        bot = game.spec.bot(config) if style == "bot" and game.spec.bot else None
        self._bots = [Seated(bot)] * game.spec.players(config) if bot else []
        self._log = Log()
        self._likings: dict[object, float] = {}
        if style == "habit":
            self._tick_rate *= self._rng.pick((0.02, 0.02, 1, 3))

    def choose(self, state: object) -> Any:
        return self.choices(state, 1)[0]

    def choices(self, state: object, count: int) -> list[Any]:
        """Up to so many different inputs, of one player or of the clock."""
        game, rng = self._game, self._rng
        if rng.chance(self._tick_rate):
            return [Tick(random_ms(rng))]
        players = game.to_act(state)
        player = self._favourite(players) if self.style == "habit" else rng.pick(players)
        legal = game.legal_actions(state, player)
        if self._bots and not rng.chance(_BOT_LAPSES):
            return [self._ask_bot(state, player, legal)]
        if self.style == "uniform":
            takes_all = 1 < count >= len(legal)
            return list(legal) if takes_all else _distinct(rng.pick(legal) for _ in range(count))
        kinds = by_kind(legal)
        choose_kind = self._favourite if self.style == "habit" else rng.pick
        return _distinct(rng.pick(kinds[choose_kind(list(kinds))]) for _ in range(count))

    def _ask_bot(self, state: object, player: int, legal: Sequence[Any]) -> Any:
        seated, seed = self._bots[player], self._rng.seed()
        action, self._bots[player] = seated.move(self._game, state, player, self._log, seed)
        if action not in legal:
            raise invalid("spec.bot", f"the game's bot chose {action}, which is not a legal action")
        return action

    def _favourite(self, options: Sequence[T]) -> T:
        for option in options:
            if option not in self._likings:
                self._likings[option] = self._rng.pick(_LIKINGS)
        bounds = list(accumulate([self._likings[option] for option in options]))
        return options[bisect_left(bounds, self._rng.fraction() * bounds[-1])]

    def hear(self, events: tuple[object, ...]) -> None:
        if self._bots:
            self._log = Log(self._log, events)
