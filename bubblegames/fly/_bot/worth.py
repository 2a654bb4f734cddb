"""What a card is worth to the frogs, in points of damage to the Pondster."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from statistics import fmean
from typing import Final

from attrs import evolve

from bubblegames.fly import _effects as fx
from bubblegames.fly._effects import Count, Deed, Effect, Moment, Who
from bubblegames.fly._view import View

# How often the branch that an ordinary game would not take is taken.
_SURPRISE: Final = 0.25
# The share of its moments that one kind of card causes, and of its turns in which a `Once` has a use left.
_ONE_CAUSE: Final = 0.6
_UNSPENT: Final = {"turn": 0.9, "game": 0.3}


@lru_cache(maxsize=1024)
def worth(effects: tuple[Effect, ...], players: int, point: float = 0.0) -> float:
    """What an item brings in a turn: one use, and its abilities. `point` is what `More(1)` would bring."""
    return sum(_effect_worth(effect, players, point) for effect in effects)


def _effect_worth(effect: Effect, players: int, point: float) -> float:
    if isinstance(effect, fx.Ability):
        often, point = effect.moment._often * (_ONE_CAUSE if effect.by else 1), effect.moment._worth
        return often * _reach(effect.who, players) * worth(effect.effects, players, point)
    if isinstance(effect, fx.ForEach | fx.Once):
        often = _UNSPENT[effect.per] if isinstance(effect, fx.Once) else _reach(effect.who, players)
        return often * worth(effect.effects, players, point)
    if isinstance(effect, fx.OneOf):
        return max(worth(option, players, point) for option in effect.options)
    if isinstance(effect, fx.Roll):
        sides = range(1, effect.sides + 1)
        return fmean(worth(effect._branch(partial(_usual, roll=side)), players, point) for side in sides)
    if isinstance(effect, fx.If):
        both = worth(effect.then + effect.otherwise, players, point)
        usual = worth(effect._branch(_usual), players, point)
        return (1 - _SURPRISE) * usual + _SURPRISE * (both - usual)
    each = effect.per._usual if isinstance(effect, fx.Measured) and effect.per else 1
    return _deed_worth(effect, players, point) * effect.times * each


def _usual(count: Count, roll: int = Count.ROLL._usual) -> int:
    return roll if count is Count.ROLL else count._usual


def _reach(who: Who, players: int) -> int:
    return players if who is Who.ALL else players - 1 if who is Who.OTHERS else 1


def _deed_worth(deed: Deed, players: int, point: float) -> float:
    each = point * deed._worth if isinstance(deed, fx.More | fx.Less) else deed._worth
    return each * getattr(deed, "amount", 1) * _reach(getattr(deed, "who", Who.CURRENT), players)


def is_passive(effects: tuple[Effect, ...]) -> bool:
    """Whether using the item would only wear it out."""
    return bool(effects) and all(isinstance(e, fx.Ability) and e.moment is not Moment.LEAVE for e in effects)


def foreseen(view: View, effects: Iterable[Effect]) -> Iterator[Deed]:
    """The deeds that these effects may bring the current frog now, each once and with a plain amount."""
    for effect in effects:
        if isinstance(effect, (fx.Roll, fx.Once)):
            yield from foreseen(view, fx.inner(effect))
        elif isinstance(effect, fx.OneOf):
            yield from foreseen(view, max(effect.options, key=partial(option_merit, view)))
        elif isinstance(effect, fx.If):
            yield from foreseen(view, effect._branch(partial(_seen, view)))
        elif isinstance(effect, fx.ForEach):
            for deed in foreseen(view, effect.effects):
                if isinstance(deed, fx.Shared | fx.Aimed) and deed.who in (Who.CURRENT, Who.THAT):
                    deed = evolve(deed, who=effect.who)
                yield deed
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


def option_merit(view: View, option: tuple[Effect, ...]) -> float:
    """Its worth to the current frog, but for healing that is wasted, a splash, and the last of the timer."""
    merit, you = worth(option, len(view.frogs)), view.frogs[view.current]
    for deed in foreseen(view, option):
        mine = getattr(deed, "who", None) in (Who.CURRENT, Who.THAT, Who.ALL)
        if isinstance(deed, fx.Gain | fx.Heal):
            missing = [(f.max_hit_points or view.max_hit_points) - f.hit_points for f in view.frogs]
            merit -= deed._worth * max(deed.amount - (missing[view.current] if mine else max(missing)), 0)
        elif type(deed) is fx.Hurt and mine and deed.amount >= you.hit_points:
            merit += fx.Splash._worth
        elif type(deed) is fx.Shrink and deed.amount >= view.timer:
            merit -= fx.MAX_AMOUNT
    return merit


def target_merit(view: View, effects: Iterable[Effect], target: int) -> float:
    """How good a choice the frog is: help goes to the weakest, and harm to whoever can best bear it."""
    frog, merit = view.frogs[target], 0.0
    if frog.splashed:
        return 2.0 * any(type(deed) is fx.Revive for deed in foreseen(view, effects))
    for deed in foreseen(view, effects):
        if type(deed) is fx.Revive or not fx.needs_target([deed]):
            continue
        if isinstance(deed, fx.Heal | fx.Gain):
            merit += 1 + 1 / frog.hit_points
        elif isinstance(deed, fx.Hurt):
            merit += fx.Splash._worth if deed.amount >= frog.hit_points else -deed.amount / frog.hit_points
        else:
            held = sum(worth(item.card.effects, 1) + 1 for item in frog.slots if item)
            merit += _deed_worth(deed, 1, 0.0) * held / 10
    return merit
