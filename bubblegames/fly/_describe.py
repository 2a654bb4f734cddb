"""A card's effects in words."""

from collections.abc import Iterable
from typing import Final

from attrs import evolve

from bubblegames._core.checks.faults import require_typed
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import shown
from bubblegames.fly import _effects as fx
from bubblegames.fly._card_checks import OF_NO_FROG
from bubblegames.fly._cards import Attack, Card, Face, Hero, Item, PondEvent, Pondster
from bubblegames.fly._effects import Ability, Count, Deed, Effect, Who

_ANY_ONE: Final = {Who.OTHERS: ("another frog", "another frog's"), Who.ALL: ("any frog", "any frog's")}
_COUNTS: Final = {count: (count._for_each, count._test) for count in Count}
_COUNTS_OF_THAT_FROG: Final = {
    Count.HIT_POINTS: ("HP that frog has", "that frog has {} HP"),
    Count.MISSING_HIT_POINTS: ("HP that frog is missing", "that frog is missing {} HP"),
    Count.ITEMS: ("item that frog holds", "that frog holds {} item{s}"),
}
_ALL_OF_IT: Final = {fx.Less(1, per=Count.AMOUNT): "prevent it", fx.More(1, per=Count.AMOUNT): "double it"}
_TIMES: Final = {1: "", 2: ", twice", 3: ", three times"}


def describe(card: Card | Face) -> str:
    """The card's effects in words, in the order in which they happen, and then its abilities."""
    if not isinstance(card, Card | Face):
        raise invalid("card", f"expected an Item, a PondEvent, an Attack or a Pondster, not {shown(card)}")
    require_typed("card", card, type(card))
    return card.description if isinstance(card, Face) else wording(card)


def wording(card: Card) -> str:
    """`describe` for a card that is known to be sound."""
    clauses = [f"{card.hit_points} HP"] if isinstance(card, Hero) and card.hit_points else []
    clauses += [_clause(e, card) for e in sorted(card.effects, key=lambda e: isinstance(e, Ability))]
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses) or "No effect."


def _clause(effect: Effect, card: Card, that_frog: bool = False) -> str:
    """With `that_frog`, "you" is whichever frog a card of the pond has heard of (F16), and is worded so."""
    counts = _COUNTS | _COUNTS_OF_THAT_FROG if that_frog else _COUNTS
    if isinstance(effect, Ability):
        lasting = "until the next event, " if isinstance(card, PondEvent) else ""
        that_frog = not isinstance(card, Item | Hero) and effect.moment not in OF_NO_FROG
        return f"{lasting}{_moment(effect, card)}, {_joined(effect.effects, card, that_frog)}"
    if isinstance(effect, fx.If):
        otherwise = f"; otherwise {_joined(effect.otherwise, card, that_frog)}" if effect.otherwise else ""
        condition = _condition(effect, counts[effect.count][1])
        return f"if {condition}, {_joined(effect.then, card, that_frog)}{otherwise}"
    if isinstance(effect, fx.Less | fx.More) and effect in _ALL_OF_IT:
        return _ALL_OF_IT[effect]
    if that_frog and isinstance(effect, fx.Shared | fx.Aimed) and effect.who is Who.CURRENT:
        effect = evolve(effect, who=Who.THAT)
    each = f" for each {counts[effect.per][0]}" if isinstance(effect, fx.Measured) and effect.per else ""
    return _deed(effect, isinstance(card, Item)) + each + _TIMES.get(effect.times, f", {effect.times} times")


def _joined(effects: Iterable[Effect], card: Card, that_frog: bool) -> str:
    """What follows an `if` is set off from it, so that it does not read as one of its effects."""
    words, link = "", ""
    for effect in effects:
        words += link + _clause(effect, card, that_frog)
        link = "; then " if type(effect) is fx.If else " and "
    return words or "nothing happens"


def _condition(test: fx.If, template: str) -> str:
    low, high = test.at_least, test.at_most
    if low is None or high is None:
        number = f"at least {low}" if high is None else f"at most {high}"
    else:
        number = f"exactly {low}" if low == high else f"from {low} to {high}"
    return template.format(number, s="" if (low if high is None else high) == 1 else "s")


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
