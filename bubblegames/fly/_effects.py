"""What a card can do: a deed (F2), under a condition (F15), at a moment (F16)."""

import enum
from collections.abc import Iterable, Iterator
from typing import Any, Final, TypeAlias, final

import attrs
from attrs import frozen

from bubblegames._core.files.marks import at_most
from bubblegames._core.values import as_member, as_tuple, lenient

MAX_EFFECTS: Final = 10
FEW: Final = at_most(MAX_EFFECTS)


class Who(enum.StrEnum):
    """The frogs that an effect reaches (F15). `CURRENT` is the card's "you", and `OTHERS` are the rest.

    The frog whose turn it is picks the `CHOSEN` one. `NEXT` plays after you. `WEAKEST` and `STRONGEST` go by
    hit points. `THAT` is the frog that a `When` or a `Would` heard of.
    """

    CURRENT = "current"
    OTHERS = "others"
    ALL = "all"
    CHOSEN = "chosen"
    NEXT = "next"
    WEAKEST = "weakest"
    STRONGEST = "strongest"
    THAT = "that"


class Count(enum.StrEnum):
    """A number that an `If` tests, or by which `per` multiplies an amount (F15)."""

    HIT_POINTS = "hit_points"
    MISSING_HIT_POINTS = "missing_hit_points"
    ITEMS = "items"
    TEAM_ITEMS = "team_items"
    BOUGHT_ITEMS = "bought_items"
    DISCARDED_ITEMS = "discarded_items"
    FROGS = "frogs"
    SPLASHED_FROGS = "splashed_frogs"
    TIMER = "timer"
    MISSING_TIMER = "missing_timer"
    PONDSTER_HIT_POINTS = "pondster_hit_points"
    PONDSTER_DAMAGE = "pondster_damage"
    PONDSTERS_DEFEATED = "pondsters_defeated"
    DAMAGE = "damage"
    DROPS_LEFT = "drops_left"
    AMOUNT = "amount"


class Moment(enum.StrEnum):
    """What a `When` waits for (F16). Those from `DRAW` on have an amount, which a `Would` can change."""

    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ENTER = "enter"
    LEAVE = "leave"
    USE = "use"
    BUY = "buy"
    DEFEAT = "defeat"
    SPLASH = "splash"
    DRAW = "draw"
    DEAL_DAMAGE = "deal_damage"
    HIT = "hit"
    RECOVER = "recover"
    LOSE_HP = "lose_hp"
    GAIN_HP = "gain_hp"
    SHRINK = "shrink"


def _as_who(word: str) -> Who:
    return as_member(Who, word)


def _as_count(word: str) -> Count:
    return as_member(Count, word)


def _as_per(word: str | None) -> Count | None:
    return None if word is None else _as_count(word)


def _as_moment(word: str) -> Moment:
    return as_member(Moment, word)


_OPTIONS: Final = ("times", "per", "heroes")


def short_repr(value: Any) -> str:
    """The usual repr, without the options that are not in use."""
    fields = sorted(attrs.fields(type(value)), key=lambda field: field.name in _OPTIONS)
    used = [f for f in fields if f.name not in _OPTIONS or getattr(value, f.name) != f.default]
    parts = [f"{f.name}={(repr if f.repr is True else f.repr)(getattr(value, f.name))}" for f in used]
    return f"{type(value).__name__}({', '.join(parts)})"


@frozen(repr=False, field_transformer=lenient)
class Repeatable:
    """Any deed may be done several `times`."""

    times: int = attrs.field(default=1, kw_only=True)
    __repr__ = short_repr


@frozen(repr=False, field_transformer=lenient)
class Measured(Repeatable):
    """A deed with an `amount`, which may be `per` something that is counted."""

    amount: int
    per: Count | None = attrs.field(default=None, kw_only=True, converter=_as_per)


@frozen(repr=False, field_transformer=lenient)
class Aimed(Repeatable):
    """A deed that only says `who` it reaches."""

    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen(repr=False, field_transformer=lenient)
class Damage(Measured):
    """Add to this turn's damage, for the Pondster or the shop."""


@final
@frozen(repr=False, field_transformer=lenient)
class ShopDamage(Measured):
    """Add to this turn's damage for the shop only."""


@final
@frozen(repr=False, field_transformer=lenient)
class Strike(Measured):
    """The Pondster takes this much at once, as a hit that costs no damage."""


@final
@frozen(repr=False, field_transformer=lenient)
class Gain(Measured):
    """Frogs gain hit points."""

    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen(repr=False, field_transformer=lenient)
class Heal(Measured):
    """The chosen frog gains hit points: the `target` of a `Use` or a `Choose`."""


@final
@frozen(repr=False, field_transformer=lenient)
class Hurt(Measured):
    """Frogs lose hit points."""

    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen(repr=False, field_transformer=lenient)
