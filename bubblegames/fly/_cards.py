"""The kinds of card (F1), the face that any of them shows, and a card that is being resolved."""

import enum
from typing import Final, TypeAlias

import attrs

from bubblegames._core.files.marks import shared
from bubblegames._core.text.names import tidy
from bubblegames._core.values import Listed, Spelled, lenient
from bubblegames.fly._effects import FEW, Effect, Moment, OneOf


class Depth(enum.StrEnum):
    """A drop level. From the Surface a card works three times, from Shallow twice, from Deep once (F5)."""

    SURFACE = "surface"
    SHALLOW = "shallow"
    DEEP = "deep"


DROPS_LEFT: Final = {Depth.SURFACE: 3, Depth.SHALLOW: 2, Depth.DEEP: 1}
BELOW: Final = {Depth.SURFACE: Depth.SHALLOW, Depth.SHALLOW: Depth.DEEP, Depth.DEEP: None}
ABOVE: Final = {Depth.SURFACE: None, Depth.SHALLOW: Depth.SURFACE, Depth.DEEP: Depth.SHALLOW}


def lowered(depth: Depth, levels: int) -> Depth | None:
    """The level that is so many further down, or None for the pond."""
    return next((lower for lower, left in DROPS_LEFT.items() if left == DROPS_LEFT[depth] - levels), None)


class CardKind(enum.StrEnum):
    """Which of a deck's lists a card is from."""

    ITEM = "item"
    EVENT = "event"
    ATTACK = "attack"
    PONDSTER = "pondster"
    HERO = "hero"


@attrs.frozen(field_transformer=lenient)
class Item:
    """A frog's equipment. One with a `cost` is sold in the shop; one without is a starter."""

    name: str = attrs.field(converter=tidy)
    depth: Depth = attrs.field(converter=Spelled[Depth])
    effects: tuple[Effect, ...] = attrs.field(converter=Listed[Effect], metadata=FEW)
    cost: int | None = attrs.field(default=None, kw_only=True)
    text: str = attrs.field(default="", kw_only=True)
    art: str = attrs.field(default="", kw_only=True)
    copies: int = attrs.field(default=1, kw_only=True)


@attrs.frozen(field_transformer=lenient)
class PondEvent:
    """The weather that starts a turn. It may have no effect."""

    name: str = attrs.field(converter=tidy)
    effects: tuple[Effect, ...] = attrs.field(default=(), converter=Listed[Effect], metadata=FEW)
    text: str = attrs.field(default="", kw_only=True)
    art: str = attrs.field(default="", kw_only=True)
    copies: int = attrs.field(default=1, kw_only=True)


@attrs.frozen(field_transformer=lenient)
class Attack:
    """What the Pondster drops every turn, until it is used up."""

    name: str = attrs.field(converter=tidy)
    depth: Depth = attrs.field(converter=Spelled[Depth])
    effects: tuple[Effect, ...] = attrs.field(converter=Listed[Effect], metadata=FEW)
    text: str = attrs.field(default="", kw_only=True)
    art: str = attrs.field(default="", kw_only=True)
    copies: int = attrs.field(default=1, kw_only=True)


@attrs.frozen(field_transformer=lenient)
class Pondster:
    """A pond monster. Its own effects, if it has any, follow its attack every turn."""

    name: str = attrs.field(converter=tidy)
    hit_points: int
    effects: tuple[Effect, ...] = attrs.field(default=(), converter=Listed[Effect], metadata=FEW)
    text: str = attrs.field(default="", kw_only=True)
    art: str = attrs.field(default="", kw_only=True)
    copies: int = attrs.field(default=1, kw_only=True)


@attrs.frozen(field_transformer=lenient)
class Hero:
    """A frog with abilities, and perhaps `hit_points`, of its own. `Config.heroes` seats it (F19)."""

    name: str = attrs.field(converter=tidy)
    hit_points: int | None = None
    effects: tuple[Effect, ...] = attrs.field(default=(), converter=Listed[Effect], metadata=FEW)
    text: str = attrs.field(default="", kw_only=True)
    art: str = attrs.field(default="", kw_only=True)
    copies: int = attrs.field(default=1, kw_only=True)


Card: TypeAlias = Item | PondEvent | Attack | Pondster | Hero


@shared
@attrs.frozen
class Face:
    """A face-up card, as views and events show it.

    `id` is its index in the deck's list of its kind. `description` words its effects. `depth` is the printed
    one, and None on an event, a Pondster or a hero.
    """

    id: int
    name: str
    depth: Depth | None
    effects: tuple[Effect, ...]
    description: str
    text: str
    art: str


@attrs.frozen
class Task:
    """A card's `effects` that are still to be resolved. `player` is their "you".

    A reaction has the `moment` that set it off, the frog that this was `about`, and its `amount`. Inside a
    `ForEach`, `holder` is the card's own frog. Inside a `Roll`, `roll` is what came up. A `continued` task is
    a choice, or the option picked, of a card that has already begun (F22).
    """

    kind: CardKind
    card: Face
    effects: tuple[Effect, ...]
    player: int
    moment: Moment | None = None
    about: int | None = None
    amount: int = 0
    holder: int | None = None
    roll: int = 0
    continued: bool = False

    @property
    def options(self) -> tuple[tuple[Effect, ...], ...]:
        """What a `Pick` picks from, if this task asks for one."""
        asks = self.continued and len(self.effects) == 1
        return self.effects[0].options if asks and isinstance(self.effects[0], OneOf) else ()

    @property
    def _owner(self) -> int:
        return self.player if self.holder is None else self.holder


@attrs.frozen
class Tally:
    """A `number` that the deck's cards need to have kept, for a `player` or for all (F21).

    `name` is a `Count`, or "once_a_turn" or "once_a_game" for a `Once` that is spent. `card` names the
    card that has it, if any. `id` tells apart all that one deck keeps.
    """

    id: int
    name: str
    card: str = ""
    player: int | None = None
    number: int = 0
