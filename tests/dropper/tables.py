"""Short ways to set up and play a position. Boards are written top row first, with spaces between rows."""

import functools
import itertools
import typing

import attrs

from bubblegames import Tick, dropper
from bubblegames.dropper import Board, Config, Drop, Level, Nudge, Piece, Setup, Swap

F, I, V, S, G, P, X, SUPPORT = map(Piece.parse, "FIVSGPX=")  # noqa: E741

# Fire dropped straight down the column chains this many waves.
CHAINS = [
    ("PFPVIV .FVGXS .IXXG. IPGSS. XPGISF XPPXIG XGXGXS", 0, 5),
    ("GSVV.F.GI XFFXSFPPG IFV=XFVS. VXG.VVG.P SGP===VG= F..GFPSPF", 4, 5),
    ("FIGIFSI XFSGFGF SSGVVFG XGXVGGI XSIIVII GFGGGFV", 3, 6),
    ("FGISVFVS SIFVFVIF SGISIFSG SGFSISVF FSGFVGGG SSIGSGVF VGFVFVVS", 4, 7),
]
# Fire in column 4 pops for 300, and cuts off two bubbles.
ROOT_CUT = "...S... ...G... ..FF..X"
# Fire in column 2 pops for 300, and a fall then pops three Gravity for twice 450.
CASCADE = "...GS.. ...FI.. .GGFI.X"


def board(rows, height=None):
    """The board, with one empty row on top unless a height is given."""
    return Board.parse("\n".join(rows.split()), height=height or len(rows.split()) + 1)


def drawn(picture):
    """The board's text without its empty rows on top."""
    rows = str(picture).split()
    while rows and not rows[0].strip("."):
        del rows[0]
    return " ".join(rows)


def game(rows=None, bubbles="", *, seed=0, height=8, setup=None, **options):
    options.setdefault("nudges", True)  # A nudge is the shortest way to pass a turn.
    position = Setup(board=rows and board(rows, height), bubbles=list(bubbles), **setup or {})
    return dropper.new(Config(height=height if rows else None, **options), seed=seed, setup=position)


def level(rows="FF..X", queue="FFF", goal="clear", points=None, *, height=6, name="Test", **notes):
    return Level(name, board(rows, height), list(queue), goal, points, **notes)


def campaign(puzzle, **setup):
    return dropper.new(Config(mode="campaign", level=puzzle, nudges=True), seed=0, setup=Setup(**setup))


def play(state, *actions):
    """The last state and all the events. Every step must be valid, and told in full by its events."""
    told = []
    for action in actions:
        after, events = dropper.step(state, action)
        dropper.validate(after)
        assert functools.reduce(dropper.advance, events, dropper.view(state, 0)) == dropper.view(after, 0)
        state = after
        told += events
    return state, told


def only(events, *kinds):
    return [event for event in events if isinstance(event, kinds)]


def frames(state, *actions):
    """Each event of these actions, with the view just before it."""
    events = play(state, *actions)[1]
    views = itertools.accumulate(events, dropper.advance, initial=dropper.view(state, 0))
    return list(zip(views, events, strict=False))


def one_of_each_event():
    """Every kind of event, with the view just before it."""
    versus = game(CASCADE, "F", mode="versus", tide=1, reload_ms=9, setup={"slag": 1, "charges": [1, 0]})
    last_of_bag = attrs.evolve(game(), towers=(attrs.evolve(game().towers[0], hopper=""),))
    found = [
        *frames(versus, Drop(0, 2), Drop(0, 1), Swap(0), Nudge(1), Tick(10**6)),
        *frames(game(ROOT_CUT, "F", mode="versus"), Drop(0, 4)),
        *frames(game("X.... FF.SS", "FS"), Drop(0, 2), Drop(0, 2)),
        *frames(game("V.... II..X", "I", mode="endless"), Drop(0, 2)),
        *frames(game("V.SS.", "S"), Drop(0, 4)),
        *frames(last_of_bag, Drop(0, 0)),
        (dropper.view(versus, 0), dropper.award(versus, 0, 5).events[0]),
    ]
    by_kind = {type(event): (seen, event) for seen, event in found}
    assert set(by_kind) == set(typing.get_args(dropper.Event))
    return list(by_kind.values())
