"""Showing users' text and values safely: in a message, a terminal or a picture."""

import re
import reprlib
import unicodedata
from itertools import islice

# Controls, surrogates and line breaks, and the marks that set the direction of the text around them.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Unicode's default ignorable characters, and the controls that are not spaces.
INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    r"\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def printable(text: str) -> str:
    """The text on one line, with whatever could steer a terminal or break XML spelled as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def spelled_out(text: str) -> str:
    """For an error message: `printable`, with invisible characters and odd spaces as escapes too."""
    if text.isprintable() and not INVISIBLE.search(text):
        return text
    return "".join(
        char if char.isprintable() and not INVISIBLE.match(char) else ascii(char)[1:-1] for char in text
    )


def columns(text: str) -> int:
    """How many terminal columns the text takes: two for a Chinese character, none for an accent."""
    if text.isascii() and text.isprintable():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in INVISIBLE.sub("", text)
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
