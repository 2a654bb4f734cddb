"""Cheap ways to play, which a good opponent must not lose to."""

import random

import attrs

from bubblegames.dropper import Drop
from bubblegames.dropper._bot import seat_of
from bubblegames.dropper._bot.planners import Tidying
from bubblegames.dropper._grid import FILLED
from bubblegames.dropper._rules.pressure import is_breached


@attrs.frozen
class Option:
    drop: Drop
    points: int
    safe: bool
    top: int
    outlasts_rise: bool


@attrs.frozen
class Trick:
    """A bot that chooses among the distinct drops, in a random order, by one function."""

    choose: object

    def act(self, view, legal, events, /, *, seed):
        player, tower = seat_of(view, legal)
        board, dice = tower.board, random.Random(seed)
        options = [
            Option(
                Drop(player, aim.column, aim.slope),
                settled.points,
                not is_breached(board.width, board.height, settled.layers),
                settled.layers[FILLED].bit_length() // (board.width + 1),
                not is_breached(
                    board.width, board.height - (tower.rise_in == 1 and not settled.frost), settled.layers
                ),
            )
            for aim, settled in Tidying(None, view, player, tower).drops(
                board.height, board._layers, tower.queue[0]
            )
        ]
        dice.shuffle(options)
        return self.choose(view, player, options), self


def tidy_greed(view, player, options):
    """The most points now, without breaching, and then the lowest stack."""
    return max(options, key=lambda option: (option.safe, option.points, -option.top)).drop


def careful_greed(view, player, options):
    """Greed that allows for the rise at the end of its turn."""
    return max(options, key=lambda option: (option.outlasts_rise, option.points, -option.top)).drop


def builder(view, player, options):
    """As high as it can without breaching itself, so that the next player must."""
    return max(options, key=lambda option: (option.outlasts_rise, option.top, -option.points)).drop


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
