"""What one card may say (F1, F2, F15, F16, F20, F22)."""

from collections.abc import Collection, Sequence
from itertools import dropwhile
from typing import Final

from bubblegames._core.checks.faults import Faults
from bubblegames._core.errors import invalid
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.quoting import shown
from bubblegames.fly import _effects as fx
from bubblegames.fly._cards import Card, Hero, Item, PondEvent, Pondster
from bubblegames.fly._effects import MAX_AMOUNT, Ability, Count, Effect, Moment, Who

MAX_TEXT_LENGTH: Final = 1_000
MAX_DEEDS: Final = 50
MAX_DEPTH: Final = 5
MAX_PLAYERS: Final = 4
WITH_AMOUNT: Final = tuple(dropwhile(lambda moment: moment is not Moment.DRAW, Moment))
OF_THIS_CARD: Final = (Moment.ENTER, Moment.LEAVE)
OF_NO_FROG: Final = (*OF_THIS_CARD, Moment.DEFEAT, Moment.RECOVER, Moment.SHRINK)
UNCAUSED: Final = ("turn_start", "turn_end", "enter", "use", "buy", "deal_damage")
_NESTING: Final = ("effects", "then", "otherwise")


def require_shallow(path: str, holder: object) -> None:
    """Refuse a card whose parts nest far too deep, ahead of all the checks that recurse into them."""
    level = [holder]
    for _ in range(4 * MAX_DEPTH):
        lists = [getattr(part, field, None) for part in level for field in (*_NESTING, "options")]
        lists += [each for held in lists if type(held) is tuple for each in held if type(each) is tuple]
        if not (
            level := [*{id(part): part for held in lists if type(held) is tuple for part in held}.values()]
        ):
            return
    raise invalid(path, f"has parts inside too many other parts; the limit is {MAX_DEPTH}")


def check_card(path: str, card: Card, faults: Faults) -> None:
    """Note the faults of a card whose fields have their types."""
    faults.name(f"{path}.name", card.name)
    faults.between(f"{path}.copies", card.copies, 1, MAX_CARDS)
    if isinstance(card, Item) and card.cost is not None:
        faults.between(f"{path}.cost", card.cost, 1, MAX_AMOUNT)
    if isinstance(card, Pondster | Hero) and card.hit_points is not None:
        faults.between(f"{path}.hit_points", card.hit_points, 1, MAX_AMOUNT)
    for field, text in (("text", card.text), ("art", card.art)):
        if len(text) > MAX_TEXT_LENGTH:
            faults.add(f"{path}.{field}", f"has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}")
    check_effects(f"{path}.effects", card, faults)


def check_effects(path: str, card: Card, faults: Faults) -> None:
    _check_each(path, card.effects, card, (), faults)
    if (deeds := sum(map(_deeds, card.effects))) > MAX_DEEDS:
        faults.add(path, f"does {deeds} things, counting repeats; the limit is {MAX_DEEDS}")


def _deeds(effect: Effect) -> int:
    """F18: how much it may do. Whatever stands inside a part counts, even if it does nothing."""
    if isinstance(effect, fx.Repeatable):
        return effect.times if 0 < effect.times <= MAX_DEEDS else 0
    within = sum(max(_deeds(part), not isinstance(effect, Ability)) for part in fx.inner(effect))
    return within * (MAX_PLAYERS if isinstance(effect, fx.ForEach) else 1)


def _check_each(
    path: str, effects: Sequence[Effect], card: Card, around: tuple[Effect, ...], faults: Faults
) -> None:
    if effects and len(around) > MAX_DEPTH:
        return faults.add(path, f"stands inside {len(around)} other parts; the limit is {MAX_DEPTH}")
    if around and len(effects) > fx.MAX_EFFECTS:
        return faults.add(path, f"has {len(effects):,} effects; the limit is {fx.MAX_EFFECTS}")
    for index, effect in enumerate(effects):
        here = f"{path}[{index}]"
        if objection := _misplaced(effect, card, around):
            faults.add(here, objection)
        if not isinstance(effect, fx.OneOf | Ability) and any(map(fx.offers_choice, effects[:index])):
            faults.add(here, "a choice comes last, so put this before it, or in its options (F22)")
        for field, (lowest, highest) in _ranges(effect).items():
            if type(number := getattr(effect, field, None)) is int:
                faults.between(f"{here}.{field}", number, lowest, highest)
        for field in _NESTING:
            _check_each(f"{here}.{field}", getattr(effect, field, ()), card, (*around, effect), faults)
        for number, option in enumerate(getattr(effect, "options", ())):
            _check_each(f"{here}.options[{number}]", option, card, (*around, effect), faults)
    return None


