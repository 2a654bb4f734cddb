"""What a card is worth to the frogs, in points of damage to the Pondster."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from attrs import evolve

from bubblegames.fly import _effects as fx
from bubblegames.fly._effects import Count, Deed, Effect, Moment, Who
from bubblegames.fly._view import View

# How often the branch that an ordinary game would not take is taken.
_SURPRISE: Final = 0.25


@lru_cache(maxsize=1024)
def worth(effects: tuple[Effect, ...], players: int, point: float = 0.0) -> float:
    """What an item brings in a turn: one use, and its abilities. `point` is what `More(1)` would bring."""
    return sum(_effect_worth(effect, players, point) for effect in effects)


def _effect_worth(effect: Effect, players: int, point: float) -> float:
    if isinstance(effect, fx.Ability):
        often, point = effect.moment._often, effect.moment._worth
        return often * _reach(effect.who, players) * worth(effect.effects, players, point)
    if isinstance(effect, fx.If):
        both = worth(effect.then + effect.otherwise, players, point)
        usual = worth(effect._branch(effect.count._usual), players, point)
        return (1 - _SURPRISE) * usual + _SURPRISE * (both - usual)
    each = effect.per._usual if isinstance(effect, fx.Measured) and effect.per else 1
    return _deed_worth(effect, players, point) * effect.times * each


def _reach(who: Who, players: int) -> int:
    return players if who is Who.ALL else players - 1 if who is Who.OTHERS else 1


def _deed_worth(deed: Deed, players: int, point: float) -> float:
    each = point * deed._worth if isinstance(deed, fx.More | fx.Less) else deed._worth
    return each * getattr(deed, "amount", 1) * _reach(getattr(deed, "who", Who.CURRENT), players)


def is_passive(effects: tuple[Effect, ...]) -> bool:
    """Whether using the item would only wear it out."""
    return bool(effects) and all(isinstance(e, fx.Ability) and e.moment is not Moment.LEAVE for e in effects)


def foreseen(view: View, effects: Iterable[Effect]) -> Iterator[Deed]:
    """The deeds that the current frog can expect of these effects now, each once and with a plain amount."""
    for effect in effects:
        if isinstance(effect, fx.If):
            yield from foreseen(view, effect._branch(_seen(view, effect.count)))
        elif isinstance(effect, fx.Measured) and effect.per:
            yield from [evolve(effect, amount=effect.amount * _seen(view, effect.per))] * effect.times
        elif not isinstance(effect, fx.Ability):
            yield from [effect] * effect.times


def _seen(view: View, count: Count) -> int:
    """The counts that decide whether an item is safe to use are read, and the others guessed."""
    frog, pad = view.frogs[view.current], view.pondster
    return {
        Count.HIT_POINTS: frog.hit_points,
        Count.MISSING_HIT_POINTS: (frog.max_hit_points or view.max_hit_points) - frog.hit_points,
        Count.TIMER: view.timer,
        Count.MISSING_TIMER: view.max_timer - view.timer,
        Count.PONDSTER_HIT_POINTS: pad.hit_points - pad.damage if pad else 0,
        Count.PONDSTERS_DEFEATED: view.pondsters_defeated,
        Count.DAMAGE: view.damage,
    }.get(count, count._usual)


def hit_change(view: View) -> int:
    """What the Pondster's own abilities will add to a hit, which is usually less than nothing."""
    abilities = [e for e in (view.pondster.card.effects if view.pondster else ()) if type(e) is fx.Would]
    deeds = foreseen(view, [effect for e in abilities if e.moment is Moment.HIT for effect in e.effects])
    return sum(
        d.amount if type(d) is fx.More else -d.amount for d in deeds if isinstance(d, fx.More | fx.Less)
    )


def target_merit(view: View, effects: Iterable[Effect], target: int) -> float:
    """How good a choice the frog is: help goes to the weakest, and harm to whoever can best bear it."""
    frog, merit = view.frogs[target], 0.0
    for deed in foreseen(view, effects) if not frog.splashed else ():
        if type(deed) is not fx.Heal and getattr(deed, "who", None) is not Who.CHOSEN:
            continue
        if isinstance(deed, fx.Heal | fx.Gain):
            merit += 1 + 1 / frog.hit_points
        elif isinstance(deed, fx.Hurt):
            merit += fx.Splash._worth if deed.amount >= frog.hit_points else -deed.amount / frog.hit_points
        else:
            held = sum(worth(item.card.effects, 1) + 1 for item in frog.slots if item)
            merit += _deed_worth(deed, 1, 0.0) * held / 10
    return merit
