"""How the normal and the hard bot weigh their moves, on a tower of their own and at a shared one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Final, NamedTuple

from bubblegames._core.values import replaced
from bubblegames.dropper._actions import Action, Drop, Nudge
from bubblegames.dropper._config import Config, Mode
from bubblegames.dropper._grid import FILLED, TARGET, Grid, Layers, grid_of
from bubblegames.dropper._level import Goal, goal_met
from bubblegames.dropper._pieces import COLOURS, DROPPABLE, FROST, KINDS, PRISM, SLAG, Piece
from bubblegames.dropper._rules.flight import Flight, landings
from bubblegames.dropper._rules.pressure import BREACH_POINTS, count_turn, slag_for
from bubblegames.dropper._rules.waves import Settled, settle
from bubblegames.dropper._view import TowerView, View

Plan = tuple[float, Flight | None]
"""What a move is worth, and its aim. A nudge has none."""

_DECIDED: Final = 1e7
_WIN: Final = 100_000
_FOLLOWED: Final = 3  # At a shared tower, how many of the best moves are followed a turn further.
_LATER: Final = 0.9  # What the preview's drop is worth: a rise, Slag or a rival may come between.
_PERIL: Final = 12_000  # What a stack costs that is just under the danger row.
_EASING: Final = 0.72  # What each row of room leaves of that.


@lru_cache(maxsize=16)
def _drops(grid: Grid, height: int, layers: Layers, piece: Piece) -> list[tuple[Flight, Settled]]:
    """Each distinct drop. Those of the move that is chosen are the next turn's too, which saves 6%."""
    places = landings(grid, height, layers, kind := KINDS[piece])
    return [(aim, settle(grid, layers, kind, rest, punched)) for rest, punched, aim in places]


class Planner(ABC):
    """It weighs one player's moves, in points."""

    swap_cost: int

    def __init__(self, config: Config, view: View, player: int, tower: TowerView) -> None:
        self.config, self.view, self.player, self.tower = config, view, player, tower
        self.grid = grid_of(tower.board.width)

    @abstractmethod
    def plans(self, cannon: Sequence[Piece]) -> list[Plan]:
        """A plan for each distinct landing of the cannon's first bubble."""

    def swapped(self) -> float:
        return max(worth for worth, _ in self.plans(self.tower.queue[1::-1]))

    def action(self, aim: Flight | None) -> Action:
        return Drop(self.player, aim.column, aim.slope) if aim else Nudge(self.player)

    def headroom(self, height: int, layers: Layers) -> int:
        """How many rises it takes to breach the tower."""
        return height - 1 - (layers[FILLED].bit_length() - 1) // self.grid.stride


class _TwoDrops(Planner):
    """The best few drops of the active bubble are judged with the preview's best. The rest come last."""

    followed: int

    @abstractmethod
    def gain(self, settled: Settled) -> int:
        """What a drop earns at once."""

    @abstractmethod
    def outlook(self, layers: Layers, gained: int) -> float:
        """What the board that it leaves is worth."""

    def plans(self, cannon: Sequence[Piece]) -> list[Plan]:
        plans: list[Plan] = []
        height = self.tower.board.height
        drops = _drops(self.grid, height, self.tower.board._layers, cannon[0])
        ranked = sorted(zip(self._worths(drops, 0), drops, strict=True), key=itemgetter(0), reverse=True)
        for rank, (first, (aim, settled)) in enumerate(ranked):
            worth = first if first > _DECIDED / 2 else first - _DECIDED
            if rank < self.followed and len(cannon) > 1 and abs(first) < _DECIDED / 2:
                gain = self.gain(settled)
                second = max(self._worths(_drops(self.grid, height, settled.layers, cannon[1]), gain))
                worth = _LATER * (gain + second) + (1 - _LATER) * first
            plans.append((worth, aim))
        return plans

    def _worths(self, drops: list[tuple[Flight, Settled]], gained: int) -> list[float]:
        return [(gain := self.gain(it)) + self.outlook(it.layers, gained + gain) for _, it in drops]

    def _within_reach(self, layers: Layers) -> int:
        grid, filled = self.grid, layers[FILLED]
        return grid.neighbours((grid.floor | filled << grid.stride) & ~filled)

    def _paired(self, alike: int) -> int:
        return ((alike | alike << 1 | alike >> 1) << self.grid.stride | alike << 1) & alike


