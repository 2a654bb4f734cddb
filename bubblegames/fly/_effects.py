"""What a card can do (F2)."""

import enum
from typing import TypeAlias, final

import attrs

from bubblegames._core.values import as_member, frozen


class Who(enum.StrEnum):
    """The frogs that an effect reaches: the one whose turn it is, the others, or all."""

    CURRENT = "current"
    OTHERS = "others"
    ALL = "all"


def _as_who(word: str) -> Who:
    return as_member(Who, word)


@final
@frozen
class Damage:
    """Add to this turn's damage, for the Pondster or the shop. Only on items."""

    amount: int


@final
@frozen
class ShopDamage:
    """Add to this turn's damage for the shop only. Only on items."""

    amount: int


@final
@frozen
class Gain:
    """Frogs gain hit points."""

    amount: int
    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen
class Heal:
    """The frog that `Use` names as its `target` gains hit points. Only on items."""

    amount: int


@final
@frozen
class Hurt:
    """Frogs lose hit points."""

    amount: int
    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen
class Shrink:
    """The timer shrinks."""

    amount: int = 1


@final
@frozen
class Recover:
    """The Pondster sheds some of the damage on it."""

    amount: int


@final
@frozen
class Sink:
    """Each frog's highest item sinks a level without being used. An item never sinks itself."""

    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen
class Lift:
    """Each frog's lowest item rises a level, at most to the Surface. An item never lifts itself."""

    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen
class Boost:
    """Every later `Damage` effect of this turn gives this much more."""

    amount: int


@final
@frozen
class Weaken:
    """Every later `Damage` effect of this turn gives this much less, but never less than nothing."""

    amount: int


Effect: TypeAlias = Damage | ShopDamage | Gain | Heal | Hurt | Shrink | Recover | Sink | Lift | Boost | Weaken
