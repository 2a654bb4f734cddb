"""What a card can do: a deed (F2), under a condition (F15), at a moment (F16), by chance or choice."""

import enum
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Final, Literal, Self, TypeAlias, TypeVar

import attrs

from bubblegames._core.files.marks import at_most, tagged
from bubblegames._core.text.names import fold_keyword
from bubblegames._core.values import Listed, Spelled, as_int, as_member, lenient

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
    ROLL = "roll", "point rolled", "the roll is {}", 3
    COUNTERS = "counters", "counter on this", "this has {} counter{s} on it"
    TURNS = "turns", "turn begun", "the game has had {} turn{s}", 7
    SPLASHES = "splashes", "splash so far", "the game has had {} splash{es}", 1
    HITS_THIS_TURN = "hits_this_turn", "hit this turn", "the Pondster has taken {} hit{s} this turn", 1
    DAMAGE_THIS_TURN = "damage_this_turn", "damage landed this turn", "this turn has seen {} damage landed"
    USES_THIS_TURN = "uses_this_turn", "item used this turn", "this turn has seen {} item{s} used"
    DRAWS_THIS_TURN = "draws_this_turn", "card drawn this turn", "this turn has seen {} card{s} drawn"
    BUYS_THIS_TURN = "buys_this_turn", "item bought this turn", "this turn has seen {} item{s} bought", 0
    HP_LOST_THIS_TURN = "hp_lost_this_turn", "HP you have lost this turn", "you have lost {} HP this turn"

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
    SPLASH = "splash", "when {who} {would}splash{es}", 0.15, -8.0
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


# F21: these counts add up a moment's amounts (True) or how often it has come (False).
TALLIED: Final = {
    Count.TURNS: (Moment.TURN_START, False),
    Count.SPLASHES: (Moment.SPLASH, False),
    Count.HITS_THIS_TURN: (Moment.HIT, False),
    Count.DAMAGE_THIS_TURN: (Moment.HIT, True),
    Count.USES_THIS_TURN: (Moment.USE, False),
    Count.DRAWS_THIS_TURN: (Moment.DRAW, True),
    Count.BUYS_THIS_TURN: (Moment.BUY, False),
    Count.HP_LOST_THIS_TURN: (Moment.LOSE_HP, True),
}
# A count is at half of its full value when it equals what is missing.
HALVES: Final[dict[str, Count]] = {
    Count.HIT_POINTS: Count.MISSING_HIT_POINTS,
    Count.PONDSTER_HIT_POINTS: Count.PONDSTER_DAMAGE,
    Count.TIMER: Count.MISSING_TIMER,
}
# An `If`'s bounds, each with its sign and its test.
BOUNDS: Final = {
    "at_least": (">=", operator.ge),
    "more_than": (">", operator.gt),
    "at_most": ("<=", operator.le),
    "less_than": ("<", operator.lt),
}
_OPTIONS: Final = ("times", "per", "heroes")


def short_repr(value: Any) -> str:
    """The usual repr, without the options that are not in use."""
    fields = sorted(attrs.fields(type(value)), key=lambda field: field.name in _OPTIONS)
    used = [f for f in fields if f.name not in _OPTIONS or getattr(value, f.name) != f.default]
    parts = [f"{f.name}={(repr if f.repr is True else f.repr)(getattr(value, f.name))}" for f in used]
    return f"{type(value).__name__}({', '.join(parts)})"


@attrs.frozen(repr=False, field_transformer=lenient)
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
        return attrs.frozen(repr=False, field_transformer=lenient)(cls)

    return define


@attrs.frozen(repr=False, field_transformer=lenient)
class Measured(Repeatable):
    """A deed with an `amount`, which may be `per` something that is counted."""

    amount: int
    per: Count | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(Spelled[Count])
    )


@attrs.frozen(repr=False, field_transformer=lenient)
class Aimed(Repeatable):
    """A deed that only says `who` it reaches."""

    who: Who = attrs.field(default=Who.CURRENT, converter=Spelled[Who])


@attrs.frozen(repr=False, field_transformer=lenient)
class Stepwise(Measured):
    """A deed whose `amount` is 1 if left out."""

    amount: int = 1


@attrs.frozen(repr=False, field_transformer=lenient)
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
    """Frogs lose all their hit points, and only a `Would` that waits for a splash protects them."""


@_deed("{who} climb{s} back out with {amount} HP", worth=0.3)
class Revive(Shared):
    """Frogs that have splashed are back at once, with so many hit points. Their splash is not undone."""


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


@_deed("take the top item of the discard pile", "take the top {amount} items of the discard pile", worth=1.2)
class Retrieve(Stepwise):
    """Like `DrawCards`, but from the top of the discard pile. An item never takes itself."""


@_deed("put a counter on this", "put {amount} counters on this", worth=0.5)
class AddCounter(Stepwise):
    """This card's count `counters` goes up (F21)."""


@_deed("take a counter off this", "take {amount} counters off this", worth=-0.3)
class RemoveCounter(Stepwise):
    """This card's count `counters` goes down, at most to nothing."""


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
    | Revive
    | Retrieve
    | AddCounter
    | RemoveCounter
)


def _word(typed: str | None) -> Any:
    return fold_keyword(typed) if isinstance(typed, str) else typed


def _bound(typed: int | str | None) -> Any:
    return as_member(Count, typed) if isinstance(typed, str) else as_int(typed)


