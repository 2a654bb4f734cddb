"""Bots for any game. They get a view and never a state, so they cannot cheat."""

import copy
import math
import statistics
from collections.abc import Sequence
from typing import Any, Final, Generic, Self

import attrs

from bubblegames._core.checks.faults import require, require_between
from bubblegames._core.contract import ActionT, AnyGame, Bot, ConfigT, EventT, Game, Outcome, Tick, ViewT
from bubblegames._core.errors import expected
from bubblegames._core.handles import Handle
from bubblegames._core.rng import Stream, by_kind
from bubblegames._core.seating import AnyBot, Log, Seated, bot_for
from bubblegames._core.skills import Random

__all__ = ["Random", "Search"]
_EXPLORATION: Final = 0.35
_PLAYOUT_STEPS: Final = 2_000
# The time that the search imagines between two actions of a real-time game.
_THINKING: Final = Tick(250)
_PLAYOUTS_A_RIVAL: Final = 8
_STANDARD_ERRORS: Final = 2


@attrs.frozen(init=False)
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
        if not isinstance(legal, Sequence) or not legal:
            raise expected("legal", "a list of one or more actions", legal)
        game, rng = self._handle.game, Stream(seed, "search")
        if self.playout is not None and self._adviser is not None:
            advice, adviser = self._adviser.act(view, legal, events, seed=rng.seed())
            after = copy.copy(self)
            object.__setattr__(after, "_adviser", adviser)
            race = _Race(game, self.config, self.playout, rng)
            return race.best(view, legal, advice, self.iterations), after
        if len(legal) == 1:
            return legal[0], self
        tree = _Tree(game, self.config, rng)
        for _ in range(self.iterations):
            tree.explore(view, legal)
        return tree.best(legal), self


@attrs.define(eq=False)
class _Node:
    """A choice that one player made: a kind of action, or one action of that kind."""

    children: "dict[object, _Node]" = attrs.Factory(dict)
    offers: int = 1
    visits: int = 0
    wins: int = 0
    margin: float = 0.0


class _Tree:
    """Information-set Monte Carlo tree search, with random playouts."""

    def __init__(self, game: AnyGame, config: object, rng: Stream) -> None:
        self._game, self._config, self._rng = game, config, rng
        self._real_time = game.spec.real_time(config)
        self._root = _Node()
        self._lowest, self._highest = math.inf, -math.inf

    def explore(self, view: object, legal: Sequence[Any]) -> None:
        game, node = self._game, self._root
        state = game.resample(self._config, view, seed=self._rng.seed())
        path: list[tuple[int, _Node]] = []
        while True:
            # The kind comes first, so that what is learnt of one pick among a hundred counts for the rest.
            player, kinds = legal[0].player, by_kind(legal)
            (_, kind), kind_node = self._select(node, [(player, kind) for kind in kinds])
            action, node = self._select(kind_node, kinds[kind])
            path += [(player, kind_node), (player, node)]
            state, _ = _step(game, self._real_time, state, action)
            if not node.visits or not (players := game.to_act(state)):
                break
            legal = game.legal_actions(state, self._rng.pick(players))
        self._credit(path, self._played_out(state))

    def best(self, legal: Sequence[ActionT]) -> ActionT:
        def trust(node: _Node) -> tuple[int, float]:
            return node.visits, self._value(node)

        tried = max(self._root.children.values(), key=trust).children
        return max((action for action in legal if action in tried), key=lambda action: trust(tried[action]))

    def _select(self, parent: _Node, options: Sequence[Any]) -> tuple[Any, _Node]:
        known = parent.children
        untried = []
        for option in options:
            if option in known:
                known[option].offers += 1
            else:
                untried.append(option)
        if untried:
            option = self._rng.pick(untried)
            known[option] = _Node()
        else:
            option = max(options, key=lambda option: self._upper_bound(known[option]))
        return option, known[option]

    def _upper_bound(self, node: _Node) -> float:
        return self._value(node) + _EXPLORATION * math.sqrt(math.log(node.offers) / node.visits)

    def _value(self, node: _Node) -> float:
        """Half for winning and half for the score, which still guides where random play never wins."""
        spread = self._highest - self._lowest
        score = (node.margin / node.visits - self._lowest) / spread if spread > 0 else 0.0
        return (node.wins / node.visits + score) / 2

    def _played_out(self, state: object) -> Outcome | None:
        game, pick = self._game, self._rng.pick
        for _ in range(_PLAYOUT_STEPS):
            if not (players := game.to_act(state)):
                break
            state, _ = _step(game, self._real_time, state, pick(game.legal_actions(state, pick(players))))
        return game.outcome(state)

    def _credit(self, path: list[tuple[int, _Node]], outcome: Outcome | None) -> None:
        for player, node in path:
            margin = _margin(outcome.scores, player) if outcome else 0.0
            self._lowest, self._highest = min(self._lowest, margin), max(self._highest, margin)
            node.visits += 1
            node.wins += outcome is not None and player in outcome.winners
            node.margin += margin


