"""Users' text: matching names as people type them, and showing them safely."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, pairwise
from typing import Literal

from bubblegames._core.limits import MAX_NAME_LENGTH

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
# Controls, surrogates and line breaks, and the marks that set the direction of the text around them.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Unicode's default ignorable characters, and the controls that are not spaces.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    r"\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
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
    return fold(_INVISIBLE.sub("", name).translate(_TYPEWRITER)).replace("--", "-")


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


def printable(text: str) -> str:
    """The text on one line, with whatever could steer a terminal or break XML spelled as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def spelled_out(text: str) -> str:
    """For an error message: `printable`, with invisible characters and odd spaces as escapes too."""
    if text.isprintable() and not _INVISIBLE.search(text):
        return text
    return "".join(
        char if char.isprintable() and not _INVISIBLE.match(char) else ascii(char)[1:-1] for char in text
    )


def columns(text: str) -> int:
    """How many terminal columns the text takes: two for a Chinese character, none for an accent."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in _INVISIBLE.sub("", text)
        if not unicodedata.combining(char)
    )


class _Brief(reprlib.Repr):
    """reprlib's own goes six levels deep, and sorts all the keys of a table to show four."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 2

    def repr_dict(self, x: dict[object, object], level: int) -> str:
        return super().repr_dict(dict(islice(x.items(), self.maxdict + 1)), level)


def shown(value: object) -> str:
    """Any value, short and safe enough for an error message."""
    if isinstance(value, str):
        return f'"{spelled_out(value[:60])}{"..." if len(value) > 60 else ""}"'
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    try:
        return spelled_out(_Brief().repr(value))
    except ValueError:  # Python refuses to print a huge int inside it.
        return f"a {type(value).__name__}"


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
