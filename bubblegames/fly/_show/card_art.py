"""The pond's creatures and cards as SVG. Creatures are drawn around the origin, and placed with `at`."""

from typing import Final

from bubblegames._core.text.svg import element, label, wrapped
from bubblegames.fly._cards import DROPS_LEFT, Depth, Face

INK: Final = "#17343a"
PAPER: Final = "#fffaf0"
GOLD: Final = "#f6c544"
RED: Final = "#d2483f"
CARD_WIDTH: Final = 200
CARD_HEIGHT: Final = 62
_TWO_LINES: Final = 60
FROG_COLOURS: Final = ("#5cb548", "#f0983a", "#4f9fe0", "#d873b4")
_PONDSTER_COLOURS: Final = ("#8d6a48", "#8a4f9e", "#3f6f5c", "#46608f")
_PONDSTER_BODIES: Final = (
    "M-62 34Q-72 20-54 10Q-56-48 0-52Q56-48 54 10Q72 20 62 34Q44 46 26 38Q0 50-26 38Q-44 46-62 34Z",
    "M-44 40Q-58-10-40-44Q-26-66 0-66Q26-66 40-44Q56-14 46 18Q74 14 70-12Q90 40 40 44Z",
    "M-70 38L-62 8L-72-10L-52-18L-52-42L-30-40L-18-62L0-48"
    "L18-62L30-40L52-42L52-18L72-10L62 8L70 38Q0 52-70 38Z",
    "M-50 40L-56 16L-86 22L-56-12Q-50-46 0-54Q50-46 56-12L86 22L56 16L50 40Q0 52-50 40Z",
)


def at(x: float, y: float, *parts: str, scale: float = 1, opacity: float | None = None) -> str:
    return element("g", *parts, transform=f"translate({x:g} {y:g}) scale({scale:g})", opacity=opacity)


def box(x: float, y: float, width: float, height: float, fill: str, **more: str | float | None) -> str:
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **({"rx": 10} | more))


def disc(x: float, y: float, radius: float, fill: str, **more: str | float | None) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def oval(x: float, y: float, across: float, down: float, fill: str, **more: str | float | None) -> str:
    return element("ellipse", cx=x, cy=y, rx=across, ry=down, fill=fill, **more)


def line(path: str, colour: str, width: float, **more: str | float | None) -> str:
    ends = {"stroke_linecap": "round", **more}
    return element("path", d=path, fill="none", stroke=colour, stroke_width=width, **ends)


def outlined(path: str, fill: str, width: float, stroke: str = INK, **more: str) -> str:
    return element("path", d=path, fill=fill, stroke=stroke, stroke_width=width, **more)


def middle(text: str, x: float, y: float, size: float, width: float, fill: str, **more: str | None) -> str:
    return label(text, x, y, size=size, width=width, fill=fill, text_anchor="middle", **more)


def bubble(radius: float) -> str:
    shine = f"M{-0.72 * radius:g} {-0.3 * radius:g}A{0.78 * radius:g} {0.78 * radius:g} 0 0 1 "
    skin = disc(0, 0, radius, "#d8f6ff", fill_opacity=0.3, stroke="#e6fbff", stroke_width=2)
    return skin + line(f"{shine}{-0.3 * radius:g} {-0.72 * radius:g}", "#fff", max(radius / 16, 2))


def fly() -> str:
    wings = [oval(0, -17, 8, 16, "#fff", opacity=0.85, transform=f"rotate({turn})") for turn in (-48, 48)]
    eyes = [disc(x, -5, 5.5, RED) + disc(x - 1.5, -6.5, 1.6, "#fff") for x in (-6, 6)]
    legs = line("M-8 10l-8 7M8 10l8 7M-4 15l-3 9M4 15l3 9", "#1d2026", 2)
    return "".join([*wings, legs, oval(0, 4, 11, 14, "#2b2f38"), *eyes])


def frog(player: int, splashed: bool) -> str:
    colour = FROG_COLOURS[player % len(FROG_COLOURS)]
    parts = [oval(0, 4, 23, 16, colour)]
    for x in (-11, 11):
        pupil = line(f"M{x - 3} -14l6 6m0-6l-6 6", INK, 1.8) if splashed else disc(x, -11, 3, INK)
        parts += [disc(x, -10, 9, colour), disc(x, -11, 6, "#fff"), pupil]
    return "".join([*parts, line("M-9 11Q0 4 9 11" if splashed else "M-13 5Q0 16 13 5", INK, 2)])


def lily_pad() -> str:
    pad = outlined("M0 0L84 26A118 38 0 1 1 108 15Z", "#58ad55", 3, "#3c8a45")
    return oval(0, 6, 132, 43, "#fff", opacity=0.1) + pad


def pondster(number: int) -> str:
    """One of four monsters. A longer list of Pondsters goes round them again."""
    look = number % len(_PONDSTER_BODIES)
    parts = [outlined(_PONDSTER_BODIES[look], _PONDSTER_COLOURS[look], 3, stroke_linejoin="round")]
    if look == len(_PONDSTER_BODIES) - 1:
        parts.append(outlined("M-20-50l-4-24l14 10l10-16l10 16l14-10l-4 24Z", GOLD, 2))
    for side in (-1, 1):
        parts += [disc(18 * side, -18, 11, "#fff7c9"), disc(16 * side, -16, 4.5, INK)]
        parts.append(line(f"M{31 * side} -34L{7 * side} -25", INK, 4))
    parts.append(element("path", d="M-30 6Q0 0 30 6Q24 30 0 30Q-24 30-30 6Z", fill="#3a1420"))
    parts.append(element("path", d="M-26 6l6 11l6-13l7 11l7-12l7 12l7-11l6 13l6-11Q0 0-26 6Z", fill="#fff"))
    return "".join(parts)


def paragraph(text: str, x: float, y: float, size: float, width: float, lines: int, **more: str) -> str:
    rows = enumerate(wrapped(text, size=size, width=width, lines=lines))
    return "".join(label(row, x, y + i * size * 1.22, size=size, width=width, **more) for i, row in rows)


def waves(depth: Depth, colour: str, x: float = 0, y: float = 0) -> str:
    return "".join(line(f"M{x} {y + 5 * wave}q4-3 8 0t8 0", colour, 2) for wave in range(DROPS_LEFT[depth]))


def card(face: Face, x: float, y: float, edge: str, *, tag: str = "") -> str:
    """A card lying on its side, with its printed depth as three, two or one lines."""
    top, size, lines = (36, 11.5, 2) if len(face.description) <= _TWO_LINES else (32, 9.5, 3)
    parts = [
        box(1, 2, CARD_WIDTH, CARD_HEIGHT, "#000", rx=8, opacity=0.2),
        box(0, 0, CARD_WIDTH, CARD_HEIGHT, "#dfe3df" if tag else PAPER, rx=8, stroke=edge, stroke_width=2.5),
        label(face.name, 10, 19, size=13.5, width=CARD_WIDTH - 42, fill=INK, font_weight="bold"),
        paragraph(face.description, 10, top, size, CARD_WIDTH - 16, lines, fill="#3c565b"),
    ]
    if face.depth:
        parts.append(waves(face.depth, "#2c86b3", CARD_WIDTH - 26, 9))
    if tag:
        parts.append(box(CARD_WIDTH - 48, CARD_HEIGHT - 9, 42, 14, INK, rx=7))
        parts.append(middle(tag, CARD_WIDTH - 27, CARD_HEIGHT + 1.5, 10, 38, "#fff"))
    return at(x, y, *parts)
