"""The table as a picture: neon on black, with a symbol in every bubble.

It has no ids, so that pictures on one page cannot clash, and only plain shapes, which pygame can draw.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import cos, sin, tau
from typing import Final

from bubblegames._core.checks.faults import require
from bubblegames._core.text.phrases import short_names
from bubblegames._core.text.svg import Svg, document, element, label, wrapped
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.cannon import MAX_CHARGES
from bubblegames.dropper._show import text as words
from bubblegames.dropper._view import TowerView, View

_CELL: Final = 32
_MARGIN: Final = 24
_PANEL: Final = 224  # The least width of a tower with its captions.
_CANNON: Final = 74
_GAUGE: Final = 74
_CONSOLE: Final = 50
_QUEUE_STEP: Final = 24
_QUEUE_ROWS: Final = 3
_BLACK, _GLASS, _DIM, _WHITE = "#07060f", "#0f0d22", "#8f8bb8", "#f2f0ff"
_CYAN, _PINK, _RED, _GOLD = "#2de2e6", "#ff4fd8", "#ff2a4d", "#ffd54a"
_SYMBOLS: Final = {
    "triangle": "M0-7.5 7 5H-7Z",
    "square": "M-5.5-5.5h11v11h-11Z",
    "circle": "M0-6a6 6 0 1 0 .01 0Z",
    "bolt": "M3-9-6 1.5h5L-3 9 6-1.5H1Z",
    "diamond": "M0-8 6.5 0 0 8-6.5 0Z",
    "star": "M0-8.5 2.3-2.9 8.3-2.5 3.7 1.4 5.1 7.2 0 4-5.1 7.2-3.7 1.4-8.3-2.5-2.3-2.9Z",
}


def svg(view: View, /, *, names: Sequence[str] = ()) -> Svg:
    """The view as a self-contained SVG document, which a notebook displays as a picture."""
    require("view", view, View)
    names = short_names(names, len(view.scores), 14)
    panel = max(_PANEL, view.towers[0].board.width * _CELL)
    width = max(len(view.towers) * (panel + 2 * _MARGIN), 340)
    parts: list[str] = []
    top = _heading(view, width, parts)
    rows = max(tower.floor + tower.board.height for tower in view.towers)
    for seat, tower in enumerate(view.towers):
        centre = width * (seat + 0.5) / len(view.towers)
        parts.append(_tower(view, tower, panel, f"translate({centre:g} {top + _CANNON})"))
    top += _CANNON + rows * _CELL + _GAUGE
    for player in range(len(view.scores)):
        shared = len(view.towers) == 1
        centre = width / 2 if shared else width * (player + 0.5) / len(view.towers)
        parts += _console(view, player, names, centre - _PANEL / 2, top + player * _CONSOLE * shared)
    top += _CONSOLE * (len(view.scores) if len(view.towers) == 1 else 1)
    colour = _GOLD if view.outcome else _DIM
    for line in wrapped(words.status(view, names), size=14, width=width - _MARGIN, lines=3):
        top += 19
        parts.append(_centred(line, width / 2, top, 14, width - _MARGIN, colour))
    ground = element("rect", width=width, height=top + 18, rx=14, fill=_BLACK)
    return document(words.title(view), width, top + 18, [ground, *parts])


def _centred(
    line: str, x: float, y: float, size: float, width: float, fill: str, weight: str | None = None
) -> str:
    return label(line, x, y, size=size, width=width, fill=fill, text_anchor="middle", font_weight=weight)


def _neon(path: str, colour: str, width: float, dashes: str | None = None) -> str:
    """A bright line in two wider, fainter ones, which glows without a filter."""
    strokes = [
        element("path", d=path, stroke_width=width + 9, opacity=0.08),
        element("path", d=path, stroke_width=width + 4, opacity=0.18),
        element("path", d=path, stroke_width=width, opacity=1, stroke_dasharray=dashes),
    ]
    return element("g", *strokes, fill="none", stroke=colour, stroke_linecap="round", stroke_linejoin="round")


def _hatching(width: int, top: int, height: int) -> str:
    """Slanting lines that fill a box."""
    lines = []
    for reach in range(12, width + height, 12):
        left, right = max(reach - height, 0), min(reach, width)
        lines.append(f"M{left} {top + reach - left}L{right} {top + reach - right}")
    return element("path", d="".join(lines), fill="none", stroke=_PINK, stroke_width=2, opacity=0.3)


def _rainbow() -> Iterator[str]:
    """A Prism's disc: a slice of each colour."""
    colours = (Piece.FIRE, Piece.SPARK, Piece.VINE, Piece.FROST, Piece.GRAVITY)
    corners = [f"{13.5 * sin(tau * at / 5):.1f} {-13.5 * cos(tau * at / 5):.1f}" for at in range(6)]
    for at, piece in enumerate(colours):
        arc = f"{corners[at]}A13.5 13.5 0 0 1 {corners[at + 1]}"
        yield element("path", d=f"M0 0L{arc}Z", fill=piece.colour, opacity=0.5)
        yield element("path", d=f"M{arc}", fill="none", stroke=piece.colour, stroke_width=2.2)


