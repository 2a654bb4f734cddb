"""The header row, and what each of its headings means."""

import re
from collections.abc import Iterable, Mapping
from typing import Final

from bubblegames._core.checks.faults import Faults
from bubblegames._core.errors import invalid
from bubblegames._core.files.sheets.rows import Row
from bubblegames._core.text.names import fold_keyword, nearest
from bubblegames._core.text.quoting import shown

HEADER_WITHIN: Final = 100
_MOST_HEADINGS: Final = 200
_ALSO_CALLED: Final = {
    "kind": ("type", "cardtype", "cardkind"),
    "name": ("card", "cardname", "title", "cardtitle"),
    "copies": ("count", "quantity", "qty"),
    "hitpoints": ("hp",),
    "effects": ("effect",),
    "recipe": ("ingredients", "ingredient"),
    "price": ("cost",),
    "notes": ("note", "comment", "comments", "remarks", "id", "cardid"),
}
_PROPER: Final = {other: word for word, others in _ALSO_CALLED.items() for other in others}
# A second column like one of these, such as `Type` beside `Kind` or `Art status`, holds no rule of a card.
_LABELS: Final = {"kind", "name", "text", "art"}
_SMALL_NUMBER: Final = re.compile(r"[x×]? ?([0-9]{1,2})(?:[.,]0+)? ?[x×]?")


def column_key(heading: str) -> str:
    """The key under which two headings, or a heading and a field, mean the same."""
    word = fold_keyword(heading[:100].partition("(")[0].strip(" :*?@#"))
    return _PROPER.get(word, word)


def header_score(cells: list[str]) -> int:
    """How many of the two headings that every sheet needs are among the cells."""
    return len({"kind", "name"} & {*map(column_key, [*filter(None, cells)][:_MOST_HEADINGS])})


def find_header(rows: list[Row]) -> Row:
    header = max(rows[:HEADER_WITHIN], key=lambda row: header_score(row.cells), default=Row(1, []))
    if (score := header_score(header.cells)) < 2:
        nowhere = f"no header is in the first {HEADER_WITHIN} rows"
        start = f"row {header.number} is no header" if score else nowhere
        raise invalid("", f'{start}: it needs the columns "kind" and "name", as `convert` writes them')
    if sum(map(bool, header.cells)) > _MOST_HEADINGS:
        raise invalid(f"row {header.number}", f"a sheet has at most {_MOST_HEADINGS} headings")
    return header


def find_columns(header: Row, cards: list[Row], known: Mapping[str, str]) -> dict[int, str]:
    """The key of each column that is read, by its place. `known` has each key's proper heading."""
    keys, places, faults = [*map(column_key, header.cells)], dict[str, int](), Faults()
    for index, (heading, key) in enumerate(zip(header.cells, keys, strict=True)):
        if key in known and (first := places.setdefault(key, index)) != index:
            was_proper, is_proper = (header.cells[at].lower() == known[key] for at in (first, index))
            if key not in {*_LABELS, "price"} or was_proper == is_proper:
                both = f"{shown(header.cells[first])} and {shown(heading)}"
                faults.add(f"row {header.number}", f"{both} are both the column {shown(known[key])}")
            places[key] = index if is_proper else first
    for index, (heading, key) in enumerate(zip(header.cells, keys, strict=True)):
        if heading and key not in (*known, "notes"):
            cells = ("".join(row.cells[index : index + 1]) for row in cards)
            if doubt := _doubt(heading, cells, known, known.keys() - places.keys()):
                faults.add(f"row {header.number}", f"unknown column {shown(heading)}; {doubt}")
    faults.raise_any()
    return {index: key for key, index in places.items()}


def _doubt(heading: str, cells: Iterable[str], known: Mapping[str, str], missing: set[str]) -> str:
    """Why a column may not be the designer's own, so that leaving it alone could change the deck."""
    words = [*map(column_key, re.findall(r"[^\W\d_]+", heading[:100]))]
    if len(words) == 1 and words[0] in known.keys() - _LABELS and heading[-1].isdigit():
        return f"put all of it in one column {shown(known[words[0]])}"
    spellings = {other: key for key in sorted(missing) for other in (key, *_ALSO_CALLED.get(key, ()))}
    near = nearest(column_key(heading), spellings, cutoff=0.7)
    if meant := spellings[near] if near else next((word for word in words if word in missing - _LABELS), ""):
        return f"did you mean {shown(known[meant])}? If not, add an empty column of that name"
    if "copies" in missing and _could_be_copies(list(cells)):
        return 'its small numbers could be "copies". Call it that, or add an empty column of that name'
    return ""


def _could_be_copies(cells: list[str]) -> bool:
    """Mostly small numbers, unless they number the cards: each has its own, and they rise or are many."""
    numbers = [int(found[1]) for cell in cells if (found := _SMALL_NUMBER.fullmatch(cell))]
    is_serial = len(set(numbers)) == len(numbers) and (
        len(numbers) > 8 or (len(numbers) == len(cells) and numbers == sorted(numbers))
    )
    return not is_serial and 2 * len(numbers) > sum(cell not in ("", "-") for cell in cells)
