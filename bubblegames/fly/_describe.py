"""A card's effects in words."""

from collections.abc import Iterable
from typing import Final, assert_never

from attrs import evolve

from bubblegames._core.checks.faults import require_typed
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import shown
from bubblegames.fly import _effects as fx
from bubblegames.fly._card_checks import OF_NO_FROG
from bubblegames.fly._cards import Attack, Card, Face, Hero, Item, PondEvent, Pondster
from bubblegames.fly._effects import Ability, Count, Deed, Effect, Moment, Who

# As a subject, and as an owner.
_FROGS: Final = {
    Who.CURRENT: ("you", "your"),
    Who.OTHERS: ("the others", "each other frog's"),
    Who.ALL: ("all frogs", "each frog's"),
    Who.CHOSEN: ("a chosen frog", "a chosen frog's"),
    Who.NEXT: ("the next frog", "the next frog's"),
    Who.WEAKEST: ("the frog with the fewest HP", "the weakest frog's"),
    Who.STRONGEST: ("the frog with the most HP", "the strongest frog's"),
    Who.THAT: ("that frog", "that frog's"),
}
_ANY_ONE: Final = {Who.OTHERS: ("another frog", "another frog's"), Who.ALL: ("any frog", "any frog's")}
# After "for each", and after "if".
_COUNTS: Final = {
    Count.HIT_POINTS: ("HP you have", "you have {} HP"),
    Count.MISSING_HIT_POINTS: ("HP you are missing", "you are missing {} HP"),
    Count.ITEMS: ("item you hold", "you hold {} item{s}"),
    Count.TEAM_ITEMS: ("item the frogs hold", "the frogs hold {} item{s}"),
    Count.BOUGHT_ITEMS: ("item the frogs have bought", "the frogs have bought {} item{s}"),
    Count.DISCARDED_ITEMS: ("item in the discard pile", "the discard pile holds {} item{s}"),
    Count.FROGS: ("frog afloat", "the team has {} frog{s} afloat"),
    Count.SPLASHED_FROGS: ("splashed frog", "the team has {} splashed frog{s}"),
    Count.TIMER: ("step on the timer", "the timer is {}"),
    Count.MISSING_TIMER: ("step gone from the timer", "the timer is missing {} step{s}"),
    Count.PONDSTER_HIT_POINTS: ("HP the Pondster has left", "the Pondster has {} HP left"),
    Count.PONDSTER_DAMAGE: ("damage on the Pondster", "the Pondster has {} damage on it"),
    Count.PONDSTERS_DEFEATED: ("Pondster defeated", "the frogs have defeated {} Pondster{s}"),
    Count.DAMAGE: ("unspent damage", "there is {} unspent damage"),
    Count.DROPS_LEFT: ("drop this has left", "this has {} drop{s} left"),
    Count.AMOUNT: ("point of it", "it is {}"),
}
_COUNTS_OF_THAT_FROG: Final = _COUNTS | {
    Count.HIT_POINTS: ("HP that frog has", "that frog has {} HP"),
    Count.MISSING_HIT_POINTS: ("HP that frog is missing", "that frog is missing {} HP"),
    Count.ITEMS: ("item that frog holds", "that frog holds {} item{s}"),
}
_ALL_OF_IT: Final = {fx.Less(1, per=Count.AMOUNT): "prevent it", fx.More(1, per=Count.AMOUNT): "double it"}
_WHEN: Final = {
    Moment.TURN_START: "at the start of {whose} turn",
    Moment.TURN_END: "at the end of {whose} turn",
    Moment.ENTER: "when this comes into play",
    Moment.LEAVE: "when this leaves play",
    Moment.USE: "when {who} use{s} an item",
    Moment.BUY: "when {who} pop{s} a shop item",
    Moment.DEFEAT: "when a Pondster is defeated",
    Moment.SPLASH: "when {who} splash{es}",
    Moment.DRAW: "when {who} {would}draw{s}",
    Moment.DEAL_DAMAGE: "when {whose} items {would}deal damage",
    Moment.HIT: "when {who} {would}hit{s} the Pondster",
    Moment.RECOVER: "when the Pondster {would}recover{its}",
    Moment.LOSE_HP: "when {who} {would}lose{s} HP",
    Moment.GAIN_HP: "when {who} {would}gain{s} HP",
    Moment.SHRINK: "when the timer {would}shrink{its}",
}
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
    counts = _COUNTS_OF_THAT_FROG if that_frog else _COUNTS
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
    if that_frog and isinstance(effect, fx.Gain | fx.Hurt | fx.Aimed) and effect.who is Who.CURRENT:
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
    who, whose = (_FROGS | _ANY_ONE)[ability.who]
    if ability.who is Who.CURRENT and isinstance(card, PondEvent | Attack | Pondster):
        who, whose = _ANY_ONE[Who.ALL]
    would = "would " if isinstance(ability, fx.Would) else ""
    its = "" if would else "s"
    s = "" if who == "you" else its
    return _WHEN[ability.moment].format(who=who, whose=whose, would=would, its=its, s=s, es=s and "es")


def _deed(deed: Deed, on_item: bool) -> str:
    match deed:
        case fx.Damage(amount):
            return f"{amount} damage"
        case fx.ShopDamage(amount):
            return f"{amount} shop damage"
        case fx.Strike(amount):
            return f"the Pondster takes {amount}"
        case fx.Gain(amount, who):
            return f"{_does(who, 'gain', 'gains')} {amount} HP"
        case fx.Heal(amount):
            return f"heal any frog {amount} HP"
        case fx.Hurt(amount, who):
            return f"{_does(who, 'lose', 'loses')} {amount} HP"
        case fx.Splash(who):
            return _does(who, "splash", "splashes")
        case fx.Shrink(amount):
            return f"the timer shrinks by {amount}"
        case fx.Grow(amount):
            return f"the timer grows by {amount}"
        case fx.Recover(amount):
            return f"the Pondster recovers {amount}"
        case fx.Sink(who):
            return f"{_item(who, 'highest', on_item)} sinks"
        case fx.Lift(who):
            return f"{_item(who, 'lowest', on_item)} rises"
        case fx.DiscardItem(who):
            return f"{_item(who, 'highest', on_item)} is discarded"
        case fx.Drop(amount):
            return {1: "drop this", 2: "drop this two levels"}.get(amount, "discard this")
        case fx.DrawCards(amount):
            return "draw a card" if amount == 1 else f"draw {amount} cards"
        case fx.Boost(amount):
            return f"{'later items' if on_item else 'items'} deal {amount} more this turn"
        case fx.Weaken(amount):
            return f"{'later items' if on_item else 'items'} deal {amount} less this turn"
        case fx.More(amount):
            return f"make it {amount} more"
        case fx.Less(amount):
            return f"make it {amount} less"
        case _:
            assert_never(deed)


def _does(who: Who, plural: str, singular: str) -> str:
    return f"{_FROGS[who][0]} {plural if who in (Who.CURRENT, Who.OTHERS, Who.ALL) else singular}"


def _item(who: Who, which: str, on_item: bool) -> str:
    if not on_item or who in (Who.OTHERS, Who.NEXT):
        return f"{_FROGS[who][1]} {which} item"
    return "your other item" if who is Who.CURRENT else f"{_FROGS[who][1]} {which} other item"
