"""`print`: a deck as pages of poker-size cards. Lengths are in points."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Final, NamedTuple

from bubblegames import fly, king
from bubblegames._cli.files import named, print_file, recommended
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import columns, printable, shown
from bubblegames._core.text.svg import Svg, document, element, escape, label, wrapped
from bubblegames.fly._cards import DROPS_LEFT
from bubblegames.fly._show import card_art as pond
from bubblegames.king._show import card_art as shop
from bubblegames.king._show.text import money

PAPERS: Final = {"a4": (595, 841), "letter": (612, 792)}
_WIDTH: Final = 180
_HEIGHT: Final = 252
_ACROSS: Final = 3  # And as many down.
_ROOM: Final = 200  # The height under a card's heading.
_RULES_SIZE: Final = 12
_LEGIBLE: Final = 4.5
_POND_COLOURS: Final = {"item": "#2c86b3", "event": "#3c8a45", "attack": pond.RED, "pondster": "#8a4f9e"}


class Card(NamedTuple):
    """What is printed on one. `picture` is SVG, about 80 points high, around the origin."""

    kind: str
    colour: str
    name: str
    picture: str
    rules: tuple[str, ...] = ()
    corner: str = ""
    flavour: str = ""


def print_(options: Namespace) -> None:
    game, given = named(options.target, options.own)
    deck = given.get("deck") or getattr(recommended(game, given), "deck", None)
    if not isinstance(deck, king.Deck | fly.Deck):
        raise invalid("", "only the cards of Bubble King and BubbleFly can be printed")
    style = f"@page{{size:{options.paper};margin:0}}body{{margin:0}}svg{{display:block;break-inside:avoid}}"
    style += "svg{{width:{}pt;height:{}pt}}".format(*PAPERS[options.paper])
    head = f'<!doctype html>\n<meta charset="utf-8">\n<title>Cards</title>\n<style>{style}</style>'
    print_file("\n".join([head, *pages(deck, options.paper), ""]))


def pages(deck: king.Deck | fly.Deck, paper: str) -> Iterator[Svg]:
    cards = list(_king_cards(deck) if isinstance(deck, king.Deck) else _fly_cards(deck))
    drawn = {card: _drawn(card) for card in dict.fromkeys(cards)}
    width, height = PAPERS[paper]
    xs = [width / 2 + (step - _ACROSS / 2) * _WIDTH for step in range(_ACROSS + 1)]
    ys = [height / 2 + (step - _ACROSS / 2) * _HEIGHT for step in range(_ACROSS + 1)]
    marks = [f"M{x} 0V{ys[0] - 2}M{x} {ys[-1] + 2}V{height}" for x in xs]
    marks += [f"M0 {y}H{xs[0] - 2}M{xs[-1] + 2} {y}H{width}" for y in ys]
    paper_and_marks = [pond.box(0, 0, width, height, "#fff", rx=0), pond.line("".join(marks), "#000", 0.4)]
    places = [(x, y) for y in ys[:-1] for x in xs[:-1]]
    for first in range(0, len(cards), len(places)):
        laid = (pond.at(*at, drawn[card]) for at, card in zip(places, cards[first:], strict=False))
        yield document(f"Page {first // len(places) + 1}", width, height, [*paper_and_marks, *laid])


def _king_cards(deck: king.Deck) -> Iterator[Card]:
    for order in deck.orders:
        kind, colour = ("Delivery Order", shop.BAD) if order.delivery else ("Order", shop.GOOD)
        picture = pond.at(-26, -26, shop.cup(order.recipe), scale=1.9)
        picture += pond.at(36, 2, shop.paper_bag(), scale=1.7) if order.delivery else ""
        recipe = tuple(caption for _, caption in shop.counted(order.recipe))
        yield Card(kind, colour, order.name, picture, recipe, money(order.price))
    for each in deck.ingredients:
        yield from [Card("Ingredient", shop.TEA, each.name, shop.dot(each.name, 0, 0, 38))] * each.count
    for person in deck.customers:
        picture = pond.at(-57, -66, shop.face(pleased=False), scale=3)
        yield Card("Picky Customer", shop.INK, person.name, picture, (f"Wants {person.wants}",))
    for group in deck.groups:
        yield Card("Reminder", shop.FAINT, group.name, "", (f"Any one of: {', '.join(group.ingredients)}",))


def _fly_cards(deck: fly.Deck) -> Iterator[Card]:
    for kind, faces in deck._index.faces.items():
        for face in faces:
            title, corner, colour = kind.title(), "", _POND_COLOURS.get(kind, pond.INK)
            picture = pond.disc(0, 0, 36, "#cfeaf5") + pond.bubble(36) + pond.fly()
            if face.depth:
                y = 6 - 6 * DROPS_LEFT[face.depth]
                waves = pond.at(-20, y, pond.waves(face.depth, colour), scale=2.5)
                picture = pond.disc(0, 0, 36, colour, opacity=0.15) + waves
            if kind is fly.CardKind.ITEM:
                cost = deck.items[face.id].cost
                title, corner = ("Shop item", f"Cost {cost}") if cost else ("Starter item", "")
            elif kind is fly.CardKind.PONDSTER:
                title, corner = f"Pondster {face.id + 1}", f"{deck.pondsters[face.id].hit_points} HP"
                picture = pond.at(0, 10, pond.pondster(face.id), scale=0.65)
            elif kind is fly.CardKind.HERO:
                picture = pond.at(0, 0, pond.frog(face.id, splashed=False), scale=1.8)
            depth = (f"Depth: {face.depth.title()}",) if face.depth else ()
            yield Card(title, colour, face.name, picture, (*depth, face.description), corner, face.text)


def _drawn(card: Card) -> str:
    """All that is on a card shrinks together until it fits, so no word is ever cut."""
    scale = 1.0
    while (body := _body(card, scale)).height > _ROOM:
        scale *= min(0.96, (_ROOM / body.height) ** 0.4)
    if (size := _RULES_SIZE * scale) < _LEGIBLE:
        warning = f"{shown(card.name)} has so much text that it is printed at {size:.1f} points"
        print(printable(f"warning: {warning}"), file=sys.stderr)
    heading = {"fill": "#fff", "font_weight": "bold"}
    parts = (
        pond.box(0, 0, _WIDTH, _HEIGHT, "none", rx=0, stroke="#ccc", stroke_width=0.3),
        pond.box(7, 7, _WIDTH - 14, _HEIGHT - 14, "none", rx=6, stroke=card.colour, stroke_width=1.5),
        pond.box(7, 7, _WIDTH - 14, 25, card.colour, rx=6),
        label(card.kind, 14, 24, size=11, width=92, **heading),
        label(card.corner, _WIDTH - 14, 24.5, size=14, width=62, text_anchor="end", **heading),
        pond.at(_WIDTH / 2, 38 + (_ROOM - body.height) / 3, body.markup),
    )
    return element("g", *parts, class_="card", fill=pond.INK)


def _body(card: Card, scale: float) -> shop.Piece:
    picture = shop.Piece(pond.at(0, 42 * scale**2, card.picture, scale=scale**2), 84 * scale**2)
    pieces = [_paragraph(card.name, 16 * scale, 140, font_weight="bold"), *[picture] * bool(card.picture)]
    pieces += [_paragraph(rule, _RULES_SIZE * scale, 146) for rule in card.rules]
    return shop.stacked([*pieces, _paragraph(card.flavour, 9 * scale, 146, font_style="italic")], 3 * scale)


def _paragraph(text: str, size: float, width: float, **style: str) -> shop.Piece:
    # The reader's font is unknown, and in some a dash or a Cyrillic letter is as wide as two Latin ones.
    width /= 1 + 0.7 * sum(not char.isascii() and columns(char) == 1 for char in text) / max(len(text), 1)
    lines = wrapped(printable(" ".join(text.split())), size=size, width=width, lines=len(text) + 1)
    rows = [element("text", escape(line), y=size * (1 + 1.2 * row)) for row, line in enumerate(lines) if line]
    return shop.Piece(
        element("g", *rows, font_size=size, text_anchor="middle", **style), 1.2 * size * len(rows)
    )