def _sprite(piece: Piece) -> Iterator[str]:
    if piece is Piece.SUPPORT:
        yield element("rect", x=-15, y=-15, width=30, height=30, rx=3, fill="#2a2f4a", stroke=piece.colour)
        girder = "M-11-11 11 11M11-11-11 11M-11-11h22v22h-22Z"
        yield element("path", d=girder, fill="none", stroke=piece.colour)
        return
    if piece is Piece.SLAG:
        boulder = "M-6-13 7-12 14-3 11 9 2 14-9 11-14 1Z"
        yield element("path", d=boulder, fill=piece.colour, stroke="#77778a", stroke_width=1.5)
        yield element("path", d="M-6-13-3-3 14-3M-3-3-9 11M-3-3 5 5 2 14", fill="none", stroke="#4a4a58")
        return
    paint = piece.colour
    yield element("circle", r=17, fill=paint, opacity=0.16)
    yield element("circle", r=13.5, fill=_BLACK)
    if piece is Piece.PRISM:
        yield from _rainbow()
    else:
        yield element("circle", r=13.5, fill=paint, fill_opacity=0.42, stroke=paint, stroke_width=2.2)
    yield element("path", d="M-10-4.5A11 11 0 0 1-4.5-10", fill="none", stroke="#fff", opacity=0.6)
    yield element("path", d=_SYMBOLS[piece.symbol], fill="#fff", opacity=0.94)


@cache
def _shapes(piece: Piece) -> str:
    return "".join(_sprite(piece))


def _piece(piece: Piece, x: float, y: float, scale: float = 1) -> str:
    place = f"translate({x:g} {y:g}) scale({scale:g})"
    return element("g", _shapes(piece), class_=f"dropper-{piece}", transform=place)