@attrs.frozen(field_transformer=lenient)
class If:
    """Do `then` if the `count` is `at_least` and `at_most` so much, and else do `otherwise` (F15).

    A bound is a number or another count. `more_than` and `less_than` take a count.

    >>> If("hit_points", at_most=3, then=[Damage(7)], otherwise=[Damage(3)])
    """

    count: Count = attrs.field(converter=Spelled[Count])
    at_least: int | Count | None = attrs.field(default=None, kw_only=True, converter=_bound)
    at_most: int | Count | None = attrs.field(default=None, kw_only=True, converter=_bound)
    more_than: Count | None = attrs.field(default=None, kw_only=True, converter=_bound)
    less_than: Count | None = attrs.field(default=None, kw_only=True, converter=_bound)
    then: tuple["Part", ...] = attrs.field(converter=Listed["Part"], metadata=FEW)
    otherwise: tuple["Part", ...] = attrs.field(default=(), converter=Listed["Part"], metadata=FEW)

    @property
    def _bounds(self) -> dict[str, int | Count]:
        return {name: bound for name in BOUNDS if (bound := getattr(self, name)) is not None}

    def _branch(self, read: Callable[[Count], int]) -> tuple["Part", ...]:
        bounds = {name: read(b) if isinstance(b, Count) else b for name, b in self._bounds.items()}
        holds = all(BOUNDS[name][1](read(self.count), bound) for name, bound in bounds.items())
        return self.then if holds else self.otherwise


@attrs.frozen(field_transformer=lenient)
class Roll(If):
    """Roll a die, and test it as an `If` does, if there is a bound (F20). Within, it is the count `roll`.

    >>> Roll([Damage(6)], [Hurt(1)], sides=2, at_least=2)
    """

    count: Count = attrs.field(default=Count.ROLL, init=False, repr=False)
    sides: int = attrs.field(default=6, kw_only=True)


@attrs.frozen(field_transformer=lenient)
class ForEach:
    """Do the `effects` for each frog in `who`, with that frog as their "you" (F15).

    >>> ForEach([If("items", at_most=0, then=[Hurt(2)])])
    """

    effects: tuple["Part", ...] = attrs.field(converter=Listed["Part"], metadata=FEW)
    who: Who = attrs.field(default=Who.ALL, converter=Spelled[Who])


@attrs.frozen(field_transformer=lenient)
class Once:
    """Do the `effects` at most once `per` turn or game. A time when no condition holds does not count (F21).

    >>> Would("splash", [Once("game", [Less(1)])])
    """

    per: Literal["turn", "game"] = attrs.field(converter=_word)
    effects: tuple["Part", ...] = attrs.field(converter=Listed["Part"], metadata=FEW)


@attrs.frozen(field_transformer=lenient)
class OneOf:
    """A frog picks one of the `options`, each a list of effects. An empty one makes it "you may" (F22).

    >>> OneOf([[Hurt(2), Damage(5)], []])
    """

    options: tuple[tuple["Part", ...], ...] = attrs.field(converter=Listed[Iterable["Part"]], metadata=FEW)


Part: TypeAlias = Deed | If | Roll | ForEach | Once | OneOf
Cause: TypeAlias = Literal["item", "event", "attack", "pondster", "hero"]


@attrs.frozen(field_transformer=lenient)
class Ability:
    """Effects that wait for a `moment` while their card is in play.

    `who` says whose moments count, and `by` which kind of card must have caused them.
    """

    moment: Moment = attrs.field(converter=Spelled[Moment])
    effects: tuple[Part, ...] = attrs.field(converter=Listed[Part], metadata=FEW)
    who: Who = attrs.field(default=Who.CURRENT, converter=Spelled[Who])
    by: Cause | None = attrs.field(default=None, kw_only=True, converter=_word)


@attrs.frozen(field_transformer=lenient)
class When(Ability):
    """While this card is in play, the `effects` follow each such `moment` of the frogs in `who` (F16).

    >>> When("turn_start", [Strike(2)])
    """


@attrs.frozen(field_transformer=lenient)
class Would(Ability):
    """Like a `When`, but just before the `moment`, so that `More` and `Less` can change its amount (F16).

    >>> Would("lose_hp", [Drop(), Less(3)])
    """


Effect: TypeAlias = Part | When | Would
tagged(Effect)


def inner(effect: Effect) -> tuple[Part, ...]:
    """The effects that it holds."""
    if isinstance(effect, OneOf):
        return tuple(part for option in effect.options for part in option)
    return effect.then + effect.otherwise if isinstance(effect, If) else getattr(effect, "effects", ())


def parts(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, and all that are inside them."""
    for effect in effects:
        yield effect
        yield from parts(inner(effect))


def counts(effect: Effect) -> list[Count]:
    """The counts that this effect itself reads."""
    if isinstance(effect, If):
        return [effect.count, *(bound for bound in effect._bounds.values() if isinstance(bound, Count))]
    return [effect.per] if isinstance(effect, Measured) and effect.per else []


def has_counters(effect: Effect) -> bool:
    return isinstance(effect, AddCounter | RemoveCounter) or Count.COUNTERS in counts(effect)


def needs_target(effects: Iterable[Effect]) -> bool:
    """F17: whether a frog must be chosen before these effects happen. An ability or an option asks later."""
    return any(
        type(effect) is Heal or getattr(effect, "who", None) is Who.CHOSEN or needs_target(inner(effect))
        for effect in effects
        if not isinstance(effect, Ability | OneOf)
    )


def offers_choice(effect: Effect) -> bool:
    """F22: whether a frog may have to pick when its turn comes."""
    return not isinstance(effect, Ability) and any(isinstance(part, OneOf) for part in parts([effect]))