class _Race:
    """Tries rivals to a bot's move in the same worlds, with the same luck, so that only the move differs."""

    def __init__(self, game: AnyGame, config: object, bot: AnyBot, rng: Stream) -> None:
        self._game, self._config, self._bot, self._rng = game, config, bot, rng
        self._real_time = game.spec.real_time(config)

    def best(self, view: object, legal: Sequence[ActionT], advice: ActionT, playouts: int) -> ActionT:
        """Half of the playouts pick the best rival. The rest test it afresh, since picking flatters it."""
        others, rivals = [action for action in legal if action != advice], list[ActionT]()
        while others and len(rivals) < max(playouts // _PLAYOUTS_A_RIVAL, 1):
            rivals.append(self._rng.pick_by_kind(others))
            others.remove(rivals[-1])
        results: dict[ActionT, list[tuple[int, float]]] = {rival: [] for rival in rivals}
        budget = playouts // 2
        while len(rivals) > 1 and budget >= len(rivals):
            world, budget = self._rng.seed(), budget - len(rivals)
            for rival in rivals:
                results[rival].append(self._played_out(view, world, rival))
            rivals.sort(
                key=lambda rival: [sum(part) for part in zip(*results[rival], strict=True)], reverse=True
            )
            del rivals[(len(rivals) + 1) // 2 :]
        if not rivals:
            return advice
        wins, margins = list[int](), list[float]()
        for _ in range((playouts - playouts // 2 + budget) // 2):
            world = self._rng.seed()
            theirs, own = self._played_out(view, world, rivals[0]), self._played_out(view, world, advice)
            wins.append(theirs[0] - own[0])
            margins.append(theirs[1] - own[1])
            if sum(wins) < 0:
                return advice
        return rivals[0] if _is_clear_gain(wins) or _is_clear_gain(margins) else advice

    def _played_out(self, view: object, world: int, action: Any) -> tuple[int, float]:
        """Whether the action wins in that world, and by what margin."""
        game, rng, player = self._game, Stream(world, "playout"), action.player
        state, log = game.resample(self._config, view, seed=world), Log()
        seated = [Seated(self._bot)] * game.spec.players(self._config)
        for _ in range(_PLAYOUT_STEPS):
            state, events = _step(game, self._real_time, state, action)
            if not (players := game.to_act(state)):
                break
            log, seat = Log(log, events), rng.pick(players)
            action, seated[seat] = seated[seat].move(game, state, seat, log, rng.seed())
        outcome = game.outcome(state)
        return (player in outcome.winners, _margin(outcome.scores, player)) if outcome else (0, 0.0)


def _is_clear_gain(gains: Sequence[float]) -> bool:
    if len(gains) < 3:
        return False
    return statistics.fmean(gains) > _STANDARD_ERRORS * statistics.stdev(gains) / math.sqrt(len(gains))


def _step(game: AnyGame, real_time: bool, state: object, action: object) -> tuple[Any, Any]:
    state, events = game.step(state, action)
    if real_time and game.to_act(state):
        state, later = game.step(state, _THINKING)
        events += later
    return state, events


def _margin(scores: tuple[int, ...], player: int) -> float:
    """The player's score less half of the others' mean, so that a shared score still counts."""
    return scores[player] - (sum(scores) - scores[player]) / max(len(scores) - 1, 1) / 2
