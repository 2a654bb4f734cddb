"""Bots for any game. They get a view and never a state, so they cannot cheat."""

import math
from collections.abc import Sequence
from typing import Any, Generic, Self

import attrs

from bubblegames._core.contract import ActionT, AnyGame, ConfigT, EventT, Game, Outcome, Tick, ViewT
from bubblegames._core.dice import Dice, by_kind
from bubblegames._core.errors import invalid
from bubblegames._core.faults import Faults, require
from bubblegames._core.handles import Handle
from bubblegames._core.skills import Random
from bubblegames._core.values import frozen

__all__ = ["Random", "Search"]

_EXPLORATION = 0.35
_ROLLOUT_STEPS = 2_000
# The time that the search imagines between two actions of a real-time game.
_THINKING = Tick(250)


@frozen(init=False)
class Search(Generic[ViewT, ActionT, EventT]):
    """Information-set Monte Carlo tree search.

    Each of its `iterations` resamples the view, follows the tree while it knows the way, plays on at random
    to the end and credits the result to the actions that it took. It has no memory beyond the view.
    """

    _handle: Handle
    config: object = attrs.field(repr=False)
    iterations: int

    def __init__(
        self, game: Game[ConfigT, Any, Any, ViewT, ActionT, EventT], config: ConfigT, *, iterations: int = 200
    ) -> None:
        handle, faults = Handle(game), Faults()
        require("config", config, game.spec.config)
        faults.between("iterations", iterations, 1, 10_000_000)
        faults.raise_any()
        self.__attrs_init__(handle, config, iterations)

    def act(
        self, view: ViewT, legal: Sequence[ActionT], events: Sequence[EventT], /, *, seed: int
    ) -> tuple[ActionT, Self]:
        """The one of `legal` that the search trusts most, and the same bot."""
        if not legal:
            raise invalid("legal", "there is nothing to choose from")
        if len(legal) == 1:
            return legal[0], self
        tree = _Tree(self._handle.game, self.config, Dice(seed, "search"))
        for _ in range(self.iterations):
            tree.explore(view, legal)
        return tree.best(legal), self


class _Node:
    """A choice that one player made: a kind of action, or one action of that kind."""

    __slots__ = ("children", "margin", "offers", "visits", "wins")

    def __init__(self) -> None:
        self.children: dict[object, _Node] = {}
        self.visits = self.offers = self.wins = 0
        self.margin = 0.0


class _Tree:
    def __init__(self, game: AnyGame, config: object, dice: Dice) -> None:
        self._game, self._config, self._dice = game, config, dice
        self._real_time = game.spec.real_time(config)
        self._root = _Node()
        self._lowest, self._highest = math.inf, -math.inf

    def explore(self, view: object, legal: Sequence[Any]) -> None:
        game, node = self._game, self._root
        state = game.resample(self._config, view, seed=self._dice.seed())
        path: list[tuple[int, _Node]] = []
        while True:
            # The kind comes first, so that what is learnt of one pick among a hundred counts for the rest.
            player, kinds = legal[0].player, by_kind(legal)
            (_, kind), kind_node = self._select(node, [(player, kind) for kind in kinds])
            action, node = self._select(kind_node, kinds[kind])
            path += [(player, kind_node), (player, node)]
            state = self._step(state, action)
            if not node.visits or not (players := game.to_act(state)):
                break
            legal = game.legal_actions(state, self._dice.pick(players))
        self._credit(path, self._rollout(state))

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
            option = self._dice.pick(untried)
            known[option] = _Node()
            known[option].offers = 1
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

    def _step(self, state: object, action: object) -> object:
        state = self._game.step(state, action).state
        if self._real_time and self._game.to_act(state):
            state = self._game.step(state, _THINKING).state
        return state

    def _rollout(self, state: object) -> Outcome | None:
        game, pick = self._game, self._dice.pick
        for _ in range(_ROLLOUT_STEPS):
            if not (players := game.to_act(state)):
                break
            state = self._step(state, pick(game.legal_actions(state, pick(players))))
        return game.outcome(state)

    def _credit(self, path: list[tuple[int, _Node]], outcome: Outcome | None) -> None:
        for player, node in path:
            margin = _margin(outcome.scores, player) if outcome else 0.0
            self._lowest, self._highest = min(self._lowest, margin), max(self._highest, margin)
            node.visits += 1
            node.wins += outcome is not None and player in outcome.winners
            node.margin += margin


def _margin(scores: tuple[int, ...], player: int) -> float:
    """The player's score less half of the others' mean, so that a shared score still counts."""
    return scores[player] - (sum(scores) - scores[player]) / max(len(scores) - 1, 1) / 2
