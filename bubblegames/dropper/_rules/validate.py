"""Whether a state is one that the rules can play on from."""

from collections import Counter

import attrs

from bubblegames._core.checks.faults import Faults, require_typed
from bubblegames._core.files.marks import check_on_load
from bubblegames.dropper._actions import MAX_SLOPE
from bubblegames.dropper._board import check_held, check_playable
from bubblegames.dropper._config import Mode, frost_pause, real_time, rise_every, tower_count
from bubblegames.dropper._grid import MAX_HEIGHT
from bubblegames.dropper._pieces import check_droppable
from bubblegames.dropper._reservoir import CANNON, FULL_BAG
from bubblegames.dropper._rules.cannon import MAX_CHARGES
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.pressure import is_breached
from bubblegames.dropper._state import MOST, State, Tower

_FULL_BAG = Counter(FULL_BAG)


def validate(state: State, /) -> None:
    """Raise `InvalidInput`, with every fault, if the state is inconsistent."""
    require_typed("state", state, State)
    check_meaning(state)


def check_meaning(state: State) -> None:
    """`validate` for a state whose fields are known to have their types."""
    faults, config = Faults(), state.config
    for path, entries, count in (
        ("towers", state.towers, tower_count(config)),
        ("scores", state.scores, config.players),
        ("charges", state.charges, config.players),
        ("tallies", state._tallies, config.players),
    ):
        if len(entries) != count:
            faults.add(path, f"must have {count} entries, not {len(entries)}")
    faults.raise_any()
    _check_players(faults, state)
    _check_clocks(faults, state)
    for seat, tower in enumerate(state.towers):
        with faults.within(f"towers[{seat}]"):
            _check_tower(state, seat, tower)
    if faults.sound("towers", "turns_left"):
        _check_to_act(faults, state)
    faults.raise_any()


def _check_players(faults: Faults, state: State) -> None:
    for player, tally in enumerate(state._tallies):
        faults.between(f"scores[{player}]", state.scores[player], -MOST, MOST)
        faults.between(f"charges[{player}]", state.charges[player], 0, MAX_CHARGES)
        for line, points in attrs.asdict(tally).items():
            faults.between(f"tallies[{player}].{line}", points, -MOST, MOST)


def _check_clocks(faults: Faults, state: State) -> None:
    if real_time(state.config):
        faults.between("time_ms", state.time_ms, 0, MOST)
    elif state.time_ms is not None:
        faults.add("time_ms", "no clock runs in a turn-based mode")
    if state.config.level:
        faults.between("turns_left", state.turns_left, 0, len(state.towers[0].queue))
    elif state.turns_left is not None:
        faults.add("turns_left", "only a level limits the turns")


def _check_tower(state: State, seat: int, tower: Tower) -> None:
    faults, config = Faults(), state.config
    _check_board(faults, state, tower)
    for index, piece in enumerate(tower.queue):
        check_droppable(faults, f"queue[{index}]", piece)
    if not config.level and len(tower.queue) != CANNON:
        faults.add("queue", f"a cannon holds {CANNON} bubbles, not {len(tower.queue)} (D3)")
    if not Counter(tower._hopper[: len(FULL_BAG) + 1]) <= (Counter() if config.level else _FULL_BAG):
        faults.add("hopper", "holds what is not in this game's bag (D3)")
    for path, number, low, high in (
        ("floor", tower.floor, 0, MAX_HEIGHT - tower.board.height),
        ("rise_in", tower.rise_in, 1, rise_every(config)),
        ("paused_ms", tower.paused_ms, 0, frost_pause(config)),
        ("tides_left", tower.tides_left, 0, config.tide),
        ("slag", tower.slag, 0, MOST if config.mode is Mode.VERSUS else 0),
        ("breached_at", tower._breached_at or 0, 0, state.time_ms or 0),
        ("bags", tower._bags, *((0, 0) if config.level else (1, MOST))),
        ("tides", tower._tides, 0, MOST),
        ("slag_falls", tower._slag_falls, 0, MOST),
        ("reload_in", tower.reload_in, 0, config.reload_ms if tower._breached_at is None else 0),
    ):
        faults.between(path, number, low, high)
    if aim := tower.waiting:
        # A rise may end the game in the very millisecond in which the drop would have fired.
        if (state.to_act and not tower.reload_in) or aim.player != seat:
            faults.add("waiting", "only the tower's own player's drop waits, and only while it reloads (D30)")
        faults.between("waiting.column", aim.column, 0, tower.board.width - 1)
        faults.between("waiting.slope", aim.slope, -MAX_SLOPE, MAX_SLOPE)
    faults.raise_any()


def _check_board(faults: Faults, state: State, tower: Tower) -> None:
    board, level = tower.board, state.config.level
    width = level.board.width if level else state.config.width or state.towers[0].board.width
    if board.width != width:
        faults.add("board", f"must have {width} columns, not {board.width}")
    if tower._breached_at is not None:
        check_held(faults, "board", board)
        if not is_breached(board.width, board.height, board._layers):
            faults.add("breached_at", "the tower has nothing in its danger row (D18)")
    else:
        check_playable(faults, "board", board)


def _check_to_act(faults: Faults, state: State) -> None:
    if judge(state):
        allowed: list[tuple[int, ...]] = [()]
    elif real_time(state.config):
        allowed = [tuple(seat for seat, tower in enumerate(state.towers) if tower._breached_at is None)]
    else:
        allowed = [(player,) for player in range(len(state.scores))]
    if state.to_act not in allowed:
        lists = " or ".join(str(list(players)) for players in allowed)
        faults.add("to_act", f"must be {lists} in this position")


check_on_load(State, validate)
