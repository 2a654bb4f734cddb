"""One cell: text, numbers and ticks as spreadsheets save them."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import Any, Final, NamedTuple

from bubblegames._core.errors import expected, invalid
from bubblegames._core.text.names import fold, likeness
from bubblegames._core.text.quoting import printable, shown

_FORMULA: Final = tuple("=+-@＝＋－＠")
# What a spreadsheet would take for a truth value, a number or a date, and we for a comment.
_MONTH: Final = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT: Final = re.compile(rf"(?is)#.*|true|false|(?=\D*+\d)(?:[\W\d]|{_MONTH}|[ap]m|[et年月日])++")
_YES: Final = {"true", "yes", "y", "1", "x", "✓", "✔", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "是"}
_NO: Final = {"false", "no", "n", "0", "falsch", "nein", "faux", "non", "falso", "否"}
_WHOLE: Final = r"[0-9]{1,3}(?P<mark>[,. '])[0-9]{3}(?:(?P=mark)[0-9]{3})*|[0-9]{1,16}"
_SCIENTIFIC: Final = re.compile(r"[0-9](?:\.[0-9]{1,15})?[Ee]\+?[0-9]{1,2}")
_NUMBER: Final = re.compile(rf"(?:us ?\$|[$€£¥])? ?(?P<whole>[-+]?(?:{_WHOLE}))(?P<cents>[.,]0+)? ?[$€£¥]?")


class Notation(NamedTuple):
    """How a field is read from a cell that is not empty, as plain data, and written to one."""

    read: Callable[[str], object]
    write: Callable[[Any], str]


def guarded(text: str) -> str:
    """The cell for this text, which a spreadsheet leaves as it is and `unguarded` gives back exactly."""
    if text != text.strip() or printable(lines := text.replace("\n", "")) != lines:
        return escaped(text)
    if text.startswith(_FORMULA) or unguarded(text) != text:
        return f"'{text}"
    # An apostrophe alone would not do, since `'07` is a text of its own.
    return escaped(text) if _NOT_TEXT.fullmatch(text) else text


def escaped(text: str) -> str:
    return "'" + json.dumps(text)


def unguarded(cell: str) -> str:
    if cell.startswith("'\""):
        with suppress(ValueError):
            return str(json.loads(cell[1:]))
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith((*_FORMULA, "'")) else cell


def read_number(cell: str) -> int:
    """A whole number, which may have a currency sign, a decimal part of zeros and marks between thousands."""
    if _SCIENTIFIC.fullmatch(cell):
        cell = f"{Decimal(cell).normalize():f}"
    found = _NUMBER.fullmatch(likeness(cell)) if len(cell) < 50 else None
    if not found:
        raise expected("", "a whole number", cell)
    digits = re.sub("[,. ']", "", found["whole"])
    # Only cents, a second mark or a dollar sign tell a thousand from one with three decimals.
    mark = found["mark"]
    is_clear = found["cents"] or (mark == "," and "$" in found[0])
    if mark in (",", ".") and found[0].count(mark) == 1 and not is_clear:
        raise invalid("", f"{shown(cell)} could be thousands or decimals; write {digits} if it is thousands")
    return int(digits)


def read_tick(cell: str) -> bool:
    if (word := fold(cell[:50])) not in _YES | _NO:
        raise expected("", "yes or no", cell)
    return word in _YES


TEXT: Final = Notation(str, str)
NUMBER: Final = Notation(read_number, str)
TICK: Final = Notation(read_tick, lambda ticked: "yes" if ticked else "")