class Tidying(_TwoDrops):
    """The normal bot's way: points, a low stack, pairs to pop later, and a level's goal."""

    followed, swap_cost = 4, 120
    _CLUTTER, _PAIR, _TARGET = 30, 40, 2_000
    _PERILS = (_DECIDED, *[int(_PERIL * _EASING**rows) for rows in range(15)])  # By headroom.

    def gain(self, settled: Settled) -> int:
        return settled.points

    def outlook(self, layers: Layers, gained: int) -> float:
        level = self.config.level
        if level and goal_met(level, layers, self.view.scores[self.player] + gained):
            return _DECIDED
        headroom, within_reach = self.headroom(self.tower.board.height, layers), self._within_reach(layers)
        worth = -self._PERILS[headroom] if headroom < len(self._PERILS) else 0
        worth -= self._CLUTTER * layers[FILLED].bit_count()
        for colour in COLOURS:
            if (alike := layers[colour] & within_reach).bit_count() > 1:
                worth += self._PAIR * self._paired(alike).bit_count()
        if level and level.goal is Goal.TARGETS:
            worth -= self._TARGET * layers[TARGET].bit_count()
        return worth


class Racing(_TwoDrops):
    """The hard bot's way: stay low, hold the floor back with Frost, and in Versus send Slag."""

    followed, swap_cost = 6, 400  # A swap takes as long as a drop.
    _CLUTTER, _SLAG, _PAIR, _PRISM = 120, 100, 100, 100

    def __init__(self, config: Config, view: View, player: int, tower: TowerView) -> None:
        super().__init__(config, view, player, tower)
        self.versus = view.mode is Mode.VERSUS
        # In Versus without a tide any careful player stays low, so Slag and Frost decide the game.
        bold = self.versus and not config.tide
        self.per_slag, self.per_frost, self.per_frost_pair = (2_500, 2_500, 500) if bold else (400, 600, 200)

    def gain(self, settled: Settled) -> int:
        _, points, waves, avalanched, frost = settled
        attack = self.per_slag * slag_for(waves, avalanched) if self.versus else points
        return attack + self.per_frost * frost

    def outlook(self, layers: Layers, gained: int) -> float:
        headroom, within_reach = self.headroom(self.tower.board.height, layers), self._within_reach(layers)
        if headroom < 1:
            return -_DECIDED
        headroom -= self.tower.slag > 0  # It lands after this drop.
        worth = -_PERIL * _EASING ** (headroom - 1)
        worth -= self._CLUTTER * layers[FILLED].bit_count() + self._SLAG * layers[SLAG].bit_count()
        for colour in COLOURS:
            if self._paired(layers[colour] & within_reach):
                worth += self.per_frost_pair if colour == FROST else self._PAIR
        return worth + self._PRISM * (layers[PRISM] & within_reach).bit_count()


class _Turn(NamedTuple):
    """The tower as `player` finds it. A tide's row cannot be known, so each rise is taken for the floor's."""

    layers: Layers
    height: int
    rise_in: int
    scores: tuple[int, ...]
    player: int
    turns_left: int  # Until a rise breaches the stack as it stands. 0 if the game is over.


class _Option(NamedTuple):
    worth: float
    aim: Flight | None
    after: _Turn


class _TakingTurns(Planner):
    swap_cost = 100

    @abstractmethod
    def worth(self, after: _Turn, player: int, points: int) -> float:
        """What it is worth to the player to have scored the points and left this turn."""

    def start(self, scores: tuple[int, ...], player: int) -> _Turn:
        board = self.tower.board
        return self._turn(board._layers, board.height, self.tower.rise_in, scores, player)

    def options(self, turn: _Turn, piece: Piece) -> Iterator[_Option]:
        layers, height, rise_in, scores, player, _ = turn
        nudges = [(None, Settled(layers, 0, (), 0, False))] * self.view.nudges
        for aim, (left, points, _, _, frost) in [*_drops(self.grid, height, layers, piece), *nudges]:
            wait, due = count_turn(rise_in, frost, self.view.rise_every)
            totals = replaced(scores, player, scores[player] + points) if points else scores
            after = self._turn(left, height - due, wait, totals, (player + 1) % len(scores))
            yield _Option(self.worth(after, player, points), aim, after)

    def best(self, turn: _Turn, piece: Piece) -> _Option:
        """The choice of the player whose turn it is. Once the game is over, nothing happens."""
        if not turn.turns_left:
            return _Option(0, None, turn)
        return max(self.options(turn, piece), key=lambda option: option.worth)

    def expected(self, turn: _Turn, measure: Callable[[_Option], float]) -> float:
        """The mean measure of the best move, over what is left in the bag."""
        bag: dict[Piece, float] = {piece: getattr(self.tower.bag, piece) or 0.01 for piece in DROPPABLE}
        total = sum(count * measure(self.best(turn, piece)) for piece, count in bag.items())
        return total / sum(bag.values())

    def _turn(self, layers: Layers, height: int, rise_in: int, scores: tuple[int, ...], player: int) -> _Turn:
        rises = min(self.headroom(height, layers), height - 1)
        turns_left = rise_in + (rises - 1) * self.view.rise_every if rises > 0 else 0
        return _Turn(layers, height, rise_in, scores, player, turns_left)


