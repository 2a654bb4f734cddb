"""Any deck to and from rows. A deck's fields are the kinds of row, and their cards' fields the columns."""

import re
import typing
from collections.abc import Mapping
from itertools import groupby
from typing import Any, Final, NamedTuple, TypeVar

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, require_between
from bubblegames._core.errors import InvalidInput, Problem, invalid
from bubblegames._core.files.documents import from_data, from_source
from bubblegames._core.files.sheets import cells
from bubblegames._core.files.sheets.cells import Notation, unguarded
from bubblegames._core.files.sheets.grid import Grid, column_key, read_grid, write_grid
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import fold_keyword, unknown
from bubblegames._core.text.quoting import shown

T = TypeVar("T")

_CARD_PATH: Final = re.compile(r"\b(\w+)\[(\d+)\](?:\.(\w+))?")


class _Kind(NamedTuple):
    """One of a deck's lists: its key, the word for one of its cards, and their fields by column."""

    key: str
    word: str
    cls: Any
    fields: dict[str, shapes.Field]


def deck_to_csv(deck: object, notations: Mapping[str, Notation]) -> str:
    """Equal cards that follow each other share a row. Columns that no card fills are left out."""
    headings, rows = {"kind": "kind"}, list[dict[str, str]]()
    for kind in _kinds(type(deck)):
        for card, run in groupby(getattr(deck, kind.key)):
            rows.append(row := {"kind": kind.word})
            for column, field in kind.fields.items():
                headings.setdefault(column, field.key)
                part, default = getattr(card, field.name), attrs.fields_dict(kind.cls)[field.name].default
                row[column] = "" if part == default else _notation(column, field, notations).write(part)
            if (copies := len(list(run))) > 1:
                row["copies"] = str(copies)
    used = [column for column in {**headings, "copies": ""} if any(row.get(column) for row in rows)]
    lines = [[row.get(column, "") for column in used] for row in rows]
    return write_grid([[headings.get(column, column) for column in used], *lines])


def deck_from_csv(cls: type[T], data: str | bytes, notations: Mapping[str, Notation], source: str) -> T:
    with from_source(source):
        grid, kinds, faults = read_grid(data), _kinds(cls), Faults()
        columns = _columns(grid, kinds)
        cards: dict[str, list[object]] = {kind.key: [] for kind in kinds}
        rows: dict[str, list[int]] = {kind.key: [] for kind in kinds}
        for number, row in grid.rows:
            given = {columns.get(index, index): cell for index, cell in enumerate(row) if cell}
            if given.keys() <= {"notes"}:
                continue
            try:
                kind, card, copies = _card(given, kinds, notations)
            except InvalidInput as error:
                for problem in error.problems:
                    faults.add(_place(grid, number, problem.path), problem.message)
            else:
                if len(cards[kind.key]) + copies > MAX_CARDS:
                    raise invalid(f"row {number}", f"a deck has at most {MAX_CARDS:,} cards")
                cards[kind.key] += [card] * copies
                rows[kind.key] += [number] * copies
        faults.raise_any()
        try:
            return cls(**cards)
        except InvalidInput as error:
            raise InvalidInput(
                dict.fromkeys(_placed(problem, grid, rows) for problem in error.problems)
            ) from None


def fit(cls: type, grid: Grid) -> tuple[int, int]:
    """How many rows are of one of this deck's kinds, and how many headings are its cards' fields."""
    kinds = _kinds(cls)
    return (
        sum(_kind_named(word, kinds) is not None for word in grid.column("kind")),
        len({*map(column_key, grid.headings)} & {column for kind in kinds for column in kind.fields}),
    )


def _kinds(cls: type) -> list[_Kind]:
    kinds = []
    for listed in _fields(cls):
        [card] = typing.get_args(listed.hint)[:1]
        word = listed.key.removesuffix("s").replace("heroe", "hero")
        kinds.append(_Kind(listed.key, word, card, {column_key(field.key): field for field in _fields(card)}))
    return kinds


def _fields(cls: type) -> tuple[shapes.Field, ...]:
    found = shapes.shape(cls)
    assert isinstance(found, shapes.Fields)
    return found.fields


def _kind_named(typed: str, kinds: list[_Kind]) -> _Kind | None:
    word = fold_keyword(typed)
    return next((kind for kind in kinds if word in (kind.word, kind.key, kind.cls.__name__.lower())), None)


def _notation(column: str, field: shapes.Field, notations: Mapping[str, Notation]) -> Notation:
    plain = (
        cells.TICK
        if field.hint is bool
        else cells.NUMBER
        if int in shapes.members(field.hint)
        else cells.TEXT
    )
    return notations.get(column, plain)


def _columns(grid: Grid, kinds: list[_Kind]) -> dict[int, str]:
    """What each heading means, by its place. A column of notes is the designer's own."""
    known = {"kind": "kind"} | {key: field.key for kind in kinds for key, field in kind.fields.items()}
    known |= {"copies": "copies", "notes": "notes"}
    columns, faults = dict[int, str](), Faults()
    for index, heading in enumerate(grid.headings):
        if heading and (key := column_key(heading)) not in known:
            faults.add(f"row {grid.header_row}", unknown("column", heading, known.values()))
        elif heading and key != "notes" and key in columns.values():
            faults.add(f"row {grid.header_row}", f"the column {shown(heading)} is given twice")
        elif heading:
            columns[index] = key
    faults.raise_any()
    return columns


def _card(
    given: dict[str | int, str], kinds: list[_Kind], notations: Mapping[str, Notation]
) -> tuple[_Kind, object, int]:
    """A row's kind, its card, and how often the deck lists that. The faults' paths are columns."""
    if not (kind := _kind_named(typed := given.pop("kind", ""), kinds)):
        raise invalid("kind", unknown("kind", typed, (kind.word for kind in kinds)))
    faults, parts, copies = Faults(), {}, 1
    for column, cell in given.items():
        with faults.within(str(column) if isinstance(column, str) else ""):
            field = kind.fields.get(str(column))
            notation = field and _notation(str(column), field, notations)
            if isinstance(column, int):
                raise invalid(
                    "", f"{shown(cell)} is under no heading; a cell that holds a separator needs quotes"
                )
            if column == "notes" or (notation is not cells.TEXT and cell in ("-", "–", "—")):
                continue
            if field and notation:
                parts[field.key] = notation.read(unguarded(cell))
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


def _place(grid: Grid, number: int, path: str) -> str:
    key = column_key(re.split(r"[.\[]", path)[0])
    heading = next((heading for heading in grid.headings if heading and column_key(heading) == key), path)
    return f"row {number}, column {heading}" if path else f"row {number}"


def _placed(problem: Problem, grid: Grid, rows: dict[str, list[int]]) -> Problem:
    """A fault of the deck, with rows and columns where it names places in the deck's lists."""

    def place(found: re.Match[str]) -> str:
        numbers, index = rows.get(found[1], ()), int(found[2])
        return _place(grid, numbers[index], found[3] or "") if index < len(numbers) else found[0]

    start = _CARD_PATH.match(problem.path)
    return Problem(place(start) if start else problem.path, _CARD_PATH.sub(place, problem.message))
