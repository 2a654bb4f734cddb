"""The table, as a picture."""

from collections.abc import Sequence
from typing import Final

from bubblegames._core.checks.faults import require
from bubblegames._core.errors import invalid
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.phrases import short_names
from bubblegames._core.text.svg import Svg, document, element, label, wrapped
from bubblegames.king._rules.outcome import CUSTOMER_VALUE
from bubblegames.king._show import card_art as art
from bubblegames.king._show.card_art import CARD_WIDTH, CREAM, FAINT, INK, Piece, at, box, grid, stacked
from bubblegames.king._show.text import clock, money, progress, status, table_rules, who
from bubblegames.king._view import Shop, View

_MARGIN: Final = 20
_GAP: Final = 10
_PITCH: Final = CARD_WIDTH + _GAP
_HALF: Final = 3 * _PITCH + 18
_FULL: Final = 2 * _HALF + 16
_SPOTS_ACROSS: Final = 15
_FELT: Final = "#23574f"
_PANEL: Final = "#f3e6cd"
_GOLD: Final = "#f5c542"
_SHOP_COLOURS: Final = ("#cf4f6b", "#3479b8", "#b8741a", "#7a5bb5", "#3f8f4f", "#5d6b78")


def svg(view: View, /, *, names: Sequence[str] = ()) -> Svg:
    """The table as a self-contained SVG document, which a notebook displays."""
    require("view", view, View)
    if view.spot_count > MAX_CARDS:
        raise invalid("view.spot_count", f"a table has at most {MAX_CARDS:,} spots")
    names = short_names(names, len(view.seats), 12 if len(view.seats) > len(view.shops) else 24)
    across = 2 if len(view.shops) > 1 else 1
    width = _HALF if across > 1 else _FULL
    contents = [_shop_contents(view, shop, names, int(width // _PITCH)) for shop in view.shops]
    panels = []
    for number, content in enumerate(contents):
        row = contents[number - number % across :][:across]
        panels.append(_panel(view, number, names, width, content, max(piece.height for piece in row)))
    middle = [_spots(view), _display(view)] if view.outcome is None else []
    top = stacked([_header(view, names), *(_caption(rule, _FULL) for rule in table_rules(view))], 4)
    page = stacked([top, grid(middle, 2, _HALF + 16, 0), grid(panels, across, _HALF + 16, 16)], 16)
    size = (_FULL + 2 * _MARGIN, page.height + 2 * _MARGIN)
    return document("Bubble King", *size, [box(*size, _FELT, rx=18), at(_MARGIN, _MARGIN, page.markup)])


def _crown() -> str:
    return element("path", d="M2 20L0 4L8 11L14 0L20 11L28 4L26 20z", fill=_GOLD, stroke_linejoin="round")


def _header(view: View, names: Sequence[str]) -> Piece:
    room = _FULL - 310
    lines = wrapped(status(view, names), size=15, width=room, lines=3)
    parts = [
        at(2, 6, _crown()),
        label("Bubble King", 40, 26, size=24, width=180, fill=CREAM, font_weight="bold"),
        *(label(line, 214, 25 + 19 * n, size=15, width=room, fill=_GOLD) for n, line in enumerate(lines)),
    ]
    if view.time_left_ms is not None:
        time = art.bold_centred(clock(view.time_left_ms), 42, 23, size=18, width=76, fill=INK)
        parts.append(at(_FULL - 84, 0, box(84, 32, CREAM, rx=16), time))
    return Piece("".join(parts), 13 + 19 * len(lines))


def _colour(shop: int) -> str:
    return _SHOP_COLOURS[shop % len(_SHOP_COLOURS)]


def _spots(view: View) -> Piece:
    """The messy spread. The spot of a held card shows who has it."""
    lying = set(view.spots)
    holders = {held.spot: player for player, seat in enumerate(view.seats) for held in seat.hands if held}
    back, spots = art.card_back(25, 32), []
    for spot in range(view.spot_count):
        if spot in lying:
            number = label(str(spot), 12.5, 15, size=10, width=22, fill=CREAM, text_anchor="middle")
            markup = at(12.5, 16, at(-12.5, -16, back, number), turn=(spot * spot * 7 + spot * 3) % 17 - 8)
        elif spot in holders:
            player = holders[spot]
            colour = _colour(view.seats[player].shop)
            markup = element("circle", cx=12.5, cy=16, r=12, fill=colour, stroke=CREAM)
            markup += art.bold_centred(f"P{player}", 12.5, 20, size=11, width=22, fill="#fff")
        else:
            markup = box(25, 32, "none", rx=4, stroke=CREAM, stroke_dasharray="2 3", opacity=0.3)
        spots.append(Piece(markup, 32))
    return stacked([_caption(f"Ingredients: {len(lying)}"), grid(spots, _SPOTS_ACROSS, 30.6, 5)], 8)


def _caption(words: str, width: float = _HALF - 28) -> Piece:
    return Piece(label(words, 0, 11, size=12, width=width, fill="#bcd9d0"), 14)


def _display(view: View) -> Piece:
    """The display, the deck, and the customers who have left."""
    display = grid([art.order_card(order) for order in view.display], 3, _PITCH, _GAP)
    backs = [at(2 * depth, 4 - 2 * depth, art.card_back(48, 60)) for depth in range(min(view.deck_size, 3))]
    empty = box(48, 60, "none", rx=4, stroke=CREAM, stroke_dasharray="2 3", opacity=0.3)
    count = label(f"{view.deck_size} in the deck", 64, 36, size=13, width=200, fill=CREAM)
    gone = grid([art.customer(customer, "left unserved", FAINT) for customer in view.departed], 3, _PITCH, 6)
    cards = stacked([display, Piece(("".join(backs) or empty) + count, 64), gone], 14)
    whole = stacked([_caption("Orders on display"), cards], 8)
    return Piece(at(14, 0, whole.markup), whole.height)


def _shop_contents(view: View, shop: Shop, names: Sequence[str], across: int) -> Piece:
    rows = []
    for player, seat in enumerate(view.seats):
        if player in shop.players:
            hands = [art.hand(held) for held in seat.hands] if view.outcome is None else []
            waiting = [art.customer(each, f"wants {each.wants}", art.BAD) for each in seat.waiting]
            row = grid(hands + waiting, across, _PITCH, 6)
            if len(shop.players) > 1 and row.height:
                name = label(who((player,), names), 2, 9, size=11, width=CARD_WIDTH, fill=FAINT)
                row = stacked([Piece(name, 10), row], 4)
            rows.append(row)
    scored = [art.drink(drink) for drink in shop.pile if drink.score]
    pile = [_pile(shop)] if shop.pile and not scored else []
    served = [art.customer(each, f"served, {money(CUSTOMER_VALUE)}", art.GOOD) for each in shop.served]
    drinks = grid([*map(art.drink, shop.orders), *scored, *pile], across, _PITCH, _GAP)
    return stacked([*rows, drinks, grid(served, across, _PITCH, 6)], _GAP)


def _pile(shop: Shop) -> Piece:
    """The scoring pile before the end: just the names."""
    heading = Piece(label("Scoring pile", 2, 11, size=11, width=CARD_WIDTH, fill=FAINT), 13)
    slips = (
        box(CARD_WIDTH, 24, "#e5d2ae", rx=6) + label(drink.order.name, 7, 16, size=11, width=124, fill=INK)
        for drink in shop.pile
    )
    return stacked([heading, *(Piece(slip, 24) for slip in slips)], 4)


def _panel(
    view: View, number: int, names: Sequence[str], width: float, content: Piece, height: float
) -> Piece:
    shop = view.shops[number]
    won = view.outcome is not None and set(shop.players).issubset(view.outcome.winners)
    name = who(shop.players, names) + (" (you)" if view.player in shop.players else "")
    standing = progress(view, shop) + ("" if shop.total is None else f" · {money(shop.total)}")
    banner = f"M0 34V14Q0 0 14 0H{width - 14:g}Q{width:g} 0 {width:g} 14V34z"
    parts = [
        box(width, height + 60, _PANEL, rx=14),
        element("path", d=banner, fill=_colour(number)),
        at(14, 7, _crown()) if won else "",
        label(name, 50 if won else 14, 23, size=15, width=200, fill="#fff", font_weight="bold"),
        label(standing, width - 14, 23, size=14, width=190, fill="#fff", text_anchor="end"),
        at(14, 46, content.markup),
    ]
    return Piece("".join(parts), height + 60)
