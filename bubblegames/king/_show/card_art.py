"""How each kind of card is drawn. Every piece has its top left corner at the origin."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple
from zlib import crc32

from bubblegames._core.text.svg import element, label, wrapped
from bubblegames.king._cards import Customer
from bubblegames.king._show.text import money
from bubblegames.king._table import Drink, Held, OrderCard, Score

CARD_WIDTH: Final = 136
INK: Final = "#3b2a20"
FAINT: Final = "#8a7563"
CREAM: Final = "#fffaf0"
TEA: Final = "#b9824f"
GOOD: Final = "#2c7a4b"
BAD: Final = "#c0392b"
_EDGE: Final = "#d9c5a7"
_LINE: Final = 17
_HAND_HEIGHT: Final = 44
_TINTS: Final = {
    "Black Tea": "#8c4a22",
    "Green Tea": "#8fb84e",
    "Oolong Tea": "#cf9030",
    "Winter Melon": "#4f9e7a",
    "Milk": "#f7efdf",
    "Pearls": "#35231c",
    "Grass Jelly": "#2f4a45",
    "Pudding": "#f6d277",
    "Taro": "#b195d4",
    "Plum": "#a23c64",
    "Lemon": "#f4e54a",
    "Passion Fruit": "#f2813a",
    "Honey": "#eab02b",
    "Brown Sugar": "#a9683a",
    "Ice": "#bfe6f5",
}

bold, centred = partial(label, font_weight="bold"), partial(label, text_anchor="middle")
bold_centred = partial(label, text_anchor="middle", font_weight="bold")
_stroke = partial(element, "path", fill="none", stroke_width=1.8, stroke_linecap="round")


class Piece(NamedTuple):
    """Some markup, and how tall it is."""

    markup: str
    height: float


def at(x: float, y: float, *markup: str, turn: float = 0) -> str:
    return element("g", *markup, transform=f"translate({x:g} {y:g})" + (f" rotate({turn:g})" if turn else ""))


def box(width: float, height: float, fill: str, *, rx: float = 9, **attributes: str | float) -> str:
    return element("rect", width=width, height=height, rx=rx, fill=fill, **attributes)


def stacked(pieces: Iterable[Piece], gap: float) -> Piece:
    """The pieces one under another. Those with no height take no room."""
    parts, y = [], 0.0
    for piece in pieces:
        if piece.height:
            parts.append(at(0, y, piece.markup))
            y += piece.height + gap
    return Piece("".join(parts), max(y - gap, 0))


def grid(pieces: Sequence[Piece], across: int, pitch: float, gap: float) -> Piece:
    """The pieces in rows, `pitch` apart from left to right."""
    rows = []
    for first in range(0, len(pieces), across):
        row = pieces[first : first + across]
        markup = "".join(at(column * pitch, 0, piece.markup) for column, piece in enumerate(row))
        rows.append(Piece(markup, max(piece.height for piece in row)))
    return stacked(rows, gap)


def _tint(ingredient: str) -> str:
    return _TINTS.get(ingredient) or f"hsl({crc32(ingredient.encode(errors='replace')) % 360} 55% 62%)"


def dot(ingredient: str, x: float, y: float, radius: float = 5) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=_tint(ingredient), stroke=FAINT, stroke_width=0.8)


def counted(cards: Iterable[str]) -> list[tuple[str, str]]:
    """Each name once, with its caption."""
    return [(card, f"{count} × {card}" if count > 1 else card) for card, count in Counter(cards).items()]


def cup(recipe: Sequence[str]) -> str:
    """A cup with a layer for each Ingredient, the first at the bottom."""
    parts = [element("path", d="M15 30L21 -7", stroke="#e2607a", stroke_width=3.5, stroke_linecap="round")]
    for layer, ingredient in enumerate(recipe):
        low, high = (34 - 29 * level / len(recipe) for level in (layer, layer + 1))
        bottom, top = f"M{low / 8:.2f} {low:.2f}H{28 - low / 8:.2f}", f"L{28 - high / 8:.2f} {high:.2f}"
        parts.append(element("path", d=f"{bottom}{top}H{high / 8:.2f}z", fill=_tint(ingredient)))
    glass = "M-2 2H30M.25 2L4.25 34H23.75L27.75 2"
    return "".join(parts) + _stroke(d=glass, stroke=INK, stroke_width=1.5, stroke_linejoin="round")


def paper_bag() -> str:
    bag = element("path", d="M1 6H17L18 22H0z", fill="#d9a866")
    handle = element("path", d="M5 9V4A4 4 0 0 1 13 4V9", fill="none")
    return element("g", element("title", "Delivery"), bag, handle, stroke="#8a5a26", stroke_width=1.3)


def _order_frame(order: OrderCard, lines: Sequence[str], footer: str) -> Piece:
    """An Order's card: its name and cup, then `lines` in room for five, then the footer."""
    height, known = 88 + _LINE * max(5, len(lines)), order.recipe is not None
    name = wrapped(order.name, size=12, width=88, lines=3)
    top, right = 33 - 7 * (len(name) - 1), CARD_WIDTH - (32 if order.delivery else 9)
    parts = [
        at(1, 3, box(CARD_WIDTH, height, "#000", opacity=0.13)),
        box(CARD_WIDTH, height, CREAM if known else "#ead7b7", stroke=_EDGE),
        element("path", d=f"M8 55H{CARD_WIDTH - 8}", stroke=_EDGE, stroke_dasharray="3 3"),
        at(101, 14, cup(order.recipe or ())),
        *(bold(line, 9, top + 14 * row, size=12, width=88, fill=INK) for row, line in enumerate(name)),
        *(at(9, 62 + _LINE * row, line) for row, line in enumerate(lines)),
        at(9, height - 9, footer),
        label(f"#{order.id}", right, height - 10, size=9, width=30, fill=FAINT, text_anchor="end"),
    ]
    if order.delivery:
        parts.append(at(CARD_WIDTH - 27, height - 30, paper_bag()))
    if not known:
        parts.append(bold_centred("?", CARD_WIDTH / 2, 115, size=46, width=60, fill=TEA))
    return Piece("".join(parts), height)


