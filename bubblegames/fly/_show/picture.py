"""The table as a picture: the pond on top, the shop below it, and a mat for each frog."""

from collections.abc import Sequence
from typing import Final

from bubblegames._core.checks.faults import require_typed
from bubblegames._core.text.phrases import short_names
from bubblegames._core.text.svg import document, label
from bubblegames.fly._cards import Depth
from bubblegames.fly._effects import Ability
from bubblegames.fly._show import card_art as art
from bubblegames.fly._show.card_art import CARD_HEIGHT, CARD_WIDTH, GOLD, INK, PAPER, RED, at, box
from bubblegames.fly._show.text import headline
from bubblegames.fly._show.words import SEAT_WORD
from bubblegames.fly._state import Status
from bubblegames.fly._view import Frog, View

_WIDTH: Final = 980
_MAT_WIDTH: Final = 468
_MAT_HEIGHT: Final = 272
_HERO_HEIGHT: Final = 40
_MATS_TOP: Final = 486
_LEVEL_HEIGHT: Final = 70
_WATER: Final = {Depth.SURFACE: "#a5e0e6", Depth.SHALLOW: "#62b7cf", Depth.DEEP: "#2f7fa8"}
_TAGS: Final = {Status.READY: "", Status.USED: "used", Status.FRESH: "new"}
_PALE: Final = "#cfeaea"
_ITEM: Final = "#4b9a48"


