"""What a card can do: a deed (F2), under a condition (F15), at a moment (F16)."""

import enum
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Final, Self, TypeAlias, TypeVar

import attrs
from attrs import frozen

from bubblegames._core.files.marks import at_most
from bubblegames._core.values import lenient
from bubblegames.fly._converters import Listed, Spelled

DeedT = TypeVar("DeedT", bound="Repeatable")

MAX_AMOUNT: Final = 1_000
MAX_EFFECTS: Final = 10
FEW: Final = at_most(MAX_EFFECTS)


class _Keyword(enum.StrEnum):
    """A member's value is the first thing on its line. The rest is for its class's `__init__`."""

    def __new__(cls, word: str, *_rest: object) -> Self:
        member = str.__new__(cls, word)
        member._value_ = word
        return member


class Who(_Keyword):
    """The frogs that an effect reaches (F15). `CURRENT` is the card's "you", and `OTHERS` are the rest.

    The frog whose turn it is picks the `CHOSEN` one. `NEXT` plays after you. `WEAKEST` and `STRONGEST` go by
    hit points. `THAT` is the frog that a `When` or a `Would` heard of.
    """

    CURRENT = "current", "you", "your"
    OTHERS = "others", "the others", "each other frog's"
    ALL = "all", "all frogs", "each frog's"
    CHOSEN = "chosen", "a chosen frog", "a chosen frog's"
    NEXT = "next", "the next frog", "the next frog's"
    WEAKEST = "weakest", "the frog with the fewest HP", "the weakest frog's"
    STRONGEST = "strongest", "the frog with the most HP", "the strongest frog's"
    THAT = "that", "that frog", "that frog's"

    def __init__(self, _word: str, subject: str = "", owner: str = "") -> None:
        self._subject, self._owner = subject, owner


class Count(_Keyword):
    """A number that an `If` tests, or by which `per` multiplies an amount (F15)."""

    HIT_POINTS = "hit_points", "HP you have", "you have {} HP", 6
    MISSING_HIT_POINTS = "missing_hit_points", "HP you are missing", "you are missing {} HP", 4
    ITEMS = "items", "item you hold", "you hold {} item{s}"
    TEAM_ITEMS = "team_items", "item the frogs hold", "the frogs hold {} item{s}", 4
    BOUGHT_ITEMS = "bought_items", "item the frogs have bought", "the frogs have bought {} item{s}", 3
    DISCARDED_ITEMS = "discarded_items", "item in the discard pile", "the discard pile holds {} item{s}", 4
    FROGS = "frogs", "frog afloat", "the team has {} frog{s} afloat"
    SPLASHED_FROGS = "splashed_frogs", "splashed frog", "the team has {} splashed frog{s}", 0
    TIMER = "timer", "step on the timer", "the timer is {}", 4
    MISSING_TIMER = "missing_timer", "step gone from the timer", "the timer is missing {} step{s}", 4
    PONDSTER_HIT_POINTS = "pondster_hit_points", "HP the Pondster has left", "the Pondster has {} HP left", 9
    PONDSTER_DAMAGE = "pondster_damage", "damage on the Pondster", "the Pondster has {} damage on it", 7
    PONDSTERS_DEFEATED = "pondsters_defeated", "Pondster defeated", "the frogs have defeated {} Pondster{s}"
    DAMAGE = "damage", "unspent damage", "there is {} unspent damage"
    DROPS_LEFT = "drops_left", "drop this has left", "this has {} drop{s} left", 1
    AMOUNT = "amount", "point of it", "it is {}"

    def __init__(self, _word: str, for_each: str = "", test: str = "", usual: int = 2) -> None:
        """Its words after "for each" and after "if", and what bots expect of it in the middle of a game."""
        self._for_each, self._test, self._usual = for_each, test, usual


class Moment(_Keyword):
    """What a `When` waits for (F16). Those from `DRAW` on have an amount, which a `Would` can change."""

    TURN_START = "turn_start", "at the start of {whose} turn", 1.0
    TURN_END = "turn_end", "at the end of {whose} turn", 1.0
    ENTER = "enter", "when this comes into play", 0.4
    LEAVE = "leave", "when this leaves play", 0.4
    USE = "use", "when {who} use{s} an item", 1.0
    BUY = "buy", "when {who} pop{s} a shop item", 0.3
    DEFEAT = "defeat", "when a Pondster is defeated", 0.3
    SPLASH = "splash", "when {who} splash{es}", 0.15
    DRAW = "draw", "when {who} {would}draw{s}", 1.0, 1.0
    DEAL_DAMAGE = "deal_damage", "when {whose} items {would}deal damage", 0.8, 1.0
    HIT = "hit", "when {who} {would}hit{s} the Pondster", 0.7, 1.0
    RECOVER = "recover", "when the Pondster {would}recover{its}", 0.5, -1.0
    LOSE_HP = "lose_hp", "when {who} {would}lose{s} HP", 1.0, -0.8
    GAIN_HP = "gain_hp", "when {who} {would}gain{s} HP", 0.4, 0.8
    SHRINK = "shrink", "when the timer {would}shrink{its}", 0.5, -9.0

    def __init__(self, _word: str, when: str = "", often: float = 0.0, worth: float = 0.0) -> None:
        """Its words; and for bots, how `often` it comes in a turn, and the `worth` of a point of it."""
        self._when, self._often, self._worth = when, often, worth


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
    _words: ClassVar[tuple[str, ...]]
    _worth: ClassVar[float]
    __repr__ = short_repr


