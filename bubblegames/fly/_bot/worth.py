"""What a card is worth to the frogs, in points of damage to the Pondster."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, assert_never

from attrs import evolve

from bubblegames.fly import _effects as fx
from bubblegames.fly._effects import Count, Deed, Effect, Moment, Who
from bubblegames.fly._view import View

_HIT_POINT: Final = 0.8
_TIMER_STEP: Final = 9.0
_SHOP_POINT: Final = 0.4
_LEVEL: Final = 1.5
_CARD: Final = 1.0
_SPLASH: Final = 12.0
# How often a moment comes in one of a frog's turns, and what one point of its amount is worth.
_MOMENTS: Final = {
    Moment.TURN_START: (1.0, 0.0),
    Moment.TURN_END: (1.0, 0.0),
    Moment.ENTER: (0.4, 0.0),
    Moment.LEAVE: (0.4, 0.0),
    Moment.USE: (1.0, 0.0),
    Moment.BUY: (0.3, 0.0),
    Moment.DEFEAT: (0.3, 0.0),
    Moment.SPLASH: (0.15, 0.0),
    Moment.DRAW: (1.0, _CARD),
    Moment.DEAL_DAMAGE: (0.8, 1.0),
    Moment.HIT: (0.7, 1.0),
    Moment.RECOVER: (0.5, -1.0),
    Moment.LOSE_HP: (1.0, -_HIT_POINT),
    Moment.GAIN_HP: (0.4, _HIT_POINT),
    Moment.SHRINK: (0.5, -_TIMER_STEP),
}
# What is counted in the middle of an ordinary game.
_USUAL: Final = dict.fromkeys(Count, 2) | {
    Count.HIT_POINTS: 6,
    Count.MISSING_HIT_POINTS: 4,
    Count.TEAM_ITEMS: 4,
    Count.BOUGHT_ITEMS: 3,
    Count.DISCARDED_ITEMS: 4,
    Count.SPLASHED_FROGS: 0,
    Count.TIMER: 4,
    Count.MISSING_TIMER: 4,
    Count.PONDSTER_HIT_POINTS: 9,
    Count.PONDSTER_DAMAGE: 7,
    Count.DROPS_LEFT: 1,
}
# How often the branch that an ordinary game would not take is taken.
_SURPRISE: Final = 0.25


@lru_cache(maxsize=1024)
def worth(effects: tuple[Effect, ...], players: int, point: float = 0.0) -> float:
    """What an item brings in a turn: one use, and its abilities. `point` is what `More(1)` would bring."""
    return sum(_effect_worth(effect, players, point) for effect in effects)


def _effect_worth(effect: Effect, players: int, point: float) -> float:
    if isinstance(effect, fx.Ability):
        often, point = _MOMENTS[effect.moment]
        return often * _reach(effect.who, players) * worth(effect.effects, players, point)
    if isinstance(effect, fx.If):
        both = worth(effect.then + effect.otherwise, players, point)
        usual = worth(effect._branch(_USUAL[effect.count]), players, point)
        return (1 - _SURPRISE) * usual + _SURPRISE * (both - usual)
    each = _USUAL[effect.per] if isinstance(effect, fx.Measured) and effect.per else 1
    return _deed_worth(effect, players, point) * effect.times * each


def _reach(who: Who, players: int) -> int:
    return players if who is Who.ALL else players - 1 if who is Who.OTHERS else 1


def _deed_worth(deed: Deed, players: int, point: float) -> float:
    match deed:
        case fx.Damage(amount) | fx.Strike(amount):
            return amount
        case fx.ShopDamage(amount):
            return _SHOP_POINT * amount
        case fx.Gain(amount, who):
            return _HIT_POINT * amount * _reach(who, players)
        case fx.Heal(amount):
            return _HIT_POINT * amount
        case fx.Hurt(amount, who):
            return -_HIT_POINT * amount * _reach(who, players)
        case fx.Splash(who):
            return -_SPLASH * _reach(who, players)
        case fx.Shrink(amount):
            return -_TIMER_STEP * amount
        case fx.Grow(amount):
            return _TIMER_STEP * amount
        case fx.Recover(amount):
            return -amount
        case fx.Sink(who):
            return -_LEVEL * _reach(who, players)
        case fx.Lift(who):
            return _LEVEL * _reach(who, players)
        case fx.DiscardItem(who):
            return -2 * _LEVEL * _reach(who, players)
        case fx.Drop():  # It is how the item is used up, as any is.
            return 0.0
        case fx.DrawCards(amount):
            return _CARD * amount
        case fx.Boost(amount):
            return 0.7 * amount
        case fx.Weaken(amount):
            return -0.3 * amount
        case fx.More(amount):
            return point * amount
        case fx.Less(amount):
            return -point * amount
        case _:
            assert_never(deed)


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
    }.get(count, _USUAL[count])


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
            merit -= _SPLASH if deed.amount >= frog.hit_points else deed.amount / frog.hit_points
        else:
            merit += (
                _deed_worth(deed, 1, 0.0) * sum(worth(i.card.effects, 1) + 1 for i in frog.slots if i) / 10
            )
    return merit