class Splash(Aimed):
    """Frogs lose all their hit points, whatever would protect them."""


@final
@frozen(repr=False, field_transformer=lenient)
class Shrink(Measured):
    """The timer shrinks."""

    amount: int = 1


@final
@frozen(repr=False, field_transformer=lenient)
class Grow(Measured):
    """The timer grows, but not above its start, and over a game by no more than its start (F18)."""

    amount: int = 1


@final
@frozen(repr=False, field_transformer=lenient)
class Recover(Measured):
    """The Pondster sheds some of the damage on it."""


@final
@frozen(repr=False, field_transformer=lenient)
class Sink(Aimed):
    """Each frog's highest item sinks a level without being used. An item never sinks itself."""


@final
@frozen(repr=False, field_transformer=lenient)
class Lift(Aimed):
    """Each frog's lowest item rises a level, at most to the Surface. An item never lifts itself."""


@final
@frozen(repr=False, field_transformer=lenient)
class DiscardItem(Aimed):
    """Each frog's highest item is discarded. An item never picks itself."""


@final
@frozen(repr=False, field_transformer=lenient)
class Drop(Measured):
    """This item goes down that many levels. Three always discard it."""

    amount: int = 1


@final
@frozen(repr=False, field_transformer=lenient)
class DrawCards(Measured):
    """The frog whose turn it is draws from the team deck, and equips or discards each card."""

    amount: int = 1


@final
@frozen(repr=False, field_transformer=lenient)
class Boost(Measured):
    """Every later `Damage` of an item gives this much more, for this turn."""


@final
@frozen(repr=False, field_transformer=lenient)
class Weaken(Measured):
    """Every later `Damage` of an item gives this much less for this turn, but never less than nothing."""


@final
@frozen(repr=False, field_transformer=lenient)
class More(Measured):
    """In a `Would`: the amount is this much more."""


@final
@frozen(repr=False, field_transformer=lenient)
class Less(Measured):
    """In a `Would`: the amount is this much less, but never less than nothing."""


Deed: TypeAlias = (
    Damage
    | ShopDamage
    | Gain
    | Heal
    | Hurt
    | Shrink
    | Recover
    | Sink
    | Lift
    | Boost
    | Weaken
    | Strike
    | Splash
    | Grow
    | DiscardItem
    | Drop
    | DrawCards
    | More
    | Less
)


def _as_deeds(deeds: Iterable[Deed]) -> tuple[Deed, ...]:
    return as_tuple(deeds)


@final
@frozen(field_transformer=lenient)
class If:
    """Do `then` if the `count` is `at_least` and `at_most` so much, and else do `otherwise` (F15).

    >>> If("hit_points", at_most=3, then=[Damage(7)], otherwise=[Damage(3)])
    """

    count: Count = attrs.field(converter=_as_count)
    at_least: int | None = attrs.field(default=None, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)
    then: tuple[Deed, ...] = attrs.field(converter=_as_deeds, metadata=FEW)
    otherwise: tuple[Deed, ...] = attrs.field(default=(), converter=_as_deeds, metadata=FEW)

    def _branch(self, number: int) -> tuple[Deed, ...]:
        holds = (self.at_least or 0) <= number and (self.at_most is None or number <= self.at_most)
        return self.then if holds else self.otherwise


def _as_answers(effects: Iterable[Deed | If]) -> tuple[Deed | If, ...]:
    return as_tuple(effects)


@frozen(field_transformer=lenient)
class Ability:
    """Effects that wait for a `moment` while their card is in play. `who` says whose moments count."""

    moment: Moment = attrs.field(converter=_as_moment)
    effects: tuple[Deed | If, ...] = attrs.field(converter=_as_answers, metadata=FEW)
    who: Who = attrs.field(default=Who.CURRENT, converter=_as_who)


@final
@frozen(field_transformer=lenient)
class When(Ability):
    """While this card is in play, the `effects` follow each such `moment` of the frogs in `who` (F16).

    >>> When("turn_start", [Strike(2)])
    """


@final
@frozen(field_transformer=lenient)
class Would(Ability):
    """Like a `When`, but just before the `moment`, so that `More` and `Less` can change its amount (F16).

    >>> Would("lose_hp", [Drop(), Less(3)])
    """


Effect: TypeAlias = Deed | If | When | Would


def parts(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, and all that are inside them."""
    for effect in effects:
        yield effect
        if isinstance(effect, If):
            yield from effect.then + effect.otherwise
        elif isinstance(effect, Ability):
            yield from parts(effect.effects)


def needs_target(effects: Iterable[Effect]) -> bool:
    """F17: whether a frog must be chosen before these effects happen. An ability asks at its own moment."""
    now = parts(effect for effect in effects if not isinstance(effect, Ability))
    return any(type(part) is Heal or getattr(part, "who", None) is Who.CHOSEN for part in now)