def order_card(order: OrderCard) -> Piece:
    lines = [
        dot(card, 5, 7) + label(caption, 15, 11, size=11.5, width=104, fill=INK)
        for card, caption in counted(order.recipe or ())
    ]
    price = "" if order.price is None else money(order.price)
    return _order_frame(order, lines, bold(price, 0, 0, size=16, width=64, fill=GOOD))


def _scored_card(order: OrderCard, score: Score) -> Piece:
    lines = [
        _stroke(d=mark, stroke=colour) + label(caption, 15, 11, size=11.5, width=104, fill=colour)
        for cards, mark, colour in (
            (score.correct, "M1 7l3 4l6-8", GOOD),
            (score.wrong, "M1 3l8 8M9 3l-8 8", BAD),
            (score.missing, "M1 7h8", FAINT),
        )
        for _, caption in counted(cards)
    ]
    if score.penalty:
        lines.append(label(f"{money(-score.penalty)} for missing", 0, 11, size=11.5, width=119, fill=BAD))
    colour = BAD if score.earned < 0 else FAINT if score.wrong or score.missing else GOOD
    return _order_frame(order, lines, bold(money(score.earned), 0, 0, size=16, width=64, fill=colour))


def drink(made: Drink) -> Piece:
    """An Order with its cards tucked under it or, at the end, marked."""
    if made.score:
        return _scored_card(made.order, made.score)
    chips = [
        box(CARD_WIDTH, 20, "#fff", rx=6, stroke=_EDGE)
        + dot(card, 13, 10)
        + label(caption, 24, 14, size=11.5, width=106, fill=INK)
        for card, caption in counted(filter(None, made.cards))
    ]
    if face_down := made.cards.count(None):
        caption = centred(f"{face_down} face-down", CARD_WIDTH / 2, 14, size=11.5, width=120, fill=CREAM)
        chips.append(box(CARD_WIDTH, 20, TEA, rx=6) + caption)
    return stacked([order_card(made.order), stacked((Piece(chip, 20) for chip in chips), 3)], 6)


def card_back(width: float, height: float) -> str:
    """Milk tea, with pearls at the bottom."""
    pearls = (
        element("circle", cx=width * share, cy=height - width * 0.2, r=width * 0.085, fill=INK)
        for share in (0.27, 0.5, 0.73)
    )
    return box(width, height, TEA, rx=4, stroke=CREAM, stroke_width=1.2) + "".join(pearls)


def hand(held: Held | None) -> Piece:
    centre = CARD_WIDTH / 2
    if held is None:
        markup = box(CARD_WIDTH, _HAND_HEIGHT, "none", stroke=FAINT, stroke_dasharray="4 4", opacity=0.6)
        markup += centred("free hand", centre, 26, size=11, width=120, fill=FAINT)
    elif held.card is None:
        markup = box(CARD_WIDTH, _HAND_HEIGHT, TEA)
        markup += centred(f"from spot {held.spot}", centre, 26, size=12, width=120, fill=CREAM)
    elif held.wants:
        return customer(Customer(held.card, held.wants), f"wants {held.wants}", BAD)
    else:
        markup = box(CARD_WIDTH, _HAND_HEIGHT, "#fff", stroke=_EDGE) + dot(held.card, 19, 22, 11)
        markup += _two_lines(held.card, f"from spot {held.spot}", FAINT)
    return Piece(markup, _HAND_HEIGHT)


def face(pleased: bool) -> str:
    mouth = "M14 26q5 5 10 0" if pleased else "M14 29q5-5 10 0"
    head = element("circle", cx=19, cy=22, r=12, fill="#ffd98a")
    return head + _stroke(d=f"M15 19v1M23 19v1{mouth}", stroke=INK)


def customer(person: Customer, caption: str, colour: str) -> Piece:
    markup = box(CARD_WIDTH, _HAND_HEIGHT, CREAM, stroke=colour, stroke_width=1.5)
    return Piece(markup + face(colour == GOOD) + _two_lines(person.name, caption, colour), _HAND_HEIGHT)


def _two_lines(name: str, caption: str, colour: str) -> str:
    heading = bold(name, 36, 20, size=12, width=95, fill=INK)
    return heading + label(caption, 36, 34, size=10.5, width=95, fill=colour)
