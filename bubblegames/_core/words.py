"""Users' text: matching names as people type them, and showing them safely."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from bubblegames._core.limits import MAX_NAME_LENGTH

_CHOICES_LISTED = 12
_NAMES_COMPARED = 40
# Controls, surrogates and line breaks, and the marks that reverse the text around them.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_UNSAFE_CHARACTERS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")


def tidy(name: str) -> str:
    """A name with stray spaces gone and its accents composed. A non-string is left for the type check."""
    return unicodedata.normalize("NFC", " ".join(name.split())) if isinstance(name, str) else name


def fold(name: str) -> str:
    """The key under which two spellings of one card's name are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fold_keyword(word: str) -> str:
    """The same for the library's own words, where `put_back`, `Put Back` and `PutBack` are one."""
    return fold(word).replace(" ", "").replace("_", "").replace("-", "")


def snake_case(name: str) -> str:
    """`PutBack` as `put_back`, and `GainHP` as `gain_hp`."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower().lstrip("_")


def printable(text: str) -> str:
    """The text on one line, with whatever could steer a terminal or break XML spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if char in _UNSAFE_CHARACTERS or unicodedata.category(char) in _UNSAFE_CATEGORIES
        else char
        for char in text
    )


def columns(text: str) -> int:
    """How many terminal columns the text takes: two for a Chinese character, none for an accent."""
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def shown(value: object) -> str:
    """Any value, short and safe enough for an error message."""
    if isinstance(value, str):
        return f'"{printable(value[:60])}{"..." if len(value) > 60 else ""}"'
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    try:
        return printable(reprlib.repr(value))
    except ValueError:  # Python refuses to print a huge int inside it.
        return f"a {type(value).__name__}"


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that is most like this one, if any is alike enough."""
    import difflib

    typed = fold(name[:MAX_NAME_LENGTH])
    by_key, pairs = {fold(choice): choice for choice in known}, set(pairwise(typed))
    # difflib is slow, so it sees only the names that have the most pairs of letters in common.
    likely = sorted(by_key, key=lambda key: len(pairs.symmetric_difference(pairwise(key))))[:_NAMES_COMPARED]
    return next((by_key[key] for key in difflib.get_close_matches(typed, likely, 1, likeness)), None)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that matches nothing, with the nearest name that does."""
    choices, start = dict.fromkeys(known), f"unknown {kind} {shown(name)}"
    if meant := nearest(name, choices):
        return f"{start}; did you mean {shown(meant)}?"
    if 0 < len(choices) <= _CHOICES_LISTED:
        return f"{start}; expected {', '.join(map(shown, choices))}"
    return start
