"""What all the bots do first: find their seat, and see where a bubble can go."""

from collections.abc import Iterator, Sequence

from bubblegames._core.checks.faults import require
from bubblegames._core.errors import invalid
from bubblegames.dropper._actions import Action, Drop
from bubblegames.dropper._grid import KINDS, Grid, Layers
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.flight import Flight, landings
from bubblegames.dropper._rules.waves import Settled, settle
from bubblegames.dropper._view import TowerView, View


def seat_of(view: View, legal: Sequence[Action]) -> tuple[int, TowerView]:
    """The player whose actions these are, and the tower that they drop into."""
    require("view", view, View)
    if not legal:
        raise invalid("legal", "there is no action to choose from")
    if not isinstance(legal[0], Action) or legal[0].player not in view.to_act:
        raise invalid("legal", "these are not the actions of a player who may act in this view")
    player = legal[0].player
    return player, view.towers[player if len(view.towers) > 1 else 0]


def results(grid: Grid, height: int, layers: Layers, piece: Piece) -> Iterator[tuple[Flight, Settled]]:
    """Each distinct landing of the bubble, played out."""
    kind = KINDS[piece]
    for rest, punched, aim in landings(grid, height, layers, kind):
        yield aim, settle(grid, layers, kind, rest, punched)


def drop_along(aim: Flight, player: int) -> Drop:
    return Drop(player, aim.column, aim.slope)


def allowed(wanted: Sequence[Action], legal: Sequence[Action]) -> Action:
    """The first of the wanted actions that is legal, as a house rule may forbid some."""
    return next((action for action in wanted if action in legal), legal[0])
