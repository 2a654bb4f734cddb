"""Cheap ways to play, which a good opponent must not lose to."""

import random

import attrs

from bubblegames.dropper import Drop, Nudge
from bubblegames.dropper._bot.looking import drop_along, results, seat_of
from bubblegames.dropper._grid import FILLED, grid_of
from bubblegames.dropper._rules.turns import is_breached


@attrs.frozen
class Option:
    drop: Drop
    points: int
    safe: bool
    top: int


@attrs.frozen
class Trick:
    """A bot that chooses among the distinct drops, in a random order, by one function."""

    choose: object

    def act(self, view, legal, events, /, *, seed):
        player, tower = seat_of(view, legal)
        board, dice = tower.board, random.Random(seed)
        options = [
            Option(
                drop_along(aim, player),
                settled.points,
                not is_breached(board.width, board.height, settled.layers),
                settled.layers[FILLED].bit_length() // (board.width + 1),
            )
            for aim, settled in results(grid_of(board.width), board.height, board._layers, tower.queue[0])
        ]
        dice.shuffle(options)
        return self.choose(view, player, options), self


def greed(view, player, options):
    """The most points now, without breaching."""
    return max(options, key=lambda option: (option.safe, option.points)).drop


def tidy_greed(view, player, options):
    """Greed that keeps the stack low."""
    return max(options, key=lambda option: (option.safe, option.points, -option.top)).drop


def nudger(view, player, options):
    """Drop if it scores, and otherwise nudge."""
    return greed(view, player, options) if any(option.points for option in options) else Nudge(player)


def quitter(view, player, options):
    """Greed that, once ahead by more than a breach costs, builds upward to end the game."""
    if view.scores[player] - 500 <= view.scores[1 - player]:
        return greed(view, player, options)
    return max(options, key=lambda option: (not option.safe, option.points, option.top)).drop


@attrs.frozen
class Spammer:
    """Colour-blind drops: with any aim, or else `level`, straight into a lowest column."""

    level: bool = False

    def act(self, view, legal, events, /, *, seed):
        player, tower = seat_of(view, legal)
        drops = [action for action in legal if isinstance(action, Drop)]
        if self.level:
            tops = dict.fromkeys(range(tower.board.width), -1) | dict(sorted(tower.board.pieces))
            drops = [Drop(player, column) for column, top in tops.items() if top == min(tops.values())]
        return random.Random(seed).choice(drops), self