def _deed(*words: str, worth: float) -> Callable[[type[DeedT]], type[DeedT]]:
    """Define a deed, with its words for an amount of 1, of 2 and so on. The last serve for any other.

    To a bot, it is `worth` so much damage to the Pondster for each point of its amount and each frog.
    """

    def define(cls: type[DeedT]) -> type[DeedT]:
        cls._words, cls._worth = words, worth
        return frozen(repr=False, field_transformer=lenient)(cls)

    return define


@frozen(repr=False, field_transformer=lenient)
class Measured(Repeatable):
    """A deed with an `amount`, which may be `per` something that is counted."""

    amount: int
    per: Count | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(Spelled[Count])
    )


@frozen(repr=False, field_transformer=lenient)
class Aimed(Repeatable):
    """A deed that only says `who` it reaches."""

    who: Who = attrs.field(default=Who.CURRENT, converter=Spelled[Who])


@frozen(repr=False, field_transformer=lenient)
class Stepwise(Measured):
    """A deed whose `amount` is 1 if left out."""

    amount: int = 1


@frozen(repr=False, field_transformer=lenient)
class Shared(Measured):
    """A deed with an `amount` for each frog in `who`."""

    who: Who = attrs.field(default=Who.CURRENT, converter=Spelled[Who])


@_deed("{amount} damage", worth=1)
class Damage(Measured):
    """Add to this turn's damage, for the Pondster or the shop."""


@_deed("{amount} shop damage", worth=0.4)
class ShopDamage(Measured):
    """Add to this turn's damage for the shop only."""


@_deed("the Pondster takes {amount}", worth=1)
class Strike(Measured):
    """The Pondster takes this much at once, as a hit that costs no damage."""


@_deed("{who} gain{s} {amount} HP", worth=0.8)
class Gain(Shared):
    """Frogs gain hit points."""


@_deed("heal any frog {amount} HP", worth=0.8)
class Heal(Measured):
    """The chosen frog gains hit points: the `target` of a `Use` or a `Choose`."""


@_deed("{who} lose{s} {amount} HP", worth=-0.8)
class Hurt(Shared):
    """Frogs lose hit points."""


@_deed("{who} splash{es}", worth=-12.0)
class Splash(Aimed):
    """Frogs lose all their hit points, whatever would protect them."""


@_deed("the timer shrinks by {amount}", worth=-9.0)
class Shrink(Stepwise):
    """The timer shrinks."""


@_deed("the timer grows by {amount}", worth=9.0)
class Grow(Stepwise):
    """The timer grows, but not above its start, and over a game by no more than its start (F18)."""


@_deed("the Pondster recovers {amount}", worth=-1)
class Recover(Measured):
    """The Pondster sheds some of the damage on it."""


@_deed("{highest_item} sinks", worth=-1.5)
class Sink(Aimed):
    """Each frog's highest item sinks a level without being used. An item never sinks itself."""


@_deed("{lowest_item} rises", worth=1.5)
class Lift(Aimed):
    """Each frog's lowest item rises a level, at most to the Surface. An item never lifts itself."""


@_deed("{highest_item} is discarded", worth=-3.0)
class DiscardItem(Aimed):
    """Each frog's highest item is discarded. An item never picks itself."""


@_deed("drop this", "drop this two levels", "discard this", worth=0.0)
class Drop(Stepwise):
    """This item goes down that many levels. Three always discard it."""


@_deed("draw a card", "draw {amount} cards", worth=1.0)
class DrawCards(Stepwise):
    """The frog whose turn it is draws from the team deck, and equips or discards each card."""


@_deed("{items} deal {amount} more this turn", worth=0.7)
class Boost(Measured):
    """Every later `Damage` of an item gives this much more, for this turn."""


@_deed("{items} deal {amount} less this turn", worth=-0.3)
class Weaken(Measured):
    """Every later `Damage` of an item gives this much less for this turn, but never less than nothing."""


@_deed("make it {amount} more", worth=1)
class More(Measured):
    """In a `Would`: the amount is this much more."""


@_deed("make it {amount} less", worth=-1)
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


@frozen(field_transformer=lenient)
class If:
    """Do `then` if the `count` is `at_least` and `at_most` so much, and else do `otherwise` (F15).

    >>> If("hit_points", at_most=3, then=[Damage(7)], otherwise=[Damage(3)])
    """

    count: Count = attrs.field(converter=Spelled[Count])
    at_least: int | None = attrs.field(default=None, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)
    then: tuple[Deed, ...] = attrs.field(converter=Listed[Deed], metadata=FEW)
    otherwise: tuple[Deed, ...] = attrs.field(default=(), converter=Listed[Deed], metadata=FEW)

    def _branch(self, number: int) -> tuple[Deed, ...]:
        holds = (self.at_least or 0) <= number and (self.at_most is None or number <= self.at_most)
        return self.then if holds else self.otherwise


@frozen(field_transformer=lenient)
class Ability:
    """Effects that wait for a `moment` while their card is in play. `who` says whose moments count."""

    moment: Moment = attrs.field(converter=Spelled[Moment])
    effects: tuple[Deed | If, ...] = attrs.field(converter=Listed[Deed | If], metadata=FEW)
    who: Who = attrs.field(default=Who.CURRENT, converter=Spelled[Who])


@frozen(field_transformer=lenient)
class When(Ability):
    """While this card is in play, the `effects` follow each such `moment` of the frogs in `who` (F16).

    >>> When("turn_start", [Strike(2)])
    """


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
