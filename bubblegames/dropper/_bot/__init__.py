"""The game's own bots. The normal and the hard one each choose a planner to suit the game."""

from collections.abc import Sequence
from typing import Final, Self

from attrs import frozen

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Bot
from bubblegames._core.errors import invalid
from bubblegames._core.rng import Stream
from bubblegames._core.skills import as_skill
from bubblegames.dropper._actions import Action, Drop, Swap
from bubblegames.dropper._bot.planners import Outlasting, Outscoring, Racing, Tidying, Trapping
from bubblegames.dropper._config import Config
from bubblegames.dropper._events import Event
from bubblegames.dropper._grid import FILLED, grid_of
from bubblegames.dropper._pieces import KINDS
from bubblegames.dropper._reservoir import CANNON
from bubblegames.dropper._rules.pressure import is_breached
from bubblegames.dropper._rules.waves import settle
from bubblegames.dropper._sight.resample import resample
from bubblegames.dropper._solver.search import find_win
from bubblegames.dropper._view import TowerView, View

_HOLDS_OUT: Final = 0.75
_SLIPS: Final = 0.25
_NODES: Final = 3_000


def bot(config: Config, /, skill: str = "normal") -> Bot[View, Action, Event]:
    """A player of the skill `"easy"`, `"normal"` or `"hard"`. It sees only the view."""
    require("config", config, Config)
    level = as_skill(skill)
    return Easy() if level == "easy" else Normal(config) if level == "normal" else Hard(config)


@frozen
class Easy:
    """It drops straight down, beside its colour if it can. It forgets the preview and its charges.

    Unless the stack is high, it often holds out for a bigger match. Now and then its hand slips by a column.
    """

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        player, tower = seat_of(view, legal)
        board, kind, stream = tower.board, KINDS[tower.queue[0]], Stream(seed, "easy")
        grid, layers = grid_of(board.width), board._layers

        holding_out = stream.chance(_HOLDS_OUT) and not is_breached(board.width, board.height - 2, layers)

        def appeal(column: int) -> tuple[bool, bool, bool, float]:
            rest = grid.top_of_stack(layers[FILLED], column)
            settled = settle(grid, layers, kind, rest, 0)
            safe = not is_breached(board.width, board.height, settled.layers)
            company = bool(grid.neighbours(rest) & layers[kind])
            return safe, (settled.points > 0) != holding_out, company, stream.fraction()

        columns = sorted(range(board.width), key=appeal, reverse=True)
        if stream.chance(_SLIPS):
            columns.insert(0, columns[0] + stream.pick((-1, 1)))
        return _allowed([Drop(player, column) for column in columns], legal), self


@frozen
class Normal:
    """It looks two drops ahead, and uses no chance."""

    _config: Config

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        player, tower = seat_of(view, legal)
        way = Outlasting if view.breach_loses and len(view.scores) > 1 else Tidying
        planner = way(self._config, view, player, tower)
        worth, aim = max(planner.plans(tower.queue[:CANNON]), key=lambda plan: plan[0])
        if _may_swap(tower, legal) and planner.swapped() > worth + planner.swap_cost:
            return Swap(player), self
        return _allowed([planner.action(aim)], legal), self


@frozen
class Hard:
    """Its seed decides between equally good moves. In a level it remembers a winning plan."""

    _config: Config
    _plan: tuple[Action, ...] = ()

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        player, tower = seat_of(view, legal)
        if view.level:
            plan = find_win(resample(self._config, view, seed=0), max_nodes=_NODES, plan=self._plan).actions
            guess, _ = Normal(self._config).act(view, legal, events, seed=seed)
            return _allowed([*plan[:1], guess], legal), type(self)(self._config, plan[1:])
        if len(tower.queue) != CANNON:
            raise invalid("view", "this is a frame in the middle of a drop, not a position to play from")
        shared = Trapping if view.breach_loses else Outscoring
        way = shared if len(view.scores) > len(view.towers) else Racing
        planner = way(self._config, view, player, tower)
        plans = [(worth, planner.action(aim)) for worth, aim in planner.plans(tower.queue)]
        if _may_swap(tower, legal):
            plans.append((planner.swapped() - planner.swap_cost, Swap(player)))
        stream = Stream(seed, "hard")
        plans.sort(key=lambda plan: -plan[0] - stream.fraction())
        return _allowed([action for _, action in plans], legal), self


def seat_of(view: View, legal: Sequence[Action]) -> tuple[int, TowerView]:
    """The player whose actions these are, and the tower that they drop into."""
    require("view", view, View)
    if not legal:
        raise invalid("legal", "there is no action to choose from")
    if not isinstance(legal[0], Action) or legal[0].player not in view.to_act:
        raise invalid("legal", "these are not the actions of a player who may act in this view")
    player = legal[0].player
    return player, view.towers[player if len(view.towers) > 1 else 0]


def _may_swap(tower: TowerView, legal: Sequence[Action]) -> bool:
    return len(set(tower.queue[:CANNON])) > 1 and Swap in map(type, legal)


def _allowed(wanted: Sequence[Action], legal: Sequence[Action]) -> Action:
    """The first of the wanted actions that is legal, as a house rule may forbid some."""
    return next((action for action in wanted if action in legal), legal[0])
