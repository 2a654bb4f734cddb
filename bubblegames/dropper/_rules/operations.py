"""What a house rule may do to a game. Each operation gives a valid state and the events that tell it."""

from collections.abc import Iterable

from bubblegames._core.checks.faults import require, require_between, require_player
from bubblegames._core.contract import Step
from bubblegames._core.errors import expected, invalid
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_tuple, replaced
from bubblegames.dropper._config import Mode
from bubblegames.dropper._events import Awarded, Event, TurnEnded
from bubblegames.dropper._level import MAX_POINTS
from bubblegames.dropper._rules import pressure
from bubblegames.dropper._rules.cannon import charged, set_charges
from bubblegames.dropper._rules.deal import MAX_SLAG
from bubblegames.dropper._rules.draft import Draft
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.step import close_turn, finished
from bubblegames.dropper._state import State, capped


def award(state: State, player: int, points: int) -> Step[State, Event]:
    """Give a player points, or take some away. They are on no line of the scoring matrix.

    They count for the outcome, also of a game that has just ended, and for a level's score goal: a level
    that they take back under its goal goes on. A breach stands.
    """
    game, player = _opened(state, player)
    if points := require_between("points", points, -MAX_POINTS, MAX_POINTS):
        game.scores = replaced(game.scores, player, capped(game.scores[player] + points))
        game.events.append(Awarded(player, points, game.scores[player]))
        if not game.to_act and not judge(game):
            game.to_act = (player,)
            game.events.append(TurnEnded(player, player, game.towers[0].rise_in, game.turns_left))
    return finished(game)


def add_charges(state: State, player: int, charges: int) -> Step[State, Event]:
    """Give a player charges, or take some away, as far as the meter goes (D19)."""
    game, player = _opened(state, player)
    charges = require_between("charges", charges, -MAX_POINTS, MAX_POINTS)
    set_charges(game, player, max(charged(game.charges[player], charges), 0))
    return finished(game)


def send_slag(state: State, player: int, amount: int) -> Step[State, Event]:
    """In Versus, queue Slag from a player for each opponent who is still playing (D23)."""
    game, player = _opened(state, player)
    if (mode := state.config.mode) is not Mode.VERSUS:
        raise invalid("state", f'Slag is sent only in the mode "versus", not {shown(mode)}; use drop_slag')
    pressure.queue_slag(game, player, require_between("amount", amount, 0, MAX_SLAG))
    return finished(game)


def drop_slag(state: State, player: int, columns: Iterable[int]) -> Step[State, Event]:
    """In any mode, land one Slag at once in each of these columns of a player's tower.

    The player pays for a breach. A tower that is out, or a finished game, stays as it is.
    """
    game, player = _opened(state, player)
    tower, listed = game.tower_of(player), as_tuple(columns)
    if not isinstance(listed, tuple | set | frozenset):
        raise expected("columns", "a list of columns", columns)
    hit = {require_between("columns", column, 0, tower.board.width - 1) for column in listed}
    if hit and game.to_act and tower._breached_at is None:
        pressure.land_slag(game, tower, hit)
        if pressure.in_breach(tower):
            pressure.breach(game, player, tower)
        game.keep(tower)
    return finished(game)


def force_rise(state: State, player: int) -> Step[State, Event]:
    """Make a player's tower rise at once, like any other rise (D16, D17). Its countdown runs on.

    The player pays for a breach. A tower that is out, or a finished game, stays as it is.
    """
    game, player = _opened(state, player)
    tower = game.tower_of(player)
    if game.to_act and tower._breached_at is None:
        pressure.rise(game, player, tower)
        game.keep(tower)
    return finished(game)


def end_turn(state: State, player: int) -> Step[State, Event]:
    """Pass a player's turn with no drop. It counts towards the next rise, and as one of a level's turns.

    If it is not their turn, nothing happens. Raises `InvalidInput` in real time, which has no turns.
    """
    game, player = _opened(state, player)
    if game.time_ms is not None:
        raise invalid("state", f"the mode {shown(state.config.mode)} has no turns")
    if player in game.to_act:
        close_turn(game, player, tower := game.tower_of(player), False)
        game.keep(tower)
    return finished(game)


def _opened(state: State, player: int) -> tuple[Draft, int]:
    require("state", state, State)
    return Draft(state), require_player(player, len(state.scores))
