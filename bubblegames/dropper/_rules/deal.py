"""A new game (D3), from the seed and any setup."""

from collections import Counter
from functools import reduce
from operator import or_
from typing import Final

import attrs

from bubblegames._core.checks.faults import Faults, require, require_seed
from bubblegames._core.errors import InvalidInput
from bubblegames._core.text.quoting import shown
from bubblegames.dropper._board import Board, check_playable, make_board
from bubblegames.dropper._config import Config, Mode, frost_pause, real_time, rise_every, size, tower_count
from bubblegames.dropper._grid import EMPTY, FILLED, MAX_HEIGHT, MIN_HEIGHT, Layers, grid_of
from bubblegames.dropper._level import MAX_POINTS, check_unmet
from bubblegames.dropper._pieces import DROPPABLE, KIND_BY_LETTER, check_droppable
from bubblegames.dropper._reservoir import CANNON, FULL_BAG, pieces, shuffled_bag, tide_row
from bubblegames.dropper._rules.cannon import MAX_CHARGES
from bubblegames.dropper._rules.pressure import is_breached
from bubblegames.dropper._setup import Setup, TowerSetup
from bubblegames.dropper._state import State, Tally, Tower

LAYOUT_WIDTH: Final = 5
LAYOUT_ROWS: Final = 2
LAYOUT: Final = LAYOUT_WIDTH * LAYOUT_ROWS
MAX_SLAG: Final = 10**6
_NO_SETUP = Setup()
_PLAIN = TowerSetup()


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    """The game, dealt. `setup` fixes any part of the position, and the seed deals the rest."""
    require("config", config, Config)
    faults, players, level = Faults(), config.players, config.level
    try:
        seed = require_seed(seed)
    except InvalidInput as error:
        faults.absorb("", error)
        seed = 0
    if setup is None:
        setup, plans = _NO_SETUP, [_PLAIN] * tower_count(config)
    else:
        plans = _plans(faults, config, setup)
    # A level hides nothing, so its state does not depend on the seed.
    seed, bag = (0, "") if level else (seed, shuffled_bag(seed, 1))
    width, height = _size(config, plans)
    if height > MAX_HEIGHT:
        faults.add("floor", f"a board and the floor under it have at most {MAX_HEIGHT} rows, not {height}")
    layout = EMPTY
    if config.rows is not None:
        for row in range(config.rows):
            layout = grid_of(width).pushed_up(layout, tide_row(seed, row, width))
    elif not level and not all(plan.board for plan in plans):
        if width < LAYOUT_WIDTH:
            faults.add("width", f"the starting layout needs 5 columns, not {width}; or give a board (D3)")
        letters, bag = _draw_layout(faults, bag, plans)
        layout = _layout(letters, width)
    dealt = make_board(width, height, layout)
    towers = tuple([_tower(faults, config, seat, plan, dealt, bag) for seat, plan in enumerate(plans)])
    scores = setup.scores or (0,) * players
    if level and faults.sound("scores"):
        check_unmet(faults, "board", level, towers[0].board, scores[0])
    faults.raise_any()
    return State(
        config=config,
        towers=towers,
        to_act=tuple(range(players)) if real_time(config) else (config.first or 0,),
        scores=scores,
        charges=setup.charges or (0,) * players,
        turns_left=len(towers[0].queue) if level else None,
        time_ms=0 if real_time(config) else None,
        tallies=(Tally(0, 0, 0, 0, 0),) * players,
        seed=seed,
    )


def _size(config: Config, plans: list[TowerSetup]) -> tuple[int, int]:
    """The towers' width and height: the config's or the level's, or else the setup's, or else D1's."""
    given = [(plan.board.width, plan.board.height + (plan.floor or 0)) for plan in plans if plan.board]
    width, height = size(config)
    if given:
        width, height = width if config.level else given[0][0], max(rows for _, rows in given)
    return config.width or width, config.height or height


def _letters(plan: TowerSetup) -> str:
    return "".join([piece.letter for piece in plan.bubbles])


def _less(bag: str, letters: str) -> str:
    """The bag without these, which come from its bottom so that the next draws stay the same."""
    for letter in letters:
        bag = "".join(bag.rsplit(letter, 1))
    return bag


def _draw_layout(faults: Faults, bag: str, plans: list[TowerSetup]) -> tuple[str, str]:
    """The ten bubbles of the layout, which leave every tower's bag, and the rest of that bag (D3).

    The layout passes over any that a tower's fixed bubbles need.
    """
    if not any(plan.bubbles for plan in plans):
        return bag[:LAYOUT], bag[LAYOUT:]
    needed = reduce(or_, (Counter(_letters(plan)) for plan in plans))
    layout = _less(bag, "".join(needed.elements()))[:LAYOUT]
    if len(layout) < LAYOUT:
        faults.add("towers", "their bubbles together leave fewer than 10 in the bag for the layout (D3)")
    for letter in layout:
        bag = bag.replace(letter, "", 1)
    return layout, bag