def _ranges(effect: Effect) -> dict[str, tuple[int, int]]:
    if not isinstance(effect, fx.If):
        return {"times": (1, MAX_DEEDS), "amount": (1, MAX_AMOUNT)}
    lowest, highest = (1, max(effect.sides, 2)) if isinstance(effect, fx.Roll) else (0, MAX_AMOUNT)
    least = effect.at_least if type(effect.at_least) is int else lowest
    return {"sides": (2, MAX_AMOUNT), "at_least": (lowest, highest), "at_most": (least, highest)}


def _misplaced(effect: Effect, card: Card, around: tuple[Effect, ...]) -> str | None:
    """Why the effect would mean nothing where it stands."""
    if isinstance(effect, Ability):
        return _idle(effect, card)
    within = next((outer for outer in around if isinstance(outer, Ability)), None)
    counts, forms, who = fx.counts(effect), {type(part) for part in around}, getattr(effect, "who", None)
    if isinstance(card, Hero) and not within:
        return 'a hero is never used or revealed, so put this in a "when", such as "turn_start" (F19)'
    if isinstance(effect, fx.OneOf):
        return _no_choice(effect, forms)
    if isinstance(effect, fx.If) and not effect._bounds and (type(effect) is fx.If or effect.otherwise):
        what = 'an "if"' if type(effect) is fx.If else 'a "roll" with an "otherwise"'
        return f'{what} needs "at_least" or "at_most" (F15)'
    if isinstance(effect, fx.More | fx.Less) and fx.Would not in forms:
        return '"more" and "less" change the amount of a "would", so they belong in one (F16)'
    if isinstance(effect, fx.More) and within and within.moment is Moment.SPLASH:
        return 'a frog that splashes has no more to lose; "less" leaves it hit points (F16)'
    if (isinstance(effect, fx.Drop) or Count.DROPS_LEFT in counts) and not isinstance(card, Item):
        return 'only an item can "drop" itself, or count its "drops_left" (F15)'
    if Count.AMOUNT in counts and not (within and (within.moment in WITH_AMOUNT or fx.Would in forms)):
        return f'"amount" is that of a moment which has one: {", ".join(map(shown, WITH_AMOUNT))} (F16)'
    if Count.ROLL in counts and fx.Roll not in (*forms, type(effect)):
        return 'the count "roll" is that of a "roll" around it, and there is none here (F20)'
    if who is Who.THAT and fx.ForEach not in forms and not (within and within.moment not in OF_NO_FROG):
        return '"that" frog is the one that a "when" or a "would" hears of, and there is none here (F16)'
    if who is Who.CHOSEN and isinstance(effect, fx.ForEach) and fx.Would in forms:
        return 'a "would" cannot wait for a frog to be chosen, so put this in a "when" (F17)'
    return None


def _no_choice(choice: fx.OneOf, around: Collection[type]) -> str | None:
    if len({*choice.options}) < max(len(choice.options), 2):
        return 'a choice needs two or more options, all different; an empty one makes it "you may" (F22)'
    if fx.Would in around:
        return 'a "would" cannot wait for a choice, so put this in a "when" (F22)'
    if fx.Once in around and () in choice.options:
        return 'saying no would spend the "once", so put that inside the option (F22)'
    return None


def _idle(ability: Ability, card: Card) -> str | None:
    """Why the ability could never do anything."""
    if not ability.effects:
        return "needs at least one effect (F16)"
    if isinstance(ability, fx.Would) and ability.moment not in (Moment.SPLASH, *WITH_AMOUNT):
        return (
            f'a "would" needs "splash" or a moment with an amount: {", ".join(map(shown, WITH_AMOUNT))} (F16)'
        )
    if ability.moment in OF_THIS_CARD and isinstance(card, PondEvent | Hero):
        return 'only an item, an attack or a Pondster can "enter" or "leave" (F16)'
    if ability.by and ability.moment in UNCAUSED:
        return f'{shown(ability.moment)} has only one cause, so it takes no "by" (F16)'
    if ability.who in (Who.CHOSEN, Who.THAT):
        return f"it cannot wait for the {shown(ability.who)} frog (F16)"
    if ability.moment in OF_NO_FROG and ability.who not in (Who.CURRENT, Who.ALL):
        return f'{shown(ability.moment)} is no frog\'s moment, so it takes no "who" (F16)'
    if ability.who in (Who.OTHERS, Who.NEXT) and not isinstance(card, Item | Hero):
        return f'only an item or a hero has a frog of its own, so use "all" for {shown(ability.who)} (F16)'
    return None
