"""A board as a value, and as text (D1, D2)."""

import unicodedata
from collections.abc import Iterator, Sequence

from attrs import frozen

from bubblegames._core.checks.faults import Faults, require_between
from bubblegames._core.errors import expected, invalid
from bubblegames._core.files.marks import written_as
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int
from bubblegames.dropper._grid import (
    EMPTY,
    FILLED,
    MAX_HEIGHT,
    MAX_WIDTH,
    MIN_HEIGHT,
    MIN_WIDTH,
    TARGET,
    Layers,
    grid_of,
)
from bubblegames.dropper._pieces import KIND_BY_LETTER, KINDS, SUPPORT, Cell, Piece

_MAX_TEXT = 100_000
_LETTERS = " ".join(piece.letter for piece in Piece)
_CELLS_NAMED = 6


@frozen(init=False, repr=False)
class Board:
    """The pieces between the floor and the top of a tower. The top row is the danger row.

    `Board(width, height)` is empty, and `Board.parse` reads one from text.
    """

    width: int
    height: int
    _layers: Layers

    def __init__(self, width: int, height: int) -> None:
        faults, width, height = Faults(), as_int(width), as_int(height)
        faults.between("width", width, MIN_WIDTH, MAX_WIDTH)
        faults.between("height", height, MIN_HEIGHT, MAX_HEIGHT)
        faults.raise_any()
        self.__attrs_init__(width, height, EMPTY)

    @staticmethod
    def parse(text: str, *, height: int | None = None) -> "Board":
        """Read a board, top row first: `F I V S G P X`, `=` a support, `.` nothing, `!` after a target.

        Letter case, spaces and blank lines do not matter. `height` adds empty rows on top.
        """
        board = _read(text)
        if height is None and board.height < MIN_HEIGHT:
            raise invalid("", f"a board has at least {MIN_HEIGHT} rows; the top one is the danger row")
        if height is None:
            return board
        height = require_between("height", height, max(MIN_HEIGHT, board.height), MAX_HEIGHT)
        return make_board(board.width, height, board._layers)

    @property
    def rows(self) -> tuple[tuple[Piece | None, ...], ...]:
        """Every cell at once, from the bottom row up: `rows[row][column]`. Iterating a board gives these."""
        rows: list[list[Piece | None]] = [[None] * self.width for _ in range(self.height)]
        for (column, row), piece in self.pieces.items():
            rows[row][column] = piece
        return tuple(map(tuple, rows))

    @property
    def pieces(self) -> dict[Cell, Piece]:
        """The piece in each filled cell, as a new dict."""
        listed, layers = grid_of(self.width).listed, self._layers
        return {cell: piece for piece, kind in KINDS.items() if layers[kind] for cell in listed(layers[kind])}

    @property
    def targets(self) -> tuple[Cell, ...]:
        """The cells of the bubbles that are marked as targets, from the bottom row up."""
        return grid_of(self.width).listed(self._layers[TARGET])

    @property
    def anchors(self) -> tuple[Cell, ...]:
        """The cells of the bubbles that hold the others up (D4), from the bottom row up."""
        grid = grid_of(self.width)
        return grid.listed(grid.anchors(self._layers))

    def __getitem__(self, cell: tuple[int, int]) -> Piece | None:
        """The piece in the cell `(column, row)`, or None. A cell off the board is `InvalidInput`."""
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise expected("cell", "(column, row)", cell)
        faults, column, row = Faults(), as_int(cell[0]), as_int(cell[1])
        faults.between("column", column, 0, self.width - 1)
        faults.between("row", row, 0, self.height - 1)
        faults.raise_any()
        bit = grid_of(self.width).mask([Cell(column, row)])
        return next((piece for piece, kind in KINDS.items() if self._layers[kind] & bit), None)

    def __iter__(self) -> Iterator[tuple[Piece | None, ...]]:
        return iter(self.rows)

    def __str__(self) -> str:
        return "\n".join(rows_of(self))

    def __repr__(self) -> str:
        if self.height < MIN_HEIGHT:  # All that is left of a lost tower, which `parse` refuses.
            return f"from_data([{str(self)!r}], Board)"
        return f"Board.parse({str(self)!r})"


def make_board(width: int, height: int, layers: Layers) -> Board:
    board = object.__new__(Board)
    board.__attrs_init__(width, height, layers)
    return board


