"""The engine against the shared cases and the slow model, and against its own mirror image."""

import json
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bubblegames.dropper import Board, Fell, Piece, Scored, resolve
from bubblegames.dropper._grid import grid_of
from bubblegames.dropper._pieces import KINDS
from bubblegames.dropper._rules.flight import landings
from bubblegames.testing._dropper import dropper_boards
from tests.dropper.model import Model
from tests.dropper.tables import CHAINS, F, board, only

CASES = json.loads((Path(__file__).parents[1] / "drops.json").read_text())
letters, slopes, columns = st.sampled_from("FIVSGP"), st.integers(-4, 4), st.integers(0, 31)


def agreed(picture, letter, column, slope):
    """The engine's result, which must be the model's down to each event."""
    result = resolve(picture, Piece.parse(letter), column, slope)
    model = Model(str(picture))
    assert set(picture.anchors) == model.anchors()
    dropped, *events = result.events
    log = [
        (
            type(event).__name__,
            [(f.start, f.end) for f in event.falls] if type(event) is Fell else list(event.cells),
        )
        for event in events
        if type(event) is not Scored
    ]
    found = (list(dropped.path), list(dropped.punched), str(result.board), result.score, result.wave_count)
    assert (*found, result.avalanched, log) == model.drop(letter, column, slope)
    running = 0
    for scored in only(events, Scored):
        running += scored.points
        assert scored.score == running
    assert running == result.score
    return result


def mirrored(picture):
    model = Model(str(picture))
    model.cells = {(model.width - 1 - x, y): piece for (x, y), piece in model.cells.items()}
    return Board.parse(str(model))


def test_all_219_cases():
    assert len(CASES) == 219
    for case in CASES:
        result = agreed(Board.parse("\n".join(case["board"])), case["piece"], case["column"], case["slope"])
        found = {
            "rest": list(result.rest),
            "after": str(result.board).split(),
            "score": result.score,
            "wave_count": result.wave_count,
            "avalanched": result.avalanched,
        }
        assert case | found == case


@pytest.mark.parametrize(("rows", "column", "waves"), CHAINS)
def test_long_chains_agree_with_the_model(rows, column, waves):
    assert agreed(board(rows), "F", column, 0).wave_count == waves


@settings(max_examples=150)
@given(dropper_boards(), letters, columns, slopes)
def test_the_engine_agrees_with_the_model(picture, letter, column, slope):
    result = agreed(picture, letter, column % picture.width, slope)
    assert picture[result.rest] is None or letter == "G"


@settings(max_examples=10)
@given(dropper_boards(max_width=32, max_height=64), letters, columns, slopes)
def test_the_engine_agrees_with_the_model_on_large_boards(picture, letter, column, slope):
    assert agreed(picture, letter, column % picture.width, slope).board.height == picture.height


def test_the_longest_flight_of_the_largest_board():
    assert len(agreed(Board(32, 64), "F", 31, 4).events[0].path) == 1 + 63 * 3


def test_the_engine_agrees_with_the_model_around_long_chains():
    """Random boards almost never chain five waves, so these are known chains with some cells changed."""
    lengths = []

    @settings(max_examples=60)
    @given(
        st.sampled_from(CHAINS),
        st.lists(st.tuples(st.integers(0, 60), st.sampled_from("FIVSGPX=")), max_size=3),
    )
    def near(chain, changes):
        rows, column, _ = chain
        cells = list(rows)
        for index, letter in changes:
            if cells[index % len(cells)] not in " .=":
                cells[index % len(cells)] = letter
        lengths.append(agreed(board("".join(cells)), "F", column, 0).wave_count)

    near()
    assert sum(length >= 5 for length in lengths) >= 10


@settings(max_examples=80)
@given(dropper_boards(), letters, columns, slopes)
def test_law_9_a_mirrored_board_and_aim_give_the_mirrored_result(picture, letter, column, slope):
    piece, column, right = Piece.parse(letter), column % picture.width, picture.width - 1
    one, other = (
        resolve(picture, piece, column, slope),
        resolve(mirrored(picture), piece, right - column, -slope),
    )
    assert other.board == mirrored(one.board)
    assert other.events[0].path == tuple((right - x, y) for x, y in one.events[0].path)
    assert (other.score, other.wave_count, other.avalanched) == (one.score, one.wave_count, one.avalanched)


@pytest.mark.parametrize(("rows", "column", "waves"), CHAINS)
def test_law_9_holds_through_long_chains(rows, column, waves):
    other = resolve(mirrored(board(rows)), F, board(rows).width - 1 - column)
    assert (other.board, other.wave_count) == (mirrored(resolve(board(rows), F, column).board), waves)


@settings(max_examples=25)
@given(dropper_boards(max_width=6, max_height=7), st.sampled_from("FG"))
@example(board("XSF.. ..... XI..V ...=. .V...", 7), "F")
@example(board("XSF.. ..... XI..V ...=. .V...", 7), "G")
def test_each_distinct_landing_comes_once_with_its_plainest_aim(picture, letter):
    grid, plainest = grid_of(picture.width), {}
    for slope in (0, -1, 1, -2, 2, -3, 3, -4, 4):
        for column in range(picture.width):
            path, punched = Model(str(picture)).fly(letter, column, slope)
            plainest.setdefault((grid.mask(path[-1:]), grid.mask(punched)), (column, slope))
    found = landings(grid, picture.height, picture._layers, KINDS[Piece.parse(letter)])
    assert [((rest, holes), (aim.column, aim.slope)) for rest, holes, aim in found] == list(plainest.items())