def svg(view: View, /, *, names: Sequence[str] = ()) -> str:
    """The table as a self-contained SVG string, which a notebook displays."""
    require_typed("view", view, View)
    names = short_names(names, len(view.frogs), 20, SEAT_WORD)
    mat_height = _MAT_HEIGHT + _HERO_HEIGHT * any(frog.hero for frog in view.frogs)
    height = _MATS_TOP + (len(view.frogs) + 1) // 2 * (mat_height + 12) + 4
    parts = [
        box(0, 0, _WIDTH, height, "#123c45", rx=16),
        label("BubbleFly", 20, 36, size=24, width=160, fill=GOLD, font_weight="bold"),
        label(headline(view, names), _WIDTH - 20, 34, size=17, width=700, fill="#fff", text_anchor="end"),
        box(16, 52, _WIDTH - 32, 272, "#1f6f7c", rx=14),
        at(116, 52, *_timer(view)),
        at(346, 52, *_pondster(view)),
        at(490, 52, *_attack(view)),
        at(746, 52, *_weather(view)),
        at(16, 336, *_shop(view)),
        at(650, 336, *_turn(view)),
    ]
    for player, frog in enumerate(view.frogs):
        alone = player == len(view.frogs) - 1 and player % 2 == 0
        x = (_WIDTH - _MAT_WIDTH) / 2 if alone else 16 + player % 2 * (_MAT_WIDTH + 12)
        mat = _mat(view, player, frog, names[player], mat_height)
        parts.append(at(x, _MATS_TOP + player // 2 * (mat_height + 12), *mat))
    return document("BubbleFly", _WIDTH, height, parts)


def _centred(words: str, y: float, size: float, width: float, fill: str = "#fff", bold: bool = False) -> str:
    return art.middle(words, 0, y, size, width, fill, font_weight="bold" if bold else None)


def _heading(words: str, x: float, width: float) -> str:
    return label(words, x, 24, size=13, width=width, fill=_PALE, font_weight="bold")


def _share(part: int, whole: int) -> float:
    return min(max(part / max(whole, 1), 0), 1)


def _gauge(x: float, y: float, width: float, left: int, full: int, colour: str) -> str:
    """A bar with a notch for each point, where there is room for them."""
    parts = [box(x, y, width, 12, "#000", rx=6, opacity=0.22)]
    parts.append(box(x, y, width * _share(left, full), 12, colour, rx=6))
    if 1 < full <= width / 6:
        notches = "".join(f"M{x + width * point / full:.1f} {y + 1}v10" for point in range(1, full))
        parts.append(art.line(notches, INK, 1, opacity=0.35))
    return "".join(parts)


def _timer(view: View) -> list[str]:
    if view.timer > 0:
        sight = art.bubble(36 + 44 * _share(view.timer, view.max_timer)) + art.fly()
    else:
        rays = "M0-34v-18M0 34v18M-34 0h-18M34 0h18M24 24l13 13M-24 24l-13 13M24-24l13-13M-24-24l-13-13"
        sight = art.line(rays, _PALE, 3)
    return [
        at(0, 108, sight),
        _centred(f"Timer {view.timer} of {view.max_timer}", 216, 16, 170, bold=True),
        _gauge(-75, 226, 150, view.timer, view.max_timer, GOLD if view.timer > 2 else RED),
    ]


def _pondster(view: View) -> list[str]:
    pad = view.pondster
    if pad is None:
        done = f"{view.pondsters_defeated} of {view.pondster_count} Pondsters defeated"
        victor = at(0, 112, art.frog(view.current, False), scale=2)
        return [at(0, 140, art.lily_pad()), victor, _centred(done, 216, 16, 250, bold=True)]
    left = pad.hit_points - pad.damage
    habit = pad.card.description if pad.card.effects else ""
    if not all(isinstance(effect, Ability) for effect in pad.card.effects):
        habit = f"Every turn: {habit}"
    return [
        at(0, 134, art.lily_pad()),
        at(0, 102, art.pondster(pad.card.id)),
        _heading(f"{view.pondsters_defeated + 1} of {view.pondster_count}", -126, 90),
        _centred(pad.card.name, 200, 17, 256, bold=True),
        _gauge(-125, 209, 180, left, pad.hit_points, "#f0705f"),
        label(f"{left}/{pad.hit_points} HP", 62, 220, size=13, width=72, fill="#fff"),
        art.paragraph(habit, 0, 241, 12, 256, 2, fill=_PALE, text_anchor="middle"),
    ]


def _water(y: float, width: float) -> list[str]:
    """The three drop levels, named down their left edge."""
    parts = []
    for level, (depth, colour) in enumerate(_WATER.items()):
        top = y + level * _LEVEL_HEIGHT
        ink = "#fff" if depth is Depth.DEEP else INK
        name = art.middle(depth.upper(), 0, 0, 10, 62, ink, transform="rotate(-90)")
        parts += [box(0, top, width, _LEVEL_HEIGHT - 1, colour, rx=5), at(17, top + _LEVEL_HEIGHT / 2, name)]
    return parts


def _level(y: float, depth: Depth) -> float:
    """Where a card lies at this depth, in water that starts at `y`."""
    return y + list(_WATER).index(depth) * _LEVEL_HEIGHT + (_LEVEL_HEIGHT - 1 - CARD_HEIGHT) / 2


def _attack(view: View) -> list[str]:
    parts = [_heading("Attack", 0, 200), *_water(34, CARD_WIDTH + 36)]
    if view.attack:
        parts.append(art.card(view.attack.card, 27, _level(34, view.attack.depth), RED))
    return [*parts, _count(view.attacks.count, len(view.attacks.discards), 0, 261, 236)]


def _count(deck: int, discards: int, x: float, y: float, width: float, name: str = "Deck") -> str:
    return label(f"{name} {deck}, discarded {discards}", x, y, size=12, width=width, fill=_PALE)


def _weather(view: View) -> list[str]:
    pile = view.events
    parts = [_heading("Pond event", 0, 200), _count(pile.count, len(pile.discards), 0, 261, 200)]
    if not pile.discards:
        waves = [art.line(f"M41 {y}q15-14 30 0t30 0t30 0t30 0", _PALE, 4) for y in (115, 140, 165)]
        return [*parts, box(0, 34, 202, 209, "#2c8796", stroke=_PALE, stroke_width=2), *waves]
    event, centred = pile.discards[-1], {"text_anchor": "middle"}
    return [
        *parts,
        box(0, 34, 202, 209, PAPER, stroke="#7cc6e8", stroke_width=3),
        art.paragraph(event.name, 101, 62, 17, 182, 2, fill=INK, font_weight="bold", **centred),
        art.line("M61 98q10-8 20 0t20 0t20 0t20 0", "#7cc6e8", 3),
        art.paragraph(event.description, 101, 126, 13.5, 182, 4, fill=INK, **centred),
        art.paragraph(event.text, 101, 202, 11, 182, 3, fill="#5d7478", font_style="italic", **centred),
    ]


def _shop(view: View) -> list[str]:
    parts = [
        box(0, 0, 622, 138, "#1a5763", rx=14),
        _heading("Shop", 16, 100),
        label(f"Deck {view.shop_deck_count}", 606, 24, size=12, width=100, fill=_PALE, text_anchor="end"),
    ]
    for place, bubble in enumerate(view.shop):
        x = 16 + place * 300
        if bubble is None:
            parts.append(at(x + 145, 80, _centred("Sold out", 4, 14, 200, _PALE)))
            continue
        left = _centred(str(bubble.cost - bubble.damage), 5, 24, 48, bold=True)
        parts += [
            box(x, 36, 290, 88, "#d8f6ff", rx=44, fill_opacity=0.14),
            at(x + 40, 80, art.bubble(32), left, _centred(f"of {bubble.cost}", 20, 11, 44)),
            art.card(bubble.card, x + 78, 49, GOLD),
        ]
    return parts


def _turn(view: View) -> list[str]:
    """The team's cards, and what the current frog has in hand: waiting items or damage."""
    parts = [box(0, 0, 314, 138, "#1a5763", rx=14)]
    if view.pending and view.outcome is None:
        parts.append(art.paragraph("Equip or discard", 16, 24, 13, 76, 2, fill=_PALE, font_weight="bold"))
        if others := ", ".join(card.name for card in view.pending[2:]):
            parts.append(art.paragraph(f"and {others}", 16, 84, 11, 84, 4, fill=_PALE))
        return parts + [
            art.card(card, 104, 5 + 66 * index, GOLD) for index, card in enumerate(view.pending[:2])
        ]
    parts.append(_heading("This turn", 16, 200))
    parts.append(_count(view.team.count, len(view.team.discards), 16, 126, 280, "Team deck"))
    tokens = [
        (view.damage, "damage", RED),
        (view.shop_damage, "shop only", "#b98a14"),
        (view.bonus, "bonus", "#7a5cc0"),
    ]
    for index, (amount, name, colour) in enumerate(tokens):
        number = f"{amount:+}" if name == "bonus" and amount else str(amount)
        token = art.disc(0, 0, 23, colour, stroke=PAPER, stroke_width=2)
        token += _centred(number, 7, 20, 38, bold=True) + _centred(name, 40, 12, 90)
        parts.append(at(61 + 96 * index, 61, token, opacity=None if amount else 0.4))
    return parts


def _mat(view: View, player: int, frog: Frog, name: str, height: int) -> list[str]:
    acting = player == view.current and view.outcome is None
    full = frog.max_hit_points or view.max_hit_points
    ink = RED if frog.splashed else INK
    life = "SPLASH!" if frog.splashed else f"{frog.hit_points}/{full} HP"
    seat = f"{SEAT_WORD} {player}"  # Commands take the number.
    note = " ".join([seat] * (name != seat) + ["to play"] * acting)
    parts = [
        box(0, 0, _MAT_WIDTH, height, "#f3ecd6", rx=14, stroke=GOLD if acting else None, stroke_width=5),
        at(36, 28, art.frog(player, frog.splashed)),
        label(name, 68, 26 if note else 33, size=17, width=76, fill=INK, font_weight="bold"),
        label(note, 68, 42, size=12, width=80, fill="#8a6500", font_weight="bold") if note else "",
        _gauge(160, 21, 210, frog.hit_points, full, art.FROG_COLOURS[player % 4]),
        label(life, 456, 32, size=14, width=80, fill=ink, font_weight="bold", text_anchor="end"),
        at(10, 0, *_water(53, _MAT_WIDTH - 20)),
        art.line("M245 58v199", "#fff", 1.5, stroke_dasharray="3 6", opacity=0.7),
    ]
    if frog.hero:
        parts.append(label(frog.hero.name, 14, 290, size=15, width=110, fill=INK, font_weight="bold"))
        parts.append(art.paragraph(frog.hero.description, 130, 283, 12, _MAT_WIDTH - 144, 2, fill=INK))
    for slot, item in enumerate(frog.slots):
        if item:
            y = _level(53, item.depth)
            parts.append(art.card(item.card, 39 + 212 * slot, y, _ITEM, tag=_TAGS[item.status]))
    return parts
