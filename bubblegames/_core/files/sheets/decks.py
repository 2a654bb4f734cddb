"""Any deck to and from rows. A deck's fields are the kinds of row, and their cards' fields the columns."""

import re
import typing
from collections.abc import Mapping
from itertools import groupby
from typing import Any, Final, Generic, NamedTuple, TypeVar

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, field_of, require_between
from bubblegames._core.errors import InvalidInput, Problem, invalid
from bubblegames._core.files.documents import from_data, from_source
from bubblegames._core.files.sheets import cells
from bubblegames._core.files.sheets.cells import Notation
from bubblegames._core.files.sheets.columns import column_key, find_columns, find_header, header_score
from bubblegames._core.files.sheets.rows import SEPARATORS, Row, read_csv, write_csv
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import fold_keyword, nearest, unknown
from bubblegames._core.text.quoting import shown

T = TypeVar("T")

_CARD_PATH: Final = re.compile(r"\b(\w+)\[(\d+)\](?:\.(\w+))?")
_COMMENTED: Final = re.compile(r"#(?!N/A$|[A-Z/0]+[!?]$)")  # A formula that fails shows `#N/A` or `#REF!`.


class _Kind(NamedTuple):
    """One of a deck's lists: its key, the word for one of its cards, and their fields by column."""

    key: str
    word: str
    cls: Any
    required: bool
    fields: dict[str, shapes.Field]


def deck_to_csv(deck: object, notations: Mapping[str, Notation]) -> str:
    """Equal cards that follow each other share a row. Columns that no card fills are left out."""
    kinds, rows = _kinds(type(deck)), list[dict[str, str]]()
    for kind in (kind for word, kind in kinds.items() if word == kind.word):
        for card, run in groupby(getattr(deck, kind.key)):
            rows.append(row := {"kind": kind.word})
            for column, field in kind.fields.items():
                if (part := getattr(card, field.name)) != attrs.fields_dict(kind.cls)[field.name].default:
                    text = _notation(column, field, notations).write(part)
                    guard = cells.escaped if _holds_rows(text, kinds) else cells.guarded
                    row[column] = text if isinstance(part, int) else guard(text)
            if (copies := len(list(run))) > 1:
                row["copies"] = str(copies)
    used = {key: heading for key, heading in _headings(kinds).items() if any(row.get(key) for row in rows)}
    return write_csv([used.values(), *([row.get(key, "") for key in used] for row in rows)])


def deck_from_csv(cls: type[T], data: str | bytes, notations: Mapping[str, Notation], source: str) -> T:
    with from_source(source):
        return Sheet(cls, read_csv(data, header_score)).deck(notations)


def fit(cls: type, rows: list[Row]) -> tuple[int, int]:
    """How many rows are of one of this deck's kinds, and how many headings are its columns."""
    kinds, keys = _kinds(cls), [*map(column_key, find_header(rows).cells)]
    words = [cell for row in rows for cell, key in zip(row.cells, keys, strict=False) if key == "kind"]
    return sum(fold_keyword(word) in kinds for word in words), len(_headings(kinds).keys() & keys)


class Sheet(Generic[T]):
    """Rows of cells as the cards of a deck of this class. `unread` has the headings that are left alone."""

    def __init__(self, cls: type[T], rows: list[Row]) -> None:
        self._cls, self._kinds, self._header = cls, _kinds(cls), find_header(rows)
        self._rows = [row for row in rows if row.cells != self._header.cells]
        named = [row for row in self._rows if self._kinds.keys() & map(str.lower, row.cells)]
        self._columns = find_columns(self._header, named, _headings(self._kinds))
        self.unread = {
            at: cell for at, cell in enumerate(self._header.cells) if cell and at not in self._columns
        }
        self._first = min([*self._columns, *self.unread])
        # A first column of the designer's own may number every card, as in `#12`.
        self._is_numbered = self._first in self.unread and all(map(self._start, named))

    def deck(self, notations: Mapping[str, Notation]) -> T:
        self._require_columns()
        cards: dict[str, list[object]] = {kind.key: [] for kind in self._kinds.values()}
        numbers: dict[str, list[int]] = {kind.key: [] for kind in self._kinds.values()}
        faults = Faults()
        for row in self._rows:
            try:
                if not (given := self._given(row)):
                    continue
                kind, card, copies = _card(given, self._kinds, notations)
            except InvalidInput as error:
                for problem in error.problems:
                    faults.add(self._place(row.number, problem.path), problem.message)
            else:
                if len(cards[kind.key]) + copies > MAX_CARDS:
                    raise invalid(f"row {row.number}", f"a deck has at most {MAX_CARDS:,} cards")
                cards[kind.key] += [card] * copies
                numbers[kind.key] += [row.number] * copies
        faults.raise_any()
        try:
            return self._cls(**cards)
        except InvalidInput as error:
            placed = (self._placed(problem, numbers) for problem in error.problems)
            raise InvalidInput(dict.fromkeys(placed)) from None

    def _require_columns(self) -> None:
        for kind in self._kinds.values():
            for column, field in kind.fields.items():
                if kind.required and field.required and column not in self._columns.values():
                    needs = f"a card of the kind {shown(kind.word)} needs"
                    raise invalid(
                        f"row {self._header.number}", f"there is no column {shown(field.key)}, which {needs}"
                    )

    def _given(self, row: Row) -> dict[str, str]:
        """A card's filled cells by column, and none for a title or a comment."""
        if any(_holds_rows(cell, self._kinds, self._columns.get(0) == "kind") for cell in row.cells if cell):
            raise invalid("", "a cell runs on into the next card's row; is a quote left open?")
        given = {key: cell for at, cell in enumerate(row.cells) if cell and (key := self._columns.get(at))}
        comment = self._start(row)[self._is_numbered :]
        if comment == "#" or _COMMENTED.match(given.get("kind", "")):
            return {}
        if (comment.startswith("#") or row.number < self._header.number) and not self._is_like_card(given):
            return {}
        if comment.startswith("#"):
            advice = "put the # before its kind to leave it out, or make the kind the first column to keep it"
            raise invalid("", f"{shown(comment)} could start a comment or a card; {advice}")
        for at, cell in enumerate(row.cells):
            if cell and at not in self._columns and at not in self.unread:
                raise invalid(
                    "", f"{shown(cell)} is under no heading; a cell that holds a separator needs quotes"
                )
        return given

    def _start(self, row: Row) -> str:
        """The first cell, or one in the margin before it, if that starts with `#`."""
        return next((cell for cell in row.cells[: self._first + 1] if cell.startswith("#")), "")

    def _is_like_card(self, given: dict[str, str]) -> bool:
        if len(given) > 2 and "name" in given:
            return True
        return len(given) > 1 and nearest(given.get("kind", ""), self._kinds, cutoff=0.7) is not None

    def _place(self, number: int, path: str) -> str:
        headings = {column: self._header.cells[at] for at, column in self._columns.items()}
        heading = headings.get(column_key(field_of(path)), path)
        return f"row {number}, column {heading}" if path else f"row {number}"

    def _placed(self, problem: Problem, numbers: dict[str, list[int]]) -> Problem:
        """A fault of the deck, with rows and columns where it names places in the deck's lists."""

        def place(found: re.Match[str]) -> str:
            listed, index = numbers.get(found[1], ()), int(found[2])
            return self._place(listed[index], found[3] or "") if index < len(listed) else found[0]

        start = _CARD_PATH.match(problem.path)
        return Problem(place(start) if start else problem.path, _CARD_PATH.sub(place, problem.message))


