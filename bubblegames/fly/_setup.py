"""A starting position, in part or in full."""

from collections.abc import Iterable
from typing import Final, TypeAlias

import attrs

from bubblegames._core.files.marks import at_most
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import tidy
from bubblegames._core.values import Listed, Spelled, lenient
from bubblegames.fly._cards import Depth
from bubblegames.fly._deck import MAX_PLAYERS
from bubblegames.fly._state import SHOP_PLACES, Phase


@attrs.frozen(field_transformer=lenient)
class AtDepth:
    """An item or an attack that a `Setup` puts at another depth than its printed one."""

    name: str = attrs.field(converter=tidy)
    depth: Depth = attrs.field(converter=Spelled[Depth])


@attrs.frozen(field_transformer=lenient)
class Damaged:
    """A shop item that a `Setup` starts with damage on it."""

    name: str = attrs.field(converter=tidy)
    damage: int


Placed: TypeAlias = str | AtDepth | None
_A_FROG: Final = at_most(MAX_PLAYERS)
_A_PLACE: Final = at_most(SHOP_PLACES)
_A_CARD: Final = at_most(MAX_CARDS)


@attrs.frozen(kw_only=True, field_transformer=lenient)
class Setup:
    """Any part of the starting position, with cards named by name. The seed deals the rest.

    - `hit_points` and `items` go frog by frog, and may stop short. A frog that is listed in `items` has
      exactly those, slot by slot; None in its place leaves it to be dealt. A frog at 0 has splashed.
    - `pondster` is the one on the lily pad. Those before it count as defeated.
    - `shop` fills the shop's places from the first.
    - Each `..._deck` is the top of that deck after the deal, top card first. Each `..._discards` is a whole
      discard pile, top card last. A shop item that is given to the team counts as bought.
    - `current`, `phase`, `damage`, `shop_damage` and `bonus` start the game in the middle of a turn.
    """

    hit_points: tuple[int, ...] = attrs.field(default=(), converter=Listed[int], metadata=_A_FROG)
    items: tuple[tuple[Placed, ...] | None, ...] = attrs.field(
        default=(), converter=Listed[Iterable[Placed] | None], metadata=_A_FROG
    )
    timer: int | None = None
    pondster: str | None = None
    pondster_damage: int = 0
    attack: str | AtDepth | None = None
    shop: tuple[str | Damaged, ...] = attrs.field(
        default=(), converter=Listed[str | Damaged], metadata=_A_PLACE
    )
    shop_deck: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    team_deck: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    event_deck: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    attack_deck: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    team_discards: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    event_discards: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    attack_discards: tuple[str, ...] = attrs.field(default=(), converter=Listed[str], metadata=_A_CARD)
    current: int | None = None
    phase: Phase = attrs.field(default=Phase.REVEAL, converter=Spelled[Phase])
    damage: int = 0
    shop_damage: int = 0
    bonus: int = 0