class Outscoring(_TakingTurns):
    """The hard bot's race for points. It takes all the rivals for one, who has the best of their scores."""

    def plans(self, cannon: Sequence[Piece]) -> list[Plan]:
        """Each move less its best reply. The best few gain half of what the next bubble may score."""
        scores, answered = list(self.view.scores), []
        for option in self.options(self.start((scores.pop(self.player), max(scores)), 0), cannon[0]):
            reply = self.best(option.after, cannon[1 if option.aim else 0])
            answered.append(_Option(option.worth - reply.worth, option.aim, reply.after))
        return [
            (worth + (self.expected(after, lambda best: best.worth) / 2 if rank < _FOLLOWED else 0), aim)
            for rank, (worth, aim, after) in enumerate(_best_first(answered))
        ]

    def worth(self, after: _Turn, player: int, points: int) -> float:
        if after.turns_left:
            return points
        wins = after.scores[player] + BREACH_POINTS > after.scores[1 - player]
        return points + (_WIN if wins else -_WIN)


class Outlasting(_TakingTurns):
    """The normal bot's way where a breach loses (D27): count the turns to it, and see whose turn that is.

    Near the end, its best few moves are judged by what the next player's best reply leaves.
    """

    _NEAR = 3  # Turns before the breach.
    _HOLDS = 0.45  # The chance that a turn does not upset the count.
    _CLEAR_LEAD = 8_000  # The lead that is taken to win three games in four.
    _ROOM, _CLUTTER = 300, 40

    def plans(self, cannon: Sequence[Piece]) -> list[Plan]:
        start = self.start(self.view.scores, self.player)
        options = _best_first(self.options(start, cannon[0]))
        if start.turns_left <= self._NEAR and len(cannon) > 1:
            options = [self.answered(option, cannon) for option in options[:_FOLLOWED]]
        return [(worth, aim) for worth, aim, _ in options]

    def answered(self, option: _Option, cannon: Sequence[Piece]) -> _Option:
        reply = self.best(option.after, cannon[1 if option.aim else 0])
        return _Option(self._own_worth(reply), option.aim, reply.after)

    def _own_worth(self, anyones: _Option) -> float:
        return self.worth(anyones.after, self.player, 0)

    def worth(self, after: _Turn, player: int, points: int) -> float:
        """Mostly the chance to win: by the count if that holds, and otherwise by the lead."""
        scores, loser = after.scores, (after.player + after.turns_left - 1) % len(after.scores)
        rivals = {seat: score for seat, score in enumerate(scores) if seat != player}
        lead = scores[player] - max(rivals.values())
        # Between two players the score decides nothing, but points come with charges and room.
        by_lead = 0.5 + lead / (abs(lead) + self._CLEAR_LEAD) * (0.5 if len(rivals) > 1 else 0.1)
        rivals.pop(loser, None)
        by_count = loser != player and all(scores[player] >= score for score in rivals.values())
        holds: float = self._HOLDS**after.turns_left
        worth = _WIN * (holds * by_count + (1 - holds) * by_lead)
        worth += self._ROOM * self.headroom(after.height, after.layers)
        return worth - self._CLUTTER * after.layers[FILLED].bit_count()


class Trapping(Outlasting):
    """The hard bot's: it answers every move, and follows the best few through each bubble that may come."""

    def plans(self, cannon: Sequence[Piece]) -> list[Plan]:
        options = self.options(self.start(self.view.scores, self.player), cannon[0])
        answered = _best_first(self.answered(option, cannon) for option in options)
        followed = [(self.expected(after, self._own_worth), aim) for _, aim, after in answered[:_FOLLOWED]]
        return followed + [(worth - _DECIDED, aim) for worth, aim, _ in answered[_FOLLOWED:]]


def _best_first(options: Iterable[_Option]) -> list[_Option]:
    return sorted(options, key=lambda option: -option.worth)