def _kinds(cls: type) -> dict[str, _Kind]:
    """A deck's kinds of card, under each word for them."""
    kinds: dict[str, _Kind] = {}
    for listed in shapes.classes(cls)[0].fields:
        card = typing.get_args(listed.hint)[0]
        word = listed.key.removesuffix("s").replace("heroe", "hero")
        fields = {column_key(field.key): field for field in shapes.classes(card)[0].fields}
        kind = _Kind(listed.key, word, card, listed.required, fields)
        kinds |= dict.fromkeys((word, listed.key, card.__name__.lower()), kind)
    return kinds


def _headings(kinds: dict[str, _Kind]) -> dict[str, str]:
    """Each column's key, and the heading that is written for it."""
    headings = {"kind": "kind"}
    for kind in kinds.values():
        headings |= {key: field.key for key, field in kind.fields.items() if key not in headings}
    return headings


def _holds_rows(cell: str, kinds: dict[str, _Kind], kind_first: bool = False) -> bool:
    """Whether a line of a cell is a card's row, as when a stray quote is closed by another further down."""
    if "\n" not in cell:
        return False
    gap, kind = f"[{SEPARATORS}]", f" *+(?:{'|'.join(kinds)}) *+"
    elsewhere = "" if kind_first else f"|^{kind}{gap}|{gap}{kind}(?:{gap}|\n|$)"
    return re.search(f"\n{kind}{gap}{elsewhere}", cell.lower()) is not None


def _notation(column: str, field: shapes.Field, notations: Mapping[str, Notation]) -> Notation:
    if field.hint is bool:
        return cells.TICK
    return notations.get(column, cells.NUMBER if int in shapes.members(field.hint) else cells.TEXT)


def _card(
    given: dict[str, str], kinds: dict[str, _Kind], notations: Mapping[str, Notation]
) -> tuple[_Kind, object, int]:
    """A row's kind, its card, and how often the deck lists that. The faults' paths are columns."""
    if not (kind := kinds.get(fold_keyword(typed := given.pop("kind", "")))):
        raise invalid("kind", unknown("kind", typed, (kind.word for kind in kinds.values())))
    faults, parts, copies = Faults(), {}, 1
    for column, cell in given.items():
        with faults.within(column):
            field = kind.fields.get(column)
            notation = field and _notation(column, field, notations)
            if notation is not cells.TEXT and cell in ("-", "–", "—"):
                continue
            if field and notation:
                parts[field.key] = notation.read(cells.unguarded(cell))
            elif column == "copies":
                copies = require_between("", cells.read_number(cell), 1, MAX_CARDS)
            elif fold_keyword(cell) not in ("false", "no"):  # A column of tick boxes fills every row.
                raise invalid("", f"a card of the kind {shown(kind.word)} has none, so leave this empty")
    for column, field in kind.fields.items():
        if typing.get_origin(field.hint) is tuple:
            parts.setdefault(field.key, ())
        elif field.required and field.key not in parts and faults.sound(column):
            faults.add(column, f"a card of the kind {shown(kind.word)} needs this")
    faults.raise_any()
    return kind, from_data(parts, kind.cls), copies