def _heading(view: View, width: float, parts: list[str]) -> int:
    """Add the title, and a level's goal, hint and queue. Returns how far down they reach."""
    room, top = width - 2 * _MARGIN, 34
    parts.append(_centred(words.title(view), width / 2, top, 18, room, _PINK, "bold"))
    if options := words.options(view):
        top += 18
        parts.append(_centred(options, width / 2, top, 11, room, _DIM))
    if view.level is None:
        return top + 8
    top += 22
    parts.append(_centred(words.goal(view, view.level), width / 2, top, 13, room, _GOLD))
    for line in wrapped(view.level.hint, size=12, width=room, lines=3) if view.level.hint else ():
        top += 17
        parts.append(_centred(line, width / 2, top, 12, room, _DIM))
    later, across = view.towers[0].queue[2:], int(room // _QUEUE_STEP) - 2
    for start in range(0, min(len(later), across * _QUEUE_ROWS), across):
        row = later[start : start + across]
        top += _QUEUE_STEP + 2
        left = (width - (len(row) - 1) * _QUEUE_STEP) / 2 + 18
        if not start:
            parts.append(_centred("THEN", left - 32, top, 10, 40, _DIM))
        parts += [_piece(piece, left + index * _QUEUE_STEP, top - 4, 0.68) for index, piece in enumerate(row)]
    if (hidden := len(later) - across * _QUEUE_ROWS) > 0:
        top += 22
        parts.append(_centred(f"and {hidden:,} more", width / 2, top, 11, room, _DIM))
    return top + 10


def _tower(view: View, tower: TowerView, panel: int, place: str) -> str:
    """A tower whose top edge has its middle at the place."""
    width, open_height = tower.board.width * _CELL, tower.board.height * _CELL
    height = open_height + tower.floor * _CELL
    shaft = element("g", *_shaft(tower, width, open_height, height), transform=f"translate({-width / 2:g} 0)")
    cannon, gauge = _cannon(view, tower, width), _gauge(view, tower, height, panel)
    return element("g", *cannon, shaft, *gauge, transform=place)


def _cannon(view: View, tower: TowerView, width: int) -> Iterator[str]:
    reach = max(width / 2 + 3, 96)
    yield _neon(f"M{-reach:g}-42H-23M23-42H40M76-42H{reach:g}", "#5a54b0", 2)
    yield _neon("M-9-8V-17L-15-26A22 22 0 1 1 15-26L9-17V-8", _CYAN, 2)
    yield element("circle", cx=58, cy=-42, r=17, fill="none", stroke="#5a54b0", stroke_width=1.5)
    yield _centred("NEXT", 58, -13, 9, 40, _DIM)
    for piece, x, scale in zip(tower.queue, (0, 58), (1.15, 0.85), strict=False):
        yield _piece(piece, x, -42, scale)
    if tower.reload_in > 0:
        loaded = 1 - tower.reload_in / max(view.reload_ms, tower.reload_in)
        yield element("circle", cy=-42, r=20, fill=_BLACK, opacity=0.55)
        yield element("rect", x=-16, y=-6, width=32, height=4, rx=2, fill="#231f45")
        yield element("rect", x=-16, y=-6, width=round(32 * loaded, 1), height=4, rx=2, fill=_GOLD)
    if tower.slag:
        yield _piece(Piece.SLAG, -84, -19, 0.65)
        yield label(f"×{tower.slag:,}", -72, -14, size=13, width=56, fill=_RED, font_weight="bold")


def _shaft(tower: TowerView, width: int, open_height: int, height: int) -> Iterator[str]:
    board = tower.board
    yield element("rect", width=width, height=height, fill=_GLASS)
    cells = product(range(_CELL // 2, width, _CELL), range(_CELL // 2, open_height, _CELL))
    yield element("path", d="".join(f"M{x - 1} {y - 1}h2v2h-2Z" for x, y in cells), fill="#3b3770")
    yield element("rect", width=width, height=_CELL, fill=_RED, opacity=0.14)
    yield _hatching(width, open_height, height - open_height + 8)
    yield _neon(f"M0 {_CELL}H{width}", _RED, 1.5, "7 6")
    yield _neon(f"M0 {open_height + 1}H{width}", _PINK, 2.5)
    yield _neon(f"M-3 0V{height + 8}H{width + 3}V0", _RED if tower.breached else _CYAN, 2)
    for (column, row), piece in board.pieces.items():
        yield _piece(piece, (column + 0.5) * _CELL, open_height - (row + 0.5) * _CELL)
    if aim := tower.waiting:
        yield _neon(f"M{(aim.column + 0.5) * _CELL:g} 8l{aim.slope * 8} 16", _GOLD, 2)
        yield element("circle", cx=(aim.column + 0.5) * _CELL, cy=8, r=4.5, fill=_GOLD)
    for column, row in board.targets:
        x, y = column * _CELL + 1, open_height - (row + 1) * _CELL + 1
        corners = f"M{x} {y + 8}v-8h8m14 0h8v8m0 14v8h-8m-14 0h-8v-8"
        yield element(
            "path", d=corners, fill="none", stroke=_WHITE, stroke_width=2.4, stroke_linejoin="round"
        )
    for column in range(board.width):
        yield _centred(str(column), (column + 0.5) * _CELL, height + 24, 10, _CELL, _DIM)


def _gauge(view: View, tower: TowerView, top: int, panel: int) -> Iterator[str]:
    """The pressure that has built up toward the next rise."""
    colour = _RED if tower.breached else Piece.FROST.colour if tower.paused_ms else _PINK
    share = 1 if tower.breached else min(max(1 - tower.rise_in / view.rise_every, 0), 1)
    for width, fill in ((_PANEL, "#231f45"), (round(_PANEL * share, 1), colour)):
        yield element("rect", x=-_PANEL / 2, y=top + 34, width=width, height=6, rx=3, fill=fill)
    caption = " · ".join(words.pressure(view, tower)[: 2 if tower.paused_ms else 1])
    yield _centred(caption, 0, top + 57, 12, panel + _MARGIN, _RED if tower.breached else _DIM)


def _console(view: View, player: int, names: Sequence[str], x: float, y: float) -> Iterator[str]:
    """A player's name, charges and score, lit while they may act and gold if they won."""
    won = view.outcome is not None and player in view.outcome.winners
    edge = _GOLD if won else _CYAN if player in view.to_act and view.outcome is None else "#2e2a58"
    yield element("rect", x=x, y=y, width=_PANEL, height=_CONSOLE - 8, rx=9, fill=_GLASS, stroke=edge)
    yield label(words.name(view, player, names), x + 12, y + 18, size=13, width=110, fill=_WHITE)
    for charge in range(MAX_CHARGES):
        fill = _GOLD if charge < view.charges[player] else "#2e2a58"
        yield element("rect", x=x + 12 + charge * 20, y=y + 26, width=16, height=7, rx=3.5, fill=fill)
    score = f"{view.scores[player]:,}"
    yield label(
        score, x + _PANEL - 12, y + 28, size=20, width=96, fill=_WHITE, text_anchor="end", font_weight="bold"
    )
