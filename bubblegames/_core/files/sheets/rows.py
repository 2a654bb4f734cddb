"""A CSV file to and from rows of cells, whatever they mean."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple

from bubblegames._core.errors import invalid
from bubblegames._core.files.parsing import parse

SEPARATORS: Final = ",;\t|"
_MOST_ROWS: Final = 2**20  # As many as a spreadsheet has.
_MOST_COLUMNS: Final = 2**14
_MOST_FILLED: Final = 10_000
# Between tabs Excel quotes cells and Google Sheets does not, so a quote that encloses no cell is text.
_QUOTED: Final = r'"(?:[^"\t]++|"")*+"|"(?:[^"\r\n]++|"")*+"'
_STARTS_WITH_QUOTE: Final = re.compile(rf'(?<![^\t\r\n]) *+(?:({_QUOTED}) *+(?![^\t\r\n])|("[^\t\r\n]*+))')


class Row(NamedTuple):
    """A row that holds something, with the number that a spreadsheet shows for it."""

    number: int
    cells: list[str]


def read_csv(data: str | bytes, header_score: Callable[[list[str]], int]) -> list[Row]:
    """The rows, split by the separator that makes the best header of one of the first."""
    text = parse("CSV", lambda raw: raw.decode("utf-8-sig"), data)
    separator = max(
        SEPARATORS, key=lambda each: max(map(header_score, _split(text[: 2**16], each)), default=0)
    )
    return list(_rows(text, separator))


def write_csv(rows: Iterable[Iterable[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == "\t":
        text = _STARTS_WITH_QUOTE.sub(lambda cell: cell[1] or quoted(cell[2]), text, count=_MOST_ROWS)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _rows(text: str, separator: str) -> Iterator[Row]:
    number = filled = 0
    try:
        for number, cells in enumerate(_split(text, separator, strict=True), 1):
            if number > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
                raise invalid(f"row {number}", "the sheet is larger than a spreadsheet can be")
            if "".join(cells).strip():
                if (filled := filled + 1) > _MOST_FILLED:
                    raise invalid(f"row {number}", f"a sheet has at most {_MOST_FILLED:,} filled rows")
                yield Row(number, [cell.strip().replace("\r\n", "\n") for cell in cells])
    except csv.Error as error:
        message = f"this is not valid CSV; is a quote left open? ({error})"
        raise invalid(f"row {number + 1}", message) from None
