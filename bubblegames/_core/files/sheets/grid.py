"""A CSV file as rows of cells under their headings."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, NamedTuple

from bubblegames._core.errors import invalid
from bubblegames._core.files.parsing import parse
from bubblegames._core.files.sheets.cells import guarded
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import fold_keyword

_SEPARATORS: Final = ",;\t|"
_HEADER_WITHIN: Final = 100
_MOST_ROWS: Final = 2**20  # As many as a spreadsheet has.
_MOST_COLUMNS: Final = 2**14
_ALSO_CALLED: Final = {
    "kind": ("type", "cardtype", "cardkind"),
    "name": ("card", "cardname"),
    "copies": ("count", "quantity", "qty"),
    "hitpoints": ("hp",),
    "effects": ("effect",),
    "recipe": ("ingredients",),
    "notes": ("note", "comment", "comments", "remarks"),
}
_PROPER: Final = {other: word for word, others in _ALSO_CALLED.items() for other in others}


def column_key(heading: str) -> str:
    """The key under which two headings, or a heading and a field, mean the same."""
    word = fold_keyword(heading[:100].partition("(")[0].rstrip(" :*?"))
    return _PROPER.get(word, word)


class Grid(NamedTuple):
    """The headings, and each row that holds something with the number that a spreadsheet shows for it."""

    header_row: int
    headings: list[str]
    rows: list[tuple[int, list[str]]]

    def column(self, key: str) -> list[str]:
        index = [*map(column_key, self.headings)].index(key)
        return [cells[index] for _, cells in self.rows if index < len(cells)]


def read_grid(data: str | bytes) -> Grid:
    return parse(data, "CSV", lambda raw: _grid(raw.decode("utf-8-sig")))


def write_grid(rows: Iterable[Iterable[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(guarded, cells) for cells in rows)
    return out.getvalue()


def _grid(text: str) -> Grid:
    for separator in _SEPARATORS:
        start = csv.reader(io.StringIO(text[: 2**16], newline=""), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(islice(start, _HEADER_WITHIN), 1):
            if {"kind", "name"} <= {*map(column_key, cells)}:
                headings = [cell.strip() for cell in cells]
                rows = (row for row in _rows(text, separator) if row[0] > number and row[1] != headings)
                return Grid(number, headings, list(rows))
    raise invalid(
        "", 'no header row was found: it needs the columns "kind" and "name", as `convert` writes them'
    )


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, so that a quote that was left open cannot swallow the rows after it.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
                raise invalid(f"row {number}", "the sheet is larger than a spreadsheet can be")
            if (held := "".join(cells).strip()) and not (held[0] == "#" and held == cells[0].strip()):
                if (filled := filled + 1) > 2 * MAX_CARDS:
                    raise invalid(f"row {number}", f"a deck has at most {MAX_CARDS:,} cards")
                yield number, [cell.strip().replace("\r\n", "\n") for cell in cells]
    except csv.Error as error:
        raise invalid(
            f"row {number + 1}", f"this is not valid CSV; is a quote left open? ({error})"
        ) from None
