"""Ways of playing a game at random that, between them, reach its rare places."""

from typing import Any, Literal, get_args

from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.dice import Dice
from bubblegames._core.errors import invalid
from bubblegames._core.limits import DAY_MS

# "uniform" takes any legal action. "by_kind" makes a rare kind of action as likely as a common one.
# "bot" mostly follows the game's own bot, which gets further than chance does.
Style = Literal["by_kind", "bot", "uniform"]
STYLES: tuple[Style, ...] = get_args(Style)

# Play that is still going after this many inputs counts as stuck.
ENDLESS = 200_000
_BOT_LAPSES = 0.1


def random_ms(dice: Dice) -> int:
    """Mostly a frame or a moment's thought, often a round number, and now and then up to a day."""
    if dice.chance(0.005):
        return dice.pick((60_000, 300_000, DAY_MS))
    return dice.pick((0, 1, 16, 500, 1000, 5000)) if dice.chance(0.5) else dice.below(dice.pick((100, 3000)))


class Walker:
    """Chooses each next input of one game."""

    def __init__(self, game: AnyGame, config: object, seed: int, style: Style) -> None:
        self._game, self._style, self._dice = game, style, Dice(seed, "walk")
        self._tick_rate = 0.2 if game.spec.real_time(config) else 0.02
        bot = game.spec.bot(config) if style == "bot" and game.spec.bot else None
        self._bots = [bot] * game.spec.players(config) if bot else []
        self._events: list[object] = []
        self._heard = [0] * len(self._bots)

    def choose(self, state: object) -> Any:
        game, dice = self._game, self._dice
        if dice.chance(self._tick_rate):
            return Tick(random_ms(dice))
        player = dice.pick(game.to_act(state))
        legal = game.legal_actions(state, player)
        if self._bots and not dice.chance(_BOT_LAPSES):
            news = game.redact(tuple(self._events[self._heard[player] :]), player)
            self._heard[player] = len(self._events)
            bot = self._bots[player]
            action, self._bots[player] = bot.act(game.view(state, player), legal, news, seed=dice.seed())
            if action not in legal:
                raise invalid("spec.bot", f"the game's bot chose {action}, which is not a legal action")
            return action
        return dice.pick(legal) if self._style == "uniform" else dice.pick_by_kind(legal)

    def hear(self, events: tuple[object, ...]) -> None:
        if self._bots:
            self._events += events
