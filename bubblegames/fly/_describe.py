"""A card's effects in words."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from attrs import evolve

from bubblegames._core.checks.faults import require_typed
from bubblegames._core.errors import expected
from bubblegames.fly import _effects as fx
from bubblegames.fly._card_checks import OF_NO_FROG
from bubblegames.fly._cards import Attack, Card, CardKind, Face, Hero, Item, PondEvent, Pondster, Task
from bubblegames.fly._effects import Ability, Count, Deed, Effect, Moment, Who

_ANY_ONE: Final = {Who.OTHERS: ("another frog", "another frog's"), Who.ALL: ("any frog", "any frog's")}
_EACH: Final = {Who.ALL: "each frog", Who.OTHERS: "each other frog"}
_OF_THAT_FROG: Final = {"you have": "that frog has", "you are": "that frog is", "you hold": "that frog holds"}
_CAUSES: Final = {"pondster": "the Pondster's own effect", "hero": "a hero"}
_POOLED: Final = fx.Damage | fx.ShopDamage | fx.Boost | fx.Weaken
_OF_HIT_POINTS: Final = fx.Hurt | fx.Gain | fx.Heal | fx.Revive | fx.Less
_ALL_OF_IT: Final = {fx.Less(1, per=Count.AMOUNT): "prevent it", fx.More(1, per=Count.AMOUNT): "double it"}
_TIMES: Final = {1: "", 2: ", twice", 3: ", three times"}


def describe(card: Card | Face) -> str:
    """The card's effects in words, in the order in which they happen, and then its abilities.

    A part that comes too late to act gets a note for the designer, which a `Face` does not show.
    """
    if not isinstance(card, Card | Face):
        raise expected("card", "an Item, a PondEvent, an Attack or a Pondster", card)
    require_typed("card", card, type(card))
    return card.description if isinstance(card, Face) else wording(card, notes=True)


def wording(card: Card, *, notes: bool = False) -> str:
    """The words on a card that is known to be sound."""
    clauses = [f"{card.hit_points} HP"] if isinstance(card, Hero) and card.hit_points else []
    clauses += [_clause(e, card, notes) for e in sorted(card.effects, key=lambda e: isinstance(e, Ability))]
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses) or "No effect."


def option_words(task: Task, option: int, current: int) -> str:
    """One of the task's options, as the `current` frog is to read it."""
    card = Item("", "deep", ()) if task.kind is CardKind.ITEM else PondEvent("")
    return _joined(task.options[option], card, False, task.player != current, ())


def _clause(
    effect: Effect, card: Card, notes: bool, that_frog: bool = False, around: tuple[Effect, ...] = ()
) -> str:
    """With `that_frog`, "you" is each of several frogs, or whichever a card of the pond has heard of."""
    if isinstance(effect, fx.Repeatable):
        note = too_late_note(effect, card, around) if notes else ""
        return _repeated(effect, card, that_frog, around) + note
    if isinstance(effect, fx.OneOf):
        options = [_joined(option, card, notes, that_frog, (*around, effect)) for option in effect.options]
        if effect.options[1:] == ((),):
            return f"if {'that frog wishes' if that_frog else 'you wish'}, {options[0]}"
        return f"{'that frog chooses' if that_frog else 'choose'} one: {'; or '.join(options)}"
    if isinstance(effect, Ability):
        that_frog = not isinstance(card, Item | Hero) and effect.moment not in OF_NO_FROG
        opening = ("until the next event, " if isinstance(card, PondEvent) else "") + _moment(effect, card)
        opening += f" because of {_CAUSES.get(effect.by, f'an {effect.by}')}" if effect.by else ""
    elif isinstance(effect, fx.ForEach):
        opening, that_frog = f"for {_EACH.get(effect.who, effect.who._subject)}", True
    elif isinstance(effect, fx.Once):
        opening = f"once a {effect.per}"
    else:
        opening = _test(effect, that_frog)
    joined = partial(_joined, card=card, notes=notes, that_frog=that_frog, around=(*around, effect))
    if isinstance(effect, fx.If) and effect.otherwise:
        return f"{opening}, {joined(effect.then)}; otherwise {joined(effect.otherwise)}"
    link = ":" if isinstance(effect, fx.Roll) and not effect._bounds else ","
    return f"{opening}{link} {joined(fx.inner(effect))}"


def _joined(
    effects: Sequence[Effect], card: Card, notes: bool, that_frog: bool, around: tuple[Effect, ...]
) -> str:
    """What follows a part that holds others is set off from it, so that it does not read as one of them."""
    words = ""
    for before, effect in zip([None, *effects], effects, strict=False):
        link = "" if before is None else " and " if isinstance(before, fx.Repeatable) else "; then "
        if isinstance(before, _OF_HIT_POINTS) and isinstance(effect, fx.Damage | fx.ShopDamage):
            link += "deal "  # Or it would read as damage that is lost or gained too.
        words += link + _clause(effect, card, notes, that_frog, around)
    unclear = around and not isinstance(around[-1], Ability) and len(fx.inner(around[-1])) > 1
    nested = not all(isinstance(effect, fx.Repeatable) for effect in effects)
    return f"({words})" if unclear and nested else words or "nothing happens"


