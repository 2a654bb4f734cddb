"""Text into plain values within the limits.

A parser's time and memory go by a document's punctuation, so that is counted first, outside the strings.
"""

import io
import json
import re
from collections.abc import Callable
from functools import partial
from itertools import islice, zip_longest
from typing import Any, NoReturn, TypeVar

from bubblegames._core import limits
from bubblegames._core.errors import InvalidInput, expected, invalid
from bubblegames._core.limits import MAX_DOCUMENT_BYTES, MAX_NESTING
from bubblegames._core.text.quoting import shown

T = TypeVar("T")

_BRACES_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_JSON_FILLING = bytes(set(range(256)) - set(b'"[]{}:'))
_TOML_FILLING = bytes(set(range(256)) - set(b"[{.,=\n"))
_TOML_TEXT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#(?:[^\n]*+\s*+#)*+[^\n]*+""",
    re.DOTALL,
)
# tomli's pattern for a number takes a hundred bytes of memory a digit.
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789abcdefABCDEF_", b"0" * 22)
_ENDLESS_NUMBER = b"0" * 5_000


def check_json(raw: bytes) -> None:
    """Refuse a document that is past a limit, without parsing it."""
    check_size(raw)
    if len(raw) <= limits.MAX_JSON_KEYS and raw.count(b"[") + raw.count(b"{") <= MAX_NESTING:
        return
    unescaped = raw.replace(b"\\\\", b"").replace(b'\\"', b"") if b"\\" in raw else raw
    marks = unescaped.translate(_BRACES_AS_BRACKETS, _JSON_FILLING).replace(b'""', b"").decode()
    # Marks lie between the strings that are left, so a document with more of them is past a limit.
    marks = re.sub('"[^"]*"?', "", marks, count=2 * limits.MAX_JSON_TABLES + limits.MAX_JSON_KEYS + 2)
    _check_count(max(marks.count("["), marks.count("]")), limits.MAX_JSON_TABLES, "lists and tables")
    _check_count(marks.count(":"), limits.MAX_JSON_KEYS, "keys")
    marks = marks.replace(":", "")
    for _ in range(MAX_NESTING + 1):
        if "[]" not in marks:
            return
        marks = marks.replace("[]", "")
    raise too_deep()


def check_toml(text: str) -> None:
    """The same for TOML, whose parser is ten times as slow and as hungry."""
    check_size(text.encode())
    rest, strings = _TOML_TEXT.subn("", text, count=2 * limits.MAX_TOML_VALUES + 1)
    _check_count(strings, 2 * limits.MAX_TOML_VALUES, "strings and comments")
    marks = (bare := rest.encode()).translate(_BRACES_AS_BRACKETS, _TOML_FILLING)
    if b"." * (MAX_NESTING + 1) in marks or b"[" * (MAX_NESTING + 1) in bare:
        raise too_deep()
    tables = marks.count(b"[") + marks.count(b".") - bare.count(b"\n[[")
    tables += 100 * marks.count(b"." * 12)  # A dotted key takes quadratic time.
    _check_count(tables, limits.MAX_TOML_TABLES, "lists and tables")
    _check_count(marks.count(b"=") + marks.count(b","), limits.MAX_TOML_VALUES, "keys and entries")
    if _ENDLESS_NUMBER in bare.translate(_DIGITS_AS_ZEROS):
        raise invalid("", f"the document has a number of {len(_ENDLESS_NUMBER):,} digits or more")


def check_nesting(data: object) -> None:
    level = [data] if isinstance(data, (dict, list, tuple)) else []
    for _ in range(MAX_NESTING):
        # By identity, so that data which contains itself cannot multiply at each level.
        inner = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = list({id(item): item for item in inner if isinstance(item, (dict, list, tuple))}.values())
        if not level:
            return
    raise too_deep()


def too_deep() -> InvalidInput:
    return invalid("", f"the document is nested deeper than the limit of {MAX_NESTING}")


def check_size(data: str | bytes, noun: str = "document") -> None:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise invalid("", f"the {noun} is larger than the limit of {MAX_DOCUMENT_BYTES >> 20} MB")


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise invalid("", f"the document has more {what} than the limit of {limit:,}")


def parse(language: str, parser: Callable[[bytes], T], data: str | bytes) -> T:
    if not isinstance(data, (str, bytes, bytearray)):
        raise expected("", "the text or bytes of a document", data)
    check_size(data)
    try:
        return parser(raw := data.encode() if isinstance(data, str) else data)
    except InvalidInput:
        raise
    except UnicodeError as error:
        raise invalid("", f"this is not UTF-8 text; save the file as UTF-8 ({error})") from None
    except ValueError as error:
        raise invalid("", f"this is not valid {language}: {str(error)[:300]}{_excerpt(raw, error)}") from None
    except RecursionError:
        raise too_deep() from None
    except MemoryError:
        raise invalid("", "the document needs more memory than there is") from None


def _excerpt(raw: bytes, error: ValueError) -> str:
    """The line that a parser names, in which the cause may be a character that nobody can see."""
    if not (place := re.search(r"line (\d+),? column (\d+)[^a-z]*(\(char \d+\))?$", str(error)[-100:])):
        return ""
    line = next(islice(io.BytesIO(raw), int(place[1]) - 1, None), b"").decode("utf-8-sig").rstrip("\r\n")
    start = max(int(place[2]) - 40, 0)
    return f": {'...' * (start > 0)}{shown(line[start : start + 100])}" if line else ""


def _table(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        again = next(key for (key, _), kept in zip_longest(pairs, table) if key != kept)
        raise invalid("", f"the key {shown(again)} is given twice")
    return table


def _nan(word: str) -> NoReturn:
    raise invalid("", f"{word} is not a number that JSON allows")


def _json(raw: bytes) -> Any:
    check_json(raw)
    return _decode_json(raw.decode().removeprefix("\ufeff"))


def _toml(raw: bytes) -> Any:
    import tomli  # Unlike tomllib, it reads the same TOML on every Python.

    check_toml(text := raw.decode("utf-8-sig"))
    check_nesting(parsed := tomli.loads(text))
    return parsed


_decode_json = json.JSONDecoder(object_pairs_hook=_table, parse_constant=_nan).decode
parse_json = partial(parse, "JSON", _json)
parse_toml = partial(parse, "TOML", _toml)
