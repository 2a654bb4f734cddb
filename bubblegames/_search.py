"""The two ways in which `bots.Search` looks ahead: a tree with random playouts, and a race with a bot's."""

import math
import statistics
from collections.abc import Sequence
from typing import Any, Final

from bubblegames._core.contract import ActionT, AnyGame, Outcome, Step, Tick
from bubblegames._core.rng import Stream, by_kind
from bubblegames._core.seating import AnyBot, Log, Seated

_EXPLORATION: Final = 0.35
_ROLLOUT_STEPS: Final = 2_000
# The time that the search imagines between two actions of a real-time game.
_THINKING: Final = Tick(250)
_PLAYOUTS_A_RIVAL: Final = 8
_STANDARD_ERRORS: Final = 2


class _Node:
    """A choice that one player made: a kind of action, or one action of that kind."""

    __slots__ = ("children", "margin", "offers", "visits", "wins")

    def __init__(self) -> None:
        self.children: dict[object, _Node] = {}
        self.visits = self.offers = self.wins = 0
        self.margin = 0.0


class Tree:
    def __init__(self, game: AnyGame, config: object, dice: Stream) -> None:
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
            state = _step(game, self._real_time, state, action).state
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

    def _rollout(self, state: object) -> Outcome | None:
        game, pick = self._game, self._dice.pick
        for _ in range(_ROLLOUT_STEPS):
            if not (players := game.to_act(state)):
                break
            state = _step(game, self._real_time, state, pick(game.legal_actions(state, pick(players)))).state
        return game.outcome(state)

    def _credit(self, path: list[tuple[int, _Node]], outcome: Outcome | None) -> None:
        for player, node in path:
            margin = _margin(outcome.scores, player) if outcome else 0.0
            self._lowest, self._highest = min(self._lowest, margin), max(self._highest, margin)
            node.visits += 1
            node.wins += outcome is not None and player in outcome.winners
            node.margin += margin


class Race:
    """Tries rivals to a bot's move in the same worlds, with the same luck, so that only the move differs."""

    def __init__(self, game: AnyGame, config: object, bot: AnyBot, dice: Stream) -> None:
        self._game, self._config, self._bot, self._dice = game, config, bot, dice
        self._real_time = game.spec.real_time(config)

    def best(self, view: object, legal: Sequence[ActionT], advice: ActionT, playouts: int) -> ActionT:
        """Half of the playouts pick the best rival. The rest test it afresh, since picking flatters it."""
        others, rivals = [action for action in legal if action != advice], list[ActionT]()
        while others and len(rivals) < max(playouts // _PLAYOUTS_A_RIVAL, 1):
            rivals.append(self._dice.pick_by_kind(others))
            others.remove(rivals[-1])
        results: dict[ActionT, list[tuple[int, float]]] = {rival: [] for rival in rivals}
        budget = playouts // 2
        while len(rivals) > 1 and budget >= len(rivals):
            world, budget = self._dice.seed(), budget - len(rivals)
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
            world = self._dice.seed()
            theirs, own = self._played_out(view, world, rivals[0]), self._played_out(view, world, advice)
            wins.append(theirs[0] - own[0])
            margins.append(theirs[1] - own[1])
            if sum(wins) < 0:
                return advice
        return rivals[0] if _is_clear_gain(wins) or _is_clear_gain(margins) else advice

    def _played_out(self, view: object, world: int, action: Any) -> tuple[int, float]:
        """Whether the action wins in that world, and by what margin."""
        game, dice, player = self._game, Stream(world, "playout"), action.player
        state, log = game.resample(self._config, view, seed=world), Log()
        seated = [Seated(self._bot)] * game.spec.players(self._config)
        for _ in range(_ROLLOUT_STEPS):
            state, events = _step(game, self._real_time, state, action)
            if not (players := game.to_act(state)):
                break
            log, seat = Log(log, events), dice.pick(players)
            action, seated[seat] = seated[seat].move(game, state, seat, log, dice.seed())
        outcome = game.outcome(state)
        return (player in outcome.winners, _margin(outcome.scores, player)) if outcome else (0, 0.0)


def _is_clear_gain(gains: Sequence[float]) -> bool:
    if len(gains) < 3:
        return False
    return statistics.fmean(gains) > _STANDARD_ERRORS * statistics.stdev(gains) / math.sqrt(len(gains))


def _step(game: AnyGame, real_time: bool, state: object, action: object) -> Step[Any, Any]:
    step = game.step(state, action)
    if real_time and game.to_act(step.state):
        state, events = game.step(step.state, _THINKING)
        return Step(state, step.events + events)
    return step


def _margin(scores: tuple[int, ...], player: int) -> float:
    """The player's score less half of the others' mean, so that a shared score still counts."""
    return scores[player] - (sum(scores) - scores[player]) / max(len(scores) - 1, 1) / 2
