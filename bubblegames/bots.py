"""Bots for any game. They get a view and never a state, so they cannot cheat."""

import copy
from collections.abc import Sequence
from typing import Any, Generic, Self

import attrs
from attrs import frozen

from bubblegames._core.checks.faults import require, require_between
from bubblegames._core.contract import ActionT, Bot, ConfigT, EventT, Game, ViewT
from bubblegames._core.errors import invalid
from bubblegames._core.handles import Handle
from bubblegames._core.rng import Stream
from bubblegames._core.seating import bot_for
from bubblegames._core.skills import Random
from bubblegames._search import Race, Tree

__all__ = ["Random", "Search"]


@frozen(init=False)
class Search(Generic[ViewT, ActionT, EventT]):
    """Looks ahead in `iterations` worlds that fit the view, playing each to its end.

    By default it is information-set Monte Carlo tree search, plays out at random and has no memory beyond
    the view. Given a bot as `playout`, it plays out with that bot in every seat, and makes that bot's own
    move unless another does clearly better in the same worlds.
    """

    _handle: Handle
    config: object = attrs.field(repr=False)
    iterations: int
    playout: Bot[ViewT, ActionT, EventT] | None = attrs.field(default=None, kw_only=True)
    # The playout bot as it is after following this game, with its memory.
    _adviser: Bot[ViewT, ActionT, EventT] | None = attrs.field(default=None, kw_only=True, repr=False)

    def __init__(
        self,
        game: Game[ConfigT, Any, Any, ViewT, ActionT, EventT],
        config: ConfigT,
        *,
        iterations: int = 200,
        playout: Bot[ViewT, ActionT, EventT] | str | None = None,
    ) -> None:
        handle = Handle(game)
        require("config", config, game.spec.config)
        iterations = require_between("iterations", iterations, 1, 10_000_000)
        bot = None if playout is None else bot_for(game, config, "playout", playout)
        self.__attrs_init__(handle, config, iterations, playout=bot, adviser=bot)

    def act(
        self, view: ViewT, legal: Sequence[ActionT], events: Sequence[EventT], /, *, seed: int
    ) -> tuple[ActionT, Self]:
        """The one of `legal` that the search trusts most, and the bot to ask next."""
        if not legal:
            raise invalid("legal", "there is nothing to choose from")
        game, dice = self._handle.game, Stream(seed, "search")
        if self.playout is not None and self._adviser is not None:
            advice, adviser = self._adviser.act(view, legal, events, seed=dice.seed())
            after = copy.copy(self)
            object.__setattr__(after, "_adviser", adviser)
            return Race(game, self.config, self.playout, dice).best(
                view, legal, advice, self.iterations
            ), after
        if len(legal) == 1:
            return legal[0], self
        tree = Tree(game, self.config, dice)
        for _ in range(self.iterations):
            tree.explore(view, legal)
        return tree.best(legal), self
