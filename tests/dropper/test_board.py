import pickle

import pytest

from bubblegames import InvalidInput, dumps, from_data, loads, to_data
from bubblegames.dropper import Board, Cell, Config, Piece, new, trace
from tests.dropper.tables import SUPPORT, F, I, board
from tests.refusals import outside, problems

CLEAN = "....\nF!I=.\nVSGP"


def test_d1_the_tower_is_7_by_16_with_row_0_on_the_floor():
    picture = new(Config(), seed=0).towers[0].board
    assert (picture.width, picture.height) == (7, 16)
    picture = Board.parse(CLEAN)
    assert [picture[Cell(0, 1)], picture[1, 1], picture[2, 1], picture[3, 2]] == [F, I, SUPPORT, None]
    assert picture[0, 0] is Piece.VINE


def test_d1_a_cell_off_the_board_does_not_wrap_round():
    picture = Board.parse(CLEAN)
    assert problems(picture.__getitem__, (-1, 3)) == [outside("column", 0, 3, -1), outside("row", 0, 2, 3)]
    assert problems(picture.__getitem__, 0) == ["cell: expected (column, row), not 0"]
    assert len(problems(picture.__getitem__, (0, 0, 0))) == 1


def test_d1_boards_are_from_3_by_2_to_32_by_64():
    assert Board(3, 2) == Board.parse("...\n...")
    assert Board(32, 64) == Board.parse(("." * 32 + "\n") * 64)
    assert problems(Board, 2, 65) == [outside("width", 3, 32, 2), outside("height", 2, 64, 65)]
    assert problems(Board.parse, "..\n..") == ["a board has 3 to 32 columns, not 2"]
    assert problems(Board.parse, "." * 33) == ["a board has 3 to 32 columns, not 33"]
    assert problems(Board.parse, "...\n" * 65) == ["a board has 2 to 64 rows, not 65"]
    assert problems(Board.parse, " \n") == ["a board has 2 to 64 rows, not 0"]
    assert problems(Board.parse, "...") == ["a board has at least 2 rows; the top one is the danger row"]
    assert problems(Board.parse, "." * 100_001) == [
        "the text of a board has at most 100,000 characters, not 100,001"
    ]
    assert Board.parse(CLEAN.ljust(100_000)).height == 3


def test_d2_each_piece_has_its_letter_points_colour_and_symbol():
    assert [(piece.letter, piece.points, piece.symbol) for piece in Piece] == [
        ("F", 100, "triangle"),
        ("I", 100, "square"),
        ("V", 100, "circle"),
        ("S", 150, "bolt"),
        ("G", 150, "diamond"),
        ("P", 300, "star"),
        ("X", 0, ""),
        ("=", 0, ""),
    ]
    assert len({piece.colour for piece in Piece}) == 8


def test_d2_a_piece_is_known_by_letter_or_name():
    assert {Piece.parse(word) for word in ("I", "i", " Frost ", "ICE", "Ｉ")} == {I}
    assert problems(Piece.parse, "Forst") == ['unknown piece "Forst"; did you mean "frost"?']
    assert problems(Piece.parse, 1) == ["expected a piece's letter or name, not 1"]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff\n . . . .\r\n\r\n\tf ! i = .\r\nv s g p\r\n",
        "….\nＦ！Ｉ＝．\nV\xa0SGP",
        CLEAN.replace("\n", "\r"),
    ],
)
def test_d2_case_spaces_and_blank_lines_do_not_matter(typed):
    assert Board.parse(typed) == Board.parse(CLEAN)
    assert str(Board.parse(typed)) == CLEAN


def test_d2_a_target_mark_belongs_to_the_bubble_before_it():
    assert Board.parse("X!..\n.FS!").targets == ((2, 0), (0, 1))


def test_d2_every_fault_of_a_typed_board_is_listed():
    assert problems(Board.parse, "....\n!...\nQQ=!\nF!!..\n.!..") == [
        'row 1 from the top, "....", has 4 cells, where other rows have 3',
        'row 2 from the top, "!...", has a "!" that does not follow a bubble',
        'row 3 from the top, "QQ=!", has the unknown letter "Q"; expected one of F I V S G P X = or .',
        'row 3 from the top, "QQ=!", has a "!" that does not follow a bubble',
        'row 4 from the top, "F!!..", has a "!" that does not follow a bubble',
        'row 5 from the top, ".!..", has a "!" that does not follow a bubble',
    ]
    assert len(problems(Board.parse, "F.!.\n...")) == 1
    assert problems(Board.parse, b"...") == ["expected the text of a board, not b'...'"]


def test_height_adds_empty_rows_on_top():
    assert str(Board.parse("FI.", height=3)) == "...\n...\nFI."
    assert problems(Board.parse, CLEAN, height=2) == [outside("height", 3, 64, 2)]
    assert problems(Board.parse, "...", height=1) == [outside("height", 2, 64, 1)]


def test_a_board_is_a_value_that_is_written_as_its_rows():
    picture = Board.parse(CLEAN)
    assert to_data(picture) == CLEAN.split()
    copies = [from_data(CLEAN, Board), loads(dumps(picture), Board), pickle.loads(pickle.dumps(picture))]
    assert {*copies, eval(repr(picture))} == {picture}
    assert board("F..", 3) != board("F..", 4)


def test_the_last_row_of_a_lost_tower_can_be_loaded_but_not_played():
    assert problems(trace, from_data(["..."], Board), F, 0) == [
        "board: a board has at least 2 rows; the top one is the danger row"
    ]


def test_the_repr_of_a_lost_towers_last_row_rebuilds_it():
    assert eval(repr(from_data(["F.."], Board))) == from_data("F..", Board)


def test_the_repr_of_the_smallest_board_is_its_text():
    assert repr(Board(3, 2)) == r"Board.parse('...\n...')"


@pytest.mark.parametrize(
    ("kind", "text"),
    [(Piece, 1), (Piece, "Q"), (Board, 1), (Board, ""), (Board, ".."), (Board, "..."), (Board, "." * 10**6)],
    ids=range(7),
)
def test_a_fault_of_the_whole_text_has_the_empty_path(kind, text):
    with pytest.raises(InvalidInput) as caught:
        kind.parse(text)
    assert [problem.path for problem in caught.value.problems] == [""]
