"""Text into plain values with the standard parsers, within the limits."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.limits import MAX_DOCUMENT_BYTES, MAX_NESTING
from bubblegames._core.words import shown

# tomllib takes quadratic time over a dotted key, so a deep one is refused before it is parsed.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[ \t]*+\[{{0,2}}[ \t]*+
    (?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING + 1}}}""",
    re.MULTILINE | re.VERBOSE,
)


def parse_json(data: str | bytes) -> Any:
    return _parse(data, "JSON", lambda text: json.loads(text, object_pairs_hook=_table, parse_constant=_nan))


def parse_toml(data: str | bytes) -> Any:
    return _parse(data, "TOML", _toml)


def check_nesting(data: object) -> None:
    level = [data] if isinstance(data, dict | list | tuple) else []
    for _ in range(MAX_NESTING):
        # By identity, so that data which contains itself cannot multiply at each level.
        inner = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = list({id(item): item for item in inner if isinstance(item, dict | list | tuple)}.values())
        if not level:
            return
    raise _too_deep()


def _parse(data: str | bytes, language: str, parser: Callable[[str], object]) -> object:
    if not isinstance(data, str | bytes | bytearray):
        raise invalid("", f"expected the text or bytes of a document, not {shown(data)}")
    try:
        raw = data.encode() if isinstance(data, str) and len(data) <= MAX_DOCUMENT_BYTES else data
        if isinstance(raw, str) or len(raw) > MAX_DOCUMENT_BYTES:
            raise invalid("", f"the document is larger than the limit of {MAX_DOCUMENT_BYTES >> 20} MB")
        parsed = parser(raw.decode("utf-8-sig"))
    except InvalidInput:
        raise
    except UnicodeError as error:
        raise invalid("", f"this is not UTF-8 text; save the file as UTF-8 ({error})") from None
    except ValueError as error:
        raise invalid("", f"this is not valid {language}: {str(error)[:300]}") from None
    except RecursionError:
        raise _too_deep() from None
    check_nesting(parsed)
    return parsed


def _toml(text: str) -> object:
    import tomllib  # A program that reads no TOML need not load its parser.

    if _DEEP_KEY.search(text):
        raise _too_deep()
    return tomllib.loads(text)


def _table(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise invalid("", f"the key {shown(key)} is given twice")
    return table


def _nan(word: str) -> NoReturn:
    raise invalid("", f"{word} is not a number that JSON allows")


def _too_deep() -> InvalidInput:
    return invalid("", f"the document is nested deeper than the limit of {MAX_NESTING}")
