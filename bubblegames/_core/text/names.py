"""Matching names and keywords as people type or paste them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from bubblegames._core.limits import MAX_NAME_LENGTH
from bubblegames._core.text.quoting import INVISIBLE, shown

_CHOICES_LISTED = 24
_NAMES_COMPARED = 10
_SHORT_NAME = 40
# Swapping two letters of a name this short leaves few pairs in common, and comparing it costs little.
_A_WORD = 8
# No spelling of a valid name is longer: one character stands for at most 18.
_LONGEST_SPELLING = 20 * MAX_NAME_LENGTH
# Normalising takes quadratic time over a run of accents. No valid name has a run as long as this.
_MARK = r"[^\w\x00-\u02ff]|[\uff9e\uff9f]"
_ENDLESS_MARKS = re.compile(rf"(?<!{_MARK})(?:{_MARK}){{{MAX_NAME_LENGTH + 4}}}")
_TYPEWRITER = str.maketrans(
    dict.fromkeys("‘’‚‛′‹›ʼʻ`´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−﹘", "-")
)


def tidy(name: str) -> str:
    """A name with stray spaces gone and its accents composed. A non-string is left for the type check."""
    return _normal("NFC", name) if isinstance(name, str) else name


def fold(name: str) -> str:
    """The key under which two spellings are one name, so that a deck cannot give them to two cards."""
    key = _normal("NFKC", name)
    return key if len(key) > _LONGEST_SPELLING else " ".join(key.casefold().split())


def likeness(name: str) -> str:
    """A looser key than `fold`, blind to invisible characters and a word processor's quotes and dashes."""
    if len(name := _spaced(name)) > _LONGEST_SPELLING:
        return name
    if name.isascii() and name.isprintable():  # Most text is, which saves 7% of reading a sheet.
        return name.lower().replace("`", "'").replace("--", "-")
    return fold(INVISIBLE.sub("", name).translate(_TYPEWRITER)).replace("--", "-")


def fold_keyword(word: str) -> str:
    """The same for the library's own words, where `put_back`, `Put Back` and `PutBack` are one."""
    if word.isascii() and word.isidentifier():
        return word.lower().replace("_", "")
    word = likeness(word) if len(word := _spaced(word)) <= MAX_NAME_LENGTH or word.isascii() else word
    return word.replace(" ", "").replace("_", "").replace("-", "")


def _spaced(text: str) -> str:
    return " ".join(text.split(maxsplit=_LONGEST_SPELLING))


def _normal(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Text that can be no valid name is not normalised: the check of its length will refuse it."""
    text = _spaced(text)
    if len(text) > MAX_NAME_LENGTH and (len(text) > _LONGEST_SPELLING or _ENDLESS_MARKS.search(text)):
        return text
    return unicodedata.normalize(form, text)


@lru_cache(maxsize=1024)
def snake_case(name: str) -> str:
    """`PutBack` as `put_back`, and `GainHP` as `gain_hp`."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower().lstrip("_")


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that is most like this one, if any is at least `cutoff` alike, on a scale of 0 to 1."""
    typed = likeness(name[:MAX_NAME_LENGTH])
    by_key, pairs = {likeness(choice): choice for choice in known}, set(pairwise(typed))

    def shared(key: str) -> float:
        theirs = set(pairwise(key))
        return 2 * len(pairs & theirs) / (len(pairs) + len(theirs) or 1)

    # difflib takes up to cubic time, so it sees only short names, with the most pairs of letters in common.
    likely = sorted(by_key, key=shared, reverse=True)[: _NAMES_COMPARED * (4 if len(typed) <= _A_WORD else 1)]
    if len(typed) > _SHORT_NAME:
        return next((by_key[key] for key in likely if shared(key) >= cutoff), None)
    return next((by_key[key] for key in difflib.get_close_matches(typed, likely, 1, cutoff)), None)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that matches nothing, with the nearest name that does."""
    choices, start = dict.fromkeys(known), f"unknown {kind} {shown(name)}"
    if meant := nearest(name, choices):
        return f"{start}; did you mean {shown(meant)}?"
    if 0 < len(choices) <= _CHOICES_LISTED:
        return f"{start}; expected {', '.join(map(shown, choices))}"
    return start
