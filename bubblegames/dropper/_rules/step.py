"""What each action does, and how a turn ends in each mode."""

from collections.abc import Callable
from functools import lru_cache
from typing import cast

from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction
from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.dropper._actions import Action, Drop, Swap
from bubblegames.dropper._board import make_board
from bubblegames.dropper._config import MAX_PLAYERS, frost_pause
from bubblegames.dropper._events import (
    BagOpened,
    Charged,
    ClockPaused,
    Event,
    GameEnded,
    Loaded,
    Nudged,
    Scored,
    Swapped,
    TurnEnded,
)
from bubblegames.dropper._level import Level
from bubblegames.dropper._pieces import DROPPABLE
from bubblegames.dropper._reservoir import counted, shuffled_bag
from bubblegames.dropper._rules.check import check
from bubblegames.dropper._rules.draft import Draft, TowerDraft, thawed_state, thawed_tower
from bubblegames.dropper._rules.drops import drop
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.pressure import bear_down, breach, in_breach, rise, run_clocks, send_slag
from bubblegames.dropper._rules.turns import Ending, charged, count_turn, end_level_turn
from bubblegames.dropper._state import State, tallied

_new_step = cast("Callable[[type, tuple[State, tuple[Event, ...]]], Step[State, Event]]", tuple.__new__)
_turn_ended = lru_cache(maxsize=1024)(fast(TurnEnded))
_charged, _swapped, _nudged = fast(Charged), fast(Swapped), fast(Nudged)
_LOADED = [{piece.letter: Loaded(seat, piece) for piece in DROPPABLE} for seat in range(MAX_PLAYERS)]


def step(state: State, action: Action | Tick, /) -> Step[State, Event]:
    """Play the action, or let time pass. Raises `IllegalAction` exactly when `check` refuses."""
    if refusal := check(state, action):
        raise IllegalAction(refusal)
    game = thawed_state(state)
    events: list[Event] = []
    if isinstance(action, Tick):
        if state.time_ms is not None:
            run_clocks(game, state.time_ms, action.ms, events)
    else:
        seat = 0 if state.time_ms is None else action.player
        tower = thawed_tower(state.towers[seat])
        if isinstance(action, Drop):
            _drop(game, action, seat, tower, events)
        elif isinstance(action, Swap):
            _swap(game, action.player, seat, tower, events)
        else:
            _nudge(game, action.player, seat, tower, events)
        game.keep(seat, tower)
    if len(game.to_act) < len(state.to_act) and (ended := judge(game)):
        game.to_act = ()
        events.append(GameEnded(ended))
    return _new_step(Step, (game.sealed(), tuple(events)))


def _drop(game: Draft, action: Drop, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """Resolve the drop (D5 to D15), credit it, reload the cannon, and let the pressure build."""
    player, board = action.player, tower.board
    layers, points, waves, avalanched, frost = drop(
        board,
        tower.queue[0],
        action.column,
        action.slope,
        player,
        seat,
        game.time_ms,
        game.scores[player],
        events,
    )
    tower.board = make_board(board.width, board.height, layers)
    if points:
        _credit(game, player, points, avalanched, events)
        if game.config.mode == "versus":
            send_slag(game, player, waves, avalanched, events)
    if game.config.level is None:
        _reload(game, seat, tower, events)
    else:
        tower.queue = tower.queue[1:]
    if game.time_ms is None:
        _end_turn(game, player, tower, frost, events)
        return
    if frost:
        tower.paused_ms = frost_pause(game.config)
        events.append(ClockPaused(seat, tower.paused_ms))
    bear_down(game, player, tower, events)


def _credit(game: Draft, player: int, points: int, avalanched: int, events: list[Event]) -> None:
    """Log the drop's points, line by line (D10), and the charges of its avalanches (D19)."""
    tally = game._tallies[player]
    for event in events:
        if type(event) is Scored:
            tally = tallied(tally, event.line, event.points)
    game._tallies = replaced(game._tallies, player, tally)
    game.scores = replaced(game.scores, player, game.scores[player] + points)
    if avalanched and (charges := charged(game.charges[player], avalanched)) != game.charges[player]:
        game.charges = replaced(game.charges, player, charges)
        events.append(_charged(player, charges))


def _reload(game: Draft, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """The preview becomes active, and the next bubble comes from this bag or a new one (D3)."""
    if not tower._hopper:
        tower._bags += 1
        tower._hopper = shuffled_bag(game._seed, tower._bags)
        events.append(BagOpened(seat, counted(tower._bags, tower._hopper)))
    loaded = _LOADED[seat][tower._hopper[0]]
    tower.queue = (tower.queue[1], loaded.piece)
    tower._hopper = tower._hopper[1:]
    events.append(loaded)


def _swap(game: Draft, player: int, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """A charge exchanges the active and the preview bubble (D19)."""
    preview, active, *rest = tower.queue
    tower.queue = (active, preview, *rest)
    game.charges = replaced(game.charges, player, game.charges[player] - 1)
    events.append(_swapped(player, seat, active, preview, game.charges[player], game.time_ms))


def _nudge(game: Draft, player: int, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """The turn is forfeit. In real time the floor rises at once instead, and its clock runs on (D20)."""
    events.append(_nudged(player, seat, game.time_ms))
    if game.time_ms is None:
        _end_turn(game, player, tower, False, events)
    else:
        rise(game, seat, tower, events)
        bear_down(game, player, tower, events)


def _end_turn(game: Draft, player: int, tower: TowerDraft, frost: bool, events: list[Event]) -> None:
    """A breach ends the game. Otherwise the turn is counted, the floor may rise, and play passes on (D21)."""
    if game.config.level is not None:
        _end_level_turn(game, game.config.level, tower, frost, events)
        return
    breached = in_breach(tower)
    if not breached:
        tower.rise_in, due = count_turn(tower.rise_in, frost)
        if due:
            rise(game, 0, tower, events)
            breached = in_breach(tower)
    if breached:
        breach(game, player, 0, tower, events)
        events.append(_turn_ended(player, None, tower.rise_in, None))
    else:
        following = (player + 1) % len(game.scores)
        game.to_act = (following,)
        events.append(_turn_ended(player, following, tower.rise_in, None))


def _end_level_turn(game: Draft, level: Level, tower: TowerDraft, frost: bool, events: list[Event]) -> None:
    """Carry out what `end_level_turn` decides (D22)."""
    assert game.turns_left is not None
    game.turns_left -= 1
    board = tower.board
    ending, height, tower.rise_in = end_level_turn(
        level, board.height, board._layers, game.scores[0], frost, tower.rise_in, game.turns_left
    )
    if height < board.height:
        rise(game, 0, tower, events)
    if ending is Ending.BREACH:
        breach(game, 0, 0, tower, events)
    if ending:
        game.to_act = ()
    events.append(_turn_ended(0, None if ending else 0, tower.rise_in, game.turns_left))