def _repeated(deed: Deed, card: Card, that_frog: bool, around: tuple[Effect, ...]) -> str:
    if isinstance(deed, fx.Less | fx.More) and deed in _ALL_OF_IT:
        return _ALL_OF_IT[deed]
    if that_frog and isinstance(deed, fx.Shared | fx.Aimed) and deed.who is Who.CURRENT:
        deed = evolve(deed, who=Who.THAT)
    words = _deed(deed, isinstance(card, Item))
    if isinstance(deed, fx.Less) and around and getattr(around[0], "moment", None) is Moment.SPLASH:
        words = "stay at 1 HP" if deed == fx.Less(1) else f"keep up to {deed.amount} HP"
    each = "".join(f" for each {_whose(count._for_each, that_frog)}" for count in fx.counts(deed))
    return words + each + _TIMES.get(deed.times, f", {deed.times} times")


def too_late_note(deed: Deed, card: Card, around: tuple[Effect, ...]) -> str:
    """F9, F12, F16: a reaction may come too late for the deed to act."""
    if not around or not isinstance(ability := around[0], fx.When):
        return ""
    parts = list(fx.parts(ability.effects))
    if isinstance(deed, _POOLED) and not any(Count.DAMAGE in fx.counts(part) for part in parts):
        when = {Moment.TURN_END: "as the turn is over", Moment.SPLASH: "if the current frog has splashed"}
        return f' (lost {when[ability.moment]}; write "strike")' if ability.moment in when else ""
    own = ability.who is Who.CURRENT or not isinstance(card, Item | Hero)
    gone = ability.moment is Moment.LEAVE or (ability.moment is Moment.SPLASH and own)
    if isinstance(deed, fx.Drop) and gone:
        return " (no effect, as it is gone by then; leave this out)"
    splashed = getattr(deed, "who", None) in (Who.THAT, Who.CURRENT if own else Who.THAT)
    if ability.moment is Moment.SPLASH and splashed and not {fx.Revive, fx.ForEach} & {*map(type, parts)}:
        advice = '"revive"' if isinstance(deed, fx.Gain) else "another frog"
        return f" (no effect on a frog that has splashed; write {advice})"
    return ""


def _whose(words: str, that_frog: bool) -> str:
    for yours, its in _OF_THAT_FROG.items() if that_frog else ():
        words = words.replace(yours, its)
    return words


def _test(test: fx.If, that_frog: bool) -> str:
    low, high = test.at_least, test.at_most
    bounds = {name.replace("_", " "): bound for name, bound in test._bounds.items()}
    if type(low) is int and type(high) is int:
        del bounds["at least"], bounds["at most"]
        bounds["exactly" if low == high else f"from {low} to"] = high
    condition = " and ".join(_compared(test.count, *bound) for bound in bounds.items())
    condition = condition and f"if {_whose(condition, that_frog)}"
    if not isinstance(test, fx.Roll):
        return condition
    if (test.sides, test._bounds) == (2, {"at_least": 2}):
        return "flip a coin: on heads"
    die = "roll a die" if test.sides == 6 else f"roll a die with {test.sides} sides"
    return f"{die}: {condition}" if condition else die


def _compared(count: Count, words: str, bound: int | Count) -> str:
    if bound is fx.HALVES.get(count):
        full = "full" if count is Count.TIMER else "of full HP"
        return f"{count._test.partition('{}')[0]}{words} half {full}"
    number, each = (1, f" for each {bound._for_each}") if isinstance(bound, Count) else (bound, "")
    none = number == 0 and words != "at least" and not count._test.endswith("{}")
    s = "s" * (number != 1)
    return count._test.format("no" if none else f"{words} {number}", s=s, es=s and "es") + each


def _moment(ability: Ability, card: Card) -> str:
    who, whose = _ANY_ONE.get(ability.who, (ability.who._subject, ability.who._owner))
    if ability.who is Who.CURRENT and isinstance(card, PondEvent | Attack | Pondster):
        who, whose = _ANY_ONE[Who.ALL]
    would = "would " if isinstance(ability, fx.Would) else ""
    its = "" if would else "s"
    s = "" if who == "you" else its
    return ability.moment._when.format(who=who, whose=whose, would=would, its=its, s=s, es=s and "es")


def _deed(deed: Deed, on_item: bool) -> str:
    amount, who = getattr(deed, "amount", 1), getattr(deed, "who", Who.CURRENT)
    s = "" if who in (Who.CURRENT, Who.OTHERS, Who.ALL) else "s"
    words = dict(enumerate(deed._words, 1)).get(amount, deed._words[-1])
    items = {f"{which}_item": _item(who, which, on_item) for which in ("highest", "lowest")}
    items["items"] = "later items" if on_item else "items"
    return words.format(amount=amount, who=who._subject, s=s, es=s and "es", **items)


def _item(who: Who, which: str, on_item: bool) -> str:
    if not on_item or who in (Who.OTHERS, Who.NEXT):
        return f"{who._owner} {which} item"
    return "your other item" if who is Who.CURRENT else f"{who._owner} {which} other item"
