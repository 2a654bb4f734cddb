"""What one card may say (F1, F2, F15, F16)."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import Final

from bubblegames._core.checks.faults import Faults
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.quoting import shown
from bubblegames.fly import _effects as fx
from bubblegames.fly._cards import Card, Hero, Item, PondEvent, Pondster
from bubblegames.fly._effects import MAX_AMOUNT, Ability, Count, Effect, Moment, Who

MAX_TEXT_LENGTH: Final = 1_000
MAX_DEEDS: Final = 50
WITH_AMOUNT: Final = tuple(dropwhile(lambda moment: moment is not Moment.DRAW, Moment))
OF_THIS_CARD: Final = (Moment.ENTER, Moment.LEAVE)
OF_NO_FROG: Final = (*OF_THIS_CARD, Moment.DEFEAT, Moment.RECOVER, Moment.SHRINK)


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
    _check_each(path, card.effects, card, None, faults)
    times = [part.times for part in fx.parts(card.effects) if isinstance(part, fx.Repeatable)]
    if (deeds := sum(number for number in times if 0 < number <= MAX_DEEDS)) > MAX_DEEDS:
        faults.add(path, f"does {deeds} things, counting repeats; the limit is {MAX_DEEDS}")


def _check_each(
    path: str, effects: Sequence[Effect], card: Card, within: Ability | None, faults: Faults
) -> None:
    for index, effect in enumerate(effects):
        here = f"{path}[{index}]"
        if objection := _misplaced(effect, card, within):
            faults.add(here, objection)
        if isinstance(effect, Ability):
            _check_each(f"{here}.effects", effect.effects, card, effect, faults)
        elif isinstance(effect, fx.If):
            for field, bound in (("at_least", effect.at_least), ("at_most", effect.at_most)):
                if bound is not None:
                    lowest = effect.at_least or 0 if field == "at_most" else 0
                    faults.between(f"{here}.{field}", bound, lowest, MAX_AMOUNT)
            _check_each(f"{here}.then", effect.then, card, within, faults)
            _check_each(f"{here}.otherwise", effect.otherwise, card, within, faults)
        else:
            faults.between(f"{here}.times", effect.times, 1, MAX_DEEDS)
            if isinstance(effect, fx.Measured):
                faults.between(f"{here}.amount", effect.amount, 1, MAX_AMOUNT)


def _misplaced(effect: Effect, card: Card, within: Ability | None) -> str | None:
    """Why the effect would mean nothing where it stands."""
    if isinstance(effect, Ability):
        return _idle(effect, card)
    count = effect.count if isinstance(effect, fx.If) else getattr(effect, "per", None)
    if isinstance(card, Hero) and not within:
        return 'a hero is never used or revealed, so put this in a "when", such as "turn_start" (F19)'
    if isinstance(effect, fx.If) and effect.at_least is None and effect.at_most is None:
        return 'an "if" needs "at_least" or "at_most" (F15)'
    if isinstance(effect, fx.More | fx.Less) and not isinstance(within, fx.Would):
        return '"more" and "less" change the amount of a "would", so they belong in one (F16)'
    if (isinstance(effect, fx.Drop) or count is Count.DROPS_LEFT) and not isinstance(card, Item):
        return 'only an item can "drop" itself, or count its "drops_left" (F15)'
    if count is Count.AMOUNT and not (within and within.moment in WITH_AMOUNT):
        return f'"amount" is that of a moment which has one: {", ".join(map(shown, WITH_AMOUNT))} (F16)'
    if getattr(effect, "who", None) is Who.THAT and not (within and within.moment not in OF_NO_FROG):
        return '"that" frog is the one that a "when" or a "would" hears of, and there is none here (F16)'
    return None


def _idle(ability: Ability, card: Card) -> str | None:
    """Why the ability could never do anything."""
    if not ability.effects:
        return "needs at least one effect (F16)"
    if isinstance(ability, fx.Would) and ability.moment not in WITH_AMOUNT:
        return f'a "would" needs a moment with an amount: {", ".join(map(shown, WITH_AMOUNT))} (F16)'
    if ability.moment in OF_THIS_CARD and isinstance(card, PondEvent | Hero):
        return 'only an item, an attack or a Pondster can "enter" or "leave" (F16)'
    if ability.who in (Who.CHOSEN, Who.THAT):
        return f"it cannot wait for the {shown(ability.who)} frog (F16)"
    if ability.moment in OF_NO_FROG and ability.who not in (Who.CURRENT, Who.ALL):
        return f'{shown(ability.moment)} is no frog\'s moment, so it takes no "who" (F16)'
    if ability.who in (Who.OTHERS, Who.NEXT) and not isinstance(card, Item | Hero):
        return f'only an item or a hero has a frog of its own, so use "all" for {shown(ability.who)} (F16)'
    return None
