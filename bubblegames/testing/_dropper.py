"""Hypothesis strategies for Bubble Dropper."""

from functools import cache
from typing import TypeVar

import attrs
from hypothesis import strategies as st

from bubblegames import dropper
from bubblegames.dropper._board import make_board
from bubblegames.dropper._grid import grid_of, without

T = TypeVar("T")

_COLOURS = "FIVSG"
_NAMES = ("Level", "珍珠奶茶", "Crème", '</text><script>"a,b"')


@st.composite
def dropper_boards(draw: st.DrawFn, *, max_width: int = 9, max_height: int = 12) -> dropper.Board:
    """Boards in which every bubble is held and the danger row is empty.

    Most have few colours and tall stacks, so that drops match, cut bubbles off and start cascades.
    """
    width = draw(st.integers(3, max_width))
    height = draw(st.integers(2, max_height))
    colours = draw(st.lists(st.sampled_from(_COLOURS), min_size=1, max_size=5, unique=True))
    letters = [
        *colours * 3,
        *draw(st.lists(st.sampled_from([".", "P", "X", "=", f"{colours[0]}!"]), max_size=6)),
    ]
    # One draw for all cells is far cheaper than one for each, and still shrinks toward an empty board.
    cells = draw(st.binary(min_size=width * (height - 1), max_size=width * (height - 1)))
    filled = [letters[cell % len(letters)] if cell else "." for cell in cells]
    rows = draw(st.integers(1, height - 1))
    text = "\n".join("".join(filled[row * width : (row + 1) * width]) for row in reversed(range(rows)))
    layers, grid = dropper.Board.parse(text, height=height)._layers, grid_of(width)
    return make_board(width, height, tuple(without(layers, grid.loose(layers))))


@st.composite
def dropper_levels(
    draw: st.DrawFn, *, max_width: int = 7, max_height: int = 8, max_queue: int = 8
) -> dropper.Level:
    """Valid levels of all three goals, whose queues favour the board's colours. Not all can be won."""
    board = draw(dropper_boards(max_width=max_width, max_height=max_height))
    rows = str(board).splitlines()
    if not set("".join(rows)) - set(".="):
        rows[-1] = "F" + rows[-1][1:]
    text, goal = "\n".join(rows), draw(st.sampled_from(dropper.Goal))
    if goal is dropper.Goal.TARGETS and "!" not in text:
        first = next(letter for letter in text if letter.isalpha())
        text = text.replace(first, f"{first}!", 1)
    letters = [*(colour for colour in _COLOURS if colour in text), *"PG"]
    return dropper.Level(
        draw(st.sampled_from(_NAMES)),
        dropper.Board.parse(text),
        draw(st.lists(st.sampled_from(letters), min_size=1, max_size=max_queue)),
        goal,
        draw(st.sampled_from((300, 1_000, 3_000))) if goal is dropper.Goal.SCORE else None,
    )


def dropper_configs(*, extended: bool = True) -> st.SearchStrategy[dropper.Config]:
    """Configs of every mode. Most towers are small, with a tide that brings cascades and Slag.

    If `extended`, they also use `nudges`, `breach_loses`, `rows`, `rise_turns` and `reload_ms`, and some are
    as recommended or play a level of the campaign.
    """
    return _configs(extended)


@cache
@st.composite
def _configs(draw: st.DrawFn, extended: bool) -> dropper.Config:
    def option(usual: T, *others: T) -> T:
        return draw(st.sampled_from((usual, *others))) if extended else usual

    mode, nudges = draw(st.sampled_from(dropper.Mode)), option(False, True)
    if mode is dropper.Mode.CAMPAIGN:
        levels = st.sampled_from(dropper.levels()) if option(False, True) else dropper_levels()
        return dropper.Config(mode=mode, level=draw(levels), nudges=nudges)
    players = draw(st.integers(2 if mode is dropper.Mode.VERSUS else 1, 4))
    if extended and draw(st.integers(0, 7)) == 7:
        return dropper.recommended(mode=mode, players=players)
    width, height = draw(st.sampled_from(((5, 6), (5, 9), (6, 8), (None, None), (5, 3), (12, 7))))
    tide = draw(st.sampled_from((0, 1, 3)))
    most_handicap = 0 if height == 3 else 3
    rows = option(None, *range((height or 16) - most_handicap))
    shared = dropper.Config(players=players, width=width, height=height, tide=tide, nudges=nudges, rows=rows)
    if mode is dropper.Mode.STANDARD:
        return attrs.evolve(
            shared,
            first=draw(st.none() | st.integers(0, players - 1)),
            breach_loses=option(True, False),
            rise_turns=option(None, 1, 2, 5),
        )
    handicap = st.integers(0, most_handicap)
    return attrs.evolve(
        shared,
        mode=mode,
        breach_loses=False,
        rise_ms=draw(st.sampled_from((None, 1, 1_000, 60_000))),
        handicaps=draw(st.just([]) | st.lists(handicap, min_size=players, max_size=players)),
        reload_ms=option(0, 1, 500, 5_000),
    )