def redrawn(board: Board, layers: Layers) -> Board:
    """A board of the same size with other pieces."""
    return make_board(board.width, board.height, layers)


def rows_of(board: Board) -> tuple[str, ...]:
    """The board's text, top row first."""
    rows = [["."] * board.width for _ in range(board.height)]
    for (column, row), piece in board.pieces.items():
        rows[row][column] = piece.letter
    for column, row in board.targets:
        rows[row][column] += "!"
    return tuple(map("".join, reversed(rows)))


def check_held(faults: Faults, path: str, board: Board) -> None:
    """Every bubble is held (D4)."""
    grid = grid_of(board.width)
    if loose := grid.loose(board._layers):
        faults.add(path, f"nothing holds up {_named(grid.listed(loose))} (D4)")


def check_playable(faults: Faults, path: str, board: Board) -> None:
    """Every bubble is held, and there is an empty danger row with a row under it (D4, D18)."""
    check_held(faults, path, board)
    grid, top = grid_of(board.width), board.height - 1
    if board.height < MIN_HEIGHT:
        faults.add(path, f"a board has at least {MIN_HEIGHT} rows; the top one is the danger row")
    elif in_danger := board._layers[FILLED] & grid.floor << top * grid.stride:
        cells = _named(grid.listed(in_danger))
        faults.add(path, f"the top row is the danger row and must be empty, but has {cells} (D4)")


def _named(cells: Sequence[Cell]) -> str:
    places = ", ".join(f"({column}, {row})" for column, row in cells[:_CELLS_NAMED])
    more = f" and {len(cells) - _CELLS_NAMED} more" if len(cells) > _CELLS_NAMED else ""
    return f"what is at (column, row) {places}{more}"


def _read(text: str) -> Board:
    """A board of any height from 1, which is all that is left of a tower whose floor reached the top."""
    if not isinstance(text, str):
        raise expected("", "the text of a board", text)
    if len(text) > _MAX_TEXT:
        raise invalid("", f"the text of a board has at most {_MAX_TEXT:,} characters, not {len(text):,}")
    # NFKC reads full-width letters, and the ellipsis that an editor makes of three dots.
    # It goes letter by letter, since a long run of accents would take quadratic time.
    if not text.isascii():
        text = "".join([unicodedata.normalize("NFKC", letter) for letter in text.removeprefix("\ufeff")])
    rows = [row for line in text.splitlines() if (row := "".join(line.split()))]
    if not 1 <= len(rows) <= MAX_HEIGHT:
        raise invalid("", f"a board has {MIN_HEIGHT} to {MAX_HEIGHT} rows, not {len(rows)}")
    widths = [len(row) - row.count("!") for row in rows]
    width = max(widths, key=widths.count)
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise invalid("", f"a board has {MIN_WIDTH} to {MAX_WIDTH} columns, not {width}")
    faults, layers = Faults(), list(EMPTY)
    for line, row in enumerate(rows):
        if widths[line] == width:
            problems = _read_row(row, (len(rows) - 1 - line) * grid_of(width).stride, layers)
        else:
            problems = [f"has {widths[line]} cells, where other rows have {width}"]
        for problem in dict.fromkeys(problems):
            faults.add("", f"row {line + 1} from the top, {shown(row)}, {problem}")
    faults.raise_any()
    return make_board(width, len(rows), tuple(layers))


def _read_row(row: str, index: int, layers: list[int]) -> list[str]:
    """Put the row's pieces in the layers, from the bit `index` on, and return what is wrong with it."""
    problems, bubble = [], 0
    for letter in row:
        if letter == "!":
            if not bubble:
                problems.append('has a "!" that does not follow a bubble')
            layers[TARGET] |= bubble
            bubble = 0
            continue
        bubble = 0
        if (kind := KIND_BY_LETTER.get(letter)) is not None:
            layers[kind] |= 1 << index
            layers[FILLED] |= 1 << index
            bubble = 0 if kind == SUPPORT else 1 << index
        elif letter != ".":
            problems.append(f"has the unknown letter {shown(letter)}; expected one of {_LETTERS} or .")
        index += 1
    return problems


def _decode(written: str | tuple[str, ...]) -> Board:
    return _read(written if isinstance(written, str) else "\n".join(written))


written_as(Board, tuple[str, ...], rows_of, _decode, accepted=tuple[str, ...] | str, as_typed="{}\n".format)
