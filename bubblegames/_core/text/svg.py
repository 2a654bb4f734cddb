"""What the games' pictures share: an SVG document, and users' text kept as text."""

from collections.abc import Iterable

from bubblegames._core.text.quoting import columns, printable

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})
_FONTS = "'Trebuchet MS', 'Segoe UI', 'Noto Sans', 'Noto Sans CJK TC', 'PingFang TC', sans-serif"
# The width of a terminal column as a share of the font size, generous enough for bold text.
_COLUMN_EMS = 0.58
_WIDE = {"W": 1.8, "M": 1.7, "@": 1.7, "%": 1.6, "m": 1.5, "w": 1.4} | dict.fromkeys(" .,'ijl", 0.6)


class Svg(str):
    """An SVG document that a notebook displays as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def escape(text: str) -> str:
    return printable(text).translate(_ESCAPES)


def element(tag: str, *children: str, **attributes: str | float | None) -> str:
    """An element whose children are markup. `stroke_width` is written `stroke-width`, `class_` `class`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{value:g}"}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def label(
    text: str, x: float, y: float, *, size: float, width: float, **attributes: str | float | None
) -> str:
    """One line of text that fits `width`: shrunk a little, then cut, with the whole as a tooltip."""
    line = printable(text)
    size = max(size * 0.7, min(size, width / (_COLUMN_EMS * max(_breadth(line), 1))))
    room = round(width / (_COLUMN_EMS * size))
    tooltip = ""
    if _breadth(line) > room + 0.5:
        line = _head(line, room - 1).rstrip() + "…"
        tooltip = element("title", escape(text))
    return element("text", escape(line), tooltip, x=x, y=y, font_size=round(size, 1), **attributes)


def wrapped(text: str, *, size: float, width: float, lines: int) -> list[str]:
    """The text broken into at most `lines` lines for `label`. The last takes whatever is left."""
    room = max(int(width / (_COLUMN_EMS * size)), 2)
    rest, done = " ".join(text.split()), list[str]()
    while len(done) < lines - 1 and len(line := _head(rest, room)) < len(rest):
        if rest[len(line)] != " " and " " in line:
            line = line.rpartition(" ")[0]
        done.append(line)
        rest = rest[len(line) :].lstrip()
    return [*done, rest]


def document(title: str, width: float, height: float, parts: Iterable[str]) -> Svg:
    """The picture in ASCII, with character references, so that it survives being saved in any encoding."""
    markup = element(
        "svg",
        element("title", escape(title)),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="img",
        font_family=_FONTS,
    )
    return Svg(markup.encode("ascii", "xmlcharrefreplace").decode())


def _breadth(text: str) -> float:
    """The text's width in columns, allowing for the letters that a proportional font draws wide or narrow."""
    return sum(_WIDE.get(char) or (1.25 if char.isupper() else columns(char)) for char in text)


def _head(text: str, room: float) -> str:
    """As much of the text's start as fits in `room` columns."""
    for index, char in enumerate(text):
        room -= _breadth(char)
        if room < 0:
            return text[:index]
    return text