def _tower(faults: Faults, config: Config, seat: int, plan: TowerSetup, dealt: Board, bag: str) -> Tower:
    """`dealt` has the size of every tower, and the layout for one that is given no board."""
    width, height = dealt.width, dealt.height
    handicapped = plan.floor is None and config.handicaps
    floor = config.handicaps[seat] if handicapped else plan.floor or 0
    board, rows = plan.board or (config.level.board if config.level else dealt), height - floor
    if board is dealt:
        filled, rule = (LAYOUT_ROWS, "D3") if config.rows is None else (config.rows, "D28")
        if rows < (needed := max(filled + 1, MIN_HEIGHT)):
            message = f"the starting layout needs {needed} rows over the floor, and tower {seat} has {rows}"
            faults.add("height", f"{message}; or give a board ({rule})")
    else:
        if board.width != width or board.height > height:
            size = f"{board.width} columns by {board.height} rows"
            faults.add("board", f"a board of {size} does not fit tower {seat}, which is {width} by {height}")
        if floor and (rows < MIN_HEIGHT or is_breached(width, rows, board._layers)):
            message = f"tower {seat} would start breached, with its floor {floor} rows up (D18)"
            faults.add(f"handicaps[{seat}]" if handicapped else "floor", message)
    first = _letters(plan) if plan.bubbles and not config.level else ""
    coming = first + _less(bag, first)
    return Tower(
        board=make_board(width, rows, board._layers),
        queue=plan.bubbles or config.level.queue if config.level else pieces(coming[:CANNON]),
        floor=floor,
        rise_in=plan.rise_in or rise_every(config),
        paused_ms=plan.paused_ms or 0,
        tides_left=config.tide if plan.tides_left is None else plan.tides_left,
        slag=plan.slag or 0,
        breached_at=None,
        hopper=coming[CANNON:],
        bags=0 if config.level else 1,
        tides=config.rows or 0,
        slag_falls=0,
        reload_in=plan.reload_in or 0,
    )


def _layout(letters: str, width: int) -> Layers:
    """Two centred rows of five, filled from the left and from the bottom (D3)."""
    layers, left = [*EMPTY], max(width - LAYOUT_WIDTH, 0) // 2
    for index, letter in enumerate(letters):
        row, column = divmod(index, LAYOUT_WIDTH)
        layers[KIND_BY_LETTER[letter]] |= 1 << row * (width + 1) + left + column
    layers[FILLED] = sum(layers)
    return tuple(layers)


def _plans(faults: Faults, config: Config, setup: Setup) -> list[TowerSetup]:
    """Each tower's part of the setup. Faults are noted, and what has one is left out."""
    require("setup", setup, Setup)
    faults.types(setup, Setup)
    players, towers = config.players, tower_count(config)
    for name, low, high in (("scores", -MAX_POINTS, MAX_POINTS), ("charges", 0, MAX_CHARGES)):
        if faults.sound(name) and (numbers := getattr(setup, name)):
            if len(numbers) != players:
                faults.add(name, f"needs an entry for each player, which is {players}, not {len(numbers)}")
            for player, number in enumerate(numbers):
                faults.between(f"{name}[{player}]", number, low, high)
    if faults.sound("towers") and len(setup.towers) not in (0, towers):
        faults.add("towers", f"needs an entry for each tower, which is {towers}, not {len(setup.towers)}")
    fitting = type(setup.towers) is tuple and len(setup.towers) == towers
    shared = _checked(faults, "", config, _well_typed(setup), _PLAIN)
    return [
        _checked(faults, f"towers[{seat}]", config, _well_typed(plan), shared)
        for seat, plan in enumerate(setup.towers if fitting else (_PLAIN,) * towers)
    ]


def _well_typed(plan: object) -> TowerSetup:
    """The plan's tower fields, less those of the wrong type, so that one typo hides no other fault."""
    if not isinstance(plan, Setup | TowerSetup):
        return _PLAIN
    faults = Faults()
    faults.types(plan, type(plan))
    sound = filter(faults.sound, attrs.fields_dict(TowerSetup))
    return TowerSetup(**{name: getattr(plan, name) for name in sound})


def _checked(faults: Faults, path: str, config: Config, plan: TowerSetup, base: TowerSetup) -> TowerSetup:
    """The base, with what the plan gives in its place. A number or a list that is wrong is not taken."""
    own = Faults()
    for name, low, high, lacking in (
        ("floor", 0, MAX_HEIGHT - MIN_HEIGHT, None),
        ("rise_in", 1, rise_every(config), None),
        ("paused_ms", 0, frost_pause(config), None if real_time(config) else "a clock"),
        ("tides_left", 0, config.tide, None if config.tide else "a tide"),
        ("slag", 0, MAX_SLAG, None if config.mode is Mode.VERSUS else 'the mode "versus"'),
        ("reload_in", 0, config.reload_ms, None if config.reload_ms else "reload_ms"),
    ):
        if (number := getattr(plan, name)) and lacking:
            own.add(name, f"does not apply to a game without {lacking}")
        elif number is not None:
            own.between(name, number, low, high)
    _check_bubbles(own, config, plan)
    fields = attrs.asdict(plan, recurse=False)
    given = {name: part for name, part in fields.items() if part not in (None, ()) and own.sound(name)}
    if plan.board:
        # Rows that the config adds on top keep a typed board's first row out of danger.
        height = max(plan.board.height, config.height or 0)
        check_playable(own, "board", make_board(plan.board.width, height, plan.board._layers))
    with faults.within(path):
        own.raise_any()
    return attrs.evolve(base, **given)


def _check_bubbles(faults: Faults, config: Config, plan: TowerSetup) -> None:
    for index, piece in enumerate(plan.bubbles):
        check_droppable(faults, f"bubbles[{index}]", piece)
    if config.level:
        return
    for piece in DROPPABLE:
        wanted, held = plan.bubbles.count(piece), FULL_BAG.count(piece.letter)
        if wanted > held:
            faults.add("bubbles", f"asks for {shown(piece)} {wanted} times, and a bag has {held} (D3)")
    if len(plan.bubbles) > len(FULL_BAG) - LAYOUT:
        faults.add("bubbles", f"at most {len(FULL_BAG) - LAYOUT} can be fixed, not {len(plan.bubbles)} (D3)")
