"""An .xlsx workbook to and from the CSV of its cards."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, Final, cast

from bubblegames._core.errors import InvalidInput, design_extra, invalid
from bubblegames._core.files.parsing import check_size
from bubblegames._core.files.sheets.cells import escaped, unguarded
from bubblegames._core.files.sheets.columns import HEADER_WITHIN, header_score
from bubblegames._core.files.sheets.rows import write_csv
from bubblegames._core.limits import MAX_DOCUMENT_BYTES
from bubblegames._core.text.quoting import shown

_MOST_UNPACKED: Final = 8 * 2**20
_MOST_READ: Final = 3_000_000  # Rows, cells and characters together. A small file can describe any number.
_LONGEST_CELL: Final = 32_767
_PICTURES: Final = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
# A workbook's own escape for a character, as in `_x000D_`.
_LIKE_ESCAPE: Final = re.compile("x[0-9a-f]{4}_", re.IGNORECASE)


def is_sheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv", ".xlsx"))


def as_csv(name: str, data: bytes) -> tuple[str | bytes, list[str]]:
    """The cards in a spreadsheet's file, and the titles of a workbook's other visible sheets."""
    if not name.lower().endswith(".xlsx"):
        return data, []
    with design_extra("a workbook", "openpyxl"):
        from openpyxl import load_workbook
    try:
        _check_unpacked(data)
        with (
            warnings.catch_warnings(action="ignore"),  # They are about formatting that is not kept.
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            return _Reader().cards(values, formulas)
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        cause = str(error)[:200]
        raise invalid("", f"this is not an .xlsx workbook, or it has a password ({cause})") from None


def as_workbook(text: str) -> bytes:
    """The CSV that a deck writes as a workbook, in which a cell is a number or else text for good."""
    with design_extra("a workbook", "openpyxl"):
        from openpyxl import Workbook
        from openpyxl.styles import Font
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    for number, row in enumerate(csv.reader(io.StringIO(text, newline="")), 1):
        sheet.append([_stored(cell, number) for cell in row])
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].coordinate[:-1]].width = min(widest + 3, 60)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    book.save(out := io.BytesIO())
    return out.getvalue()


def _stored(cell: str, number: int) -> str | int | None:
    if re.fullmatch("-?[0-9]{1,15}", cell):
        return int(cell)
    if _LIKE_ESCAPE.search(text := unguarded(cell)):
        cell = escaped(text).replace("_", r"\u005f")
    elif text.isprintable() and unguarded(text.strip()) == text:
        cell = text
    if len(cell) > _LONGEST_CELL:
        raise invalid(f"row {number}", f"a workbook's cell holds at most {_LONGEST_CELL:,} characters")
    return cell or None


def _check_unpacked(data: bytes) -> None:
    """A zip file says how large each part is, and `zipfile` unpacks no more than that."""
    check_size(data, "workbook")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        total = 0
        for part in archive.infolist():
            with archive.open(part) as file:
                is_picture = file.read(4).startswith(_PICTURES) and part.file_size < MAX_DOCUMENT_BYTES
            if (total := total + 1_000 + (0 if is_picture else part.file_size)) > _MOST_UNPACKED:
                raise invalid("", f"the workbook unpacks to more than the limit of {_MOST_UNPACKED >> 20} MB")


class _Reader:
    _read = 0

    def cards(self, values: Any, formulas: Any) -> tuple[str, list[str]]:
        visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        found = [sheet for sheet in visible if self._has_header(sheet)] or visible[:1]
        if len(found) > 1:
            titles = " and ".join(shown(sheet.title) for sheet in found[:2])
            raise invalid("", f"the sheets {titles} both hold cards; put the deck on one, and hide the rest")
        rows = []
        for cells, typed in zip(self._rows(found[0]), self._rows(formulas[found[0].title]), strict=True):
            for cell, formula in zip(cells, typed, strict=True):
                if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
                    advice = "open the workbook in a spreadsheet program, and save it"
                    raise invalid(f"cell {formula.coordinate}", f"this formula has no result yet; {advice}")
            rows.append([_text(cell.value) for cell in cells])
        self._fill_merged(found[0], rows)
        return write_csv(rows), [sheet.title for sheet in visible if sheet not in found]

    def _fill_merged(self, sheet: Any, rows: list[list[str]]) -> None:
        """A cell that is merged downwards counts for each row that has cells of its own."""
        from openpyxl.utils import range_boundaries

        filled = list(map(any, rows))
        with sheet._get_source() as xml:  # openpyxl lists merges only in the mode that builds every cell.
            merges = re.findall(rb"""mergeCell\s+ref=["']([A-Z]+[1-9][0-9]*:[A-Z]+[0-9]+)""", xml.read())
        for merge in merges:
            left, top, _, bottom = cast("tuple[int, ...]", range_boundaries(merge.decode()))
            text = "".join(rows[top - 1][left - 1 : left]) if top <= len(rows) else ""
            for number in range(top, min(bottom, len(rows))):
                self._count(sheet, left + len(text))
                if filled[number]:
                    rows[number] += [""] * (left - len(rows[number]))
                    rows[number][left - 1] = text

    def _has_header(self, sheet: Any) -> bool:
        filled = (texts for row in self._rows(sheet) if any(texts := [_text(cell.value) for cell in row]))
        return any(header_score(texts) == 2 for texts in islice(filled, HEADER_WITHIN))

    def _rows(self, sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # Some programs state a wrong size, and rows past it would be dropped.
        for row in sheet.iter_rows():
            self._count(sheet, 1 + sum(1 + len(str(cell.value or "")) for cell in row))
            yield row

    def _count(self, sheet: Any, size: int) -> None:
        self._read += size
        if self._read > _MOST_READ:
            raise invalid("", f"the sheet {shown(sheet.title)} is too large; delete what is not cards")


def _text(value: object) -> str:
    """A cell's value as a spreadsheet would save it in CSV, to its fifteen digits."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, str):
        return re.sub("(?:\r|_x000D_)\n?", "\n", value).strip()
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value).removesuffix(" 00:00:00")
