"""A fixed list of actions and a view as numbers, for learning."""

from array import array
from functools import lru_cache
from typing import Final

from bubblegames._core.checks.faults import require, require_player
from bubblegames._core.errors import foreign_view, invalid
from bubblegames.dropper._actions import MAX_SLOPE, Action
from bubblegames.dropper._config import Config, size, tower_count
from bubblegames.dropper._grid import FILLED
from bubblegames.dropper._pieces import DROPPABLE
from bubblegames.dropper._reservoir import CANNON, FULL_BAG, Bag
from bubblegames.dropper._rules.cannon import MAX_CHARGES
from bubblegames.dropper._rules.check import actions_of
from bubblegames.dropper._view import TowerView, View

_HALFWAY_SCORE: Final = 10_000
_FLOATS_OF_BYTE: Final = [array("f", [byte >> bit & 1 for bit in range(8)]).tobytes() for byte in range(256)]
_ONE_HOT: Final = {piece: array("f", [piece is other for other in DROPPABLE]) for piece in DROPPABLE}
_NO_BUBBLE: Final = array("f", [0] * len(DROPPABLE))
_NO_BAG: Final = Bag(0, 0, 0, 0, 0, 0, 0)
_PER_COLOUR: Final = max(map(FULL_BAG.count, FULL_BAG))


def all_actions(config: Config, player: int, /) -> tuple[Action, ...]:
    """Every action that can be legal in a game without a `Setup`, in the order of `legal_actions`."""
    require("config", config, Config)
    return actions_of(require_player(player, config.players), size(config)[0], True, config.nudges)


def encode(config: Config, view: View, player: int, /) -> "array[float]":
    """The view as numbers from -1 to 1, as many for every view of this config. The seat's own come first.

    Each tower gives nine planes of `height` rows by `width` columns, from the bottom row up: one for each
    kind of piece, and the targets. Six numbers for each bubble of its queue follow. After all the towers
    come their bags and clocks, then each player's turn, score and charges, and last a level's turns.
    """
    require("config", config, Config)
    require("view", view, View)
    players, (width, height) = config.players, size(config)
    player = require_player(player, players)
    if len(view.scores) != players or len(view.towers) != tower_count(config):
        raise foreign_view()
    coming = len(config.level.queue) if config.level else CANNON
    encoded, numbers = array("f"), []
    for tower in view.towers[player:] + view.towers[:player]:
        if tower.board.width != width or tower.board.height > height:
            raise invalid("view", f"its boards must fit the config's size, which is {width} by {height}")
        for layer in tower.board._layers[:FILLED]:
            encoded += _plane(layer, width, height)
        for piece in tower.queue[:coming]:
            encoded += _ONE_HOT.get(piece, _NO_BUBBLE)
        encoded += _NO_BUBBLE * (coming - len(tower.queue))
        numbers += _gauges(config, view, tower, width, height)
    for seat in (*range(player, players), *range(player)):
        score = view.scores[seat]
        numbers += (
            seat in view.to_act,
            score / (abs(score) + _HALFWAY_SCORE),
            view.charges[seat] / MAX_CHARGES,
        )
    numbers.append(min((view.turns_left or 0) / coming, 1))
    if min(numbers) < -1 or max(numbers) > 1:
        raise foreign_view()
    encoded.fromlist(numbers)
    return encoded


@lru_cache(maxsize=256)
def _plane(layer: int, width: int, height: int) -> "array[float]":
    """A layer, read eight cells at a time, less the spare bit that ends each row. A move changes few."""
    packed = layer.to_bytes((layer.bit_length() + 7) // 8, "little")
    floats, size = b"".join([_FLOATS_OF_BYTE[byte] for byte in packed]), 4 * (width + 1) * height
    plane = array("f", floats[:size].ljust(size, b"\0"))
    del plane[width :: width + 1]
    return plane


def _gauges(config: Config, view: View, tower: TowerView, width: int, height: int) -> list[float]:
    bag, waiting = tower.bag or _NO_BAG, tower.waiting
    return [
        *[left / _PER_COLOUR for left in (bag.fire, bag.frost, bag.vine, bag.spark, bag.gravity, bag.prism)],
        tower.board.height / height,
        tower.rise_in / view.rise_every,
        tower.paused_ms / view.rise_every,
        tower.tides_left / (config.tide or 1),
        tower.slag / (abs(tower.slag) + width),
        tower.breached,
        tower.reload_in / (config.reload_ms or 1),
        *(((waiting.column + 1) / width, waiting.slope / MAX_SLOPE) if waiting else (0, 0)),
    ]
