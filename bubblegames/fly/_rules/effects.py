"""Resolving a card's effects (F2), and the splashes that they cause (F12)."""

from collections.abc import Sequence
from typing import Final, assert_never

from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.fly import _effects as fx
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import ABOVE, BELOW, DROPS_LEFT, Face
from bubblegames.fly._effects import Who
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._state import MAX_POOL, Afloat

_SPLASH_COST: Final = 1
_damage_gained = fast(ev.DamageGained)
_frog_healed = fast(ev.FrogHealed)
_bonus_changed = fast(ev.BonusChanged)
_frog_hurt = fast(ev.FrogHurt)
_timer_shrank = fast(ev.TimerShrank)


def resolve(game: Draft, card: Face, item: int | None = None, target: int | None = None) -> None:
    """F2: every effect in order, even after a splash or with the timer at 0 (F12, F14).

    `item` is the card's id if it is an item, and `target` the frog that it heals.
    """
    for effect in card.effects:
        if type(effect) is fx.Hurt:
            for frog in _frogs(game, effect.who):
                _hurt(game, frog, effect.amount)
        elif type(effect) is fx.Damage:
            if (amount := min(effect.amount + game.bonus, MAX_POOL - game.damage)) > 0:
                game.damage += amount
                game.events.append(_damage_gained(game.current, amount, False, game.damage))
        elif type(effect) is fx.ShopDamage:
            amount = min(effect.amount, MAX_POOL - game.shop_damage)
            game.shop_damage += amount
            game.events.append(_damage_gained(game.current, amount, True, game.shop_damage))
        elif type(effect) is fx.Shrink:
            _shrink(game, effect.amount)
        elif type(effect) is fx.Gain:
            for frog in _frogs(game, effect.who):
                _heal(game, frog, effect.amount)
        elif type(effect) is fx.Heal:
            assert target is not None
            _heal(game, target, effect.amount)
        elif type(effect) is fx.Recover:
            _recover(game, effect.amount)
        elif type(effect) is fx.Sink:
            for frog in _frogs(game, effect.who):
                _sink(game, frog, item)
        elif type(effect) is fx.Lift:
            for frog in _frogs(game, effect.who):
                _lift(game, frog, item)
        elif type(effect) is fx.Boost or type(effect) is fx.Weaken:
            amount = effect.amount if type(effect) is fx.Boost else -effect.amount
            amount = max(-MAX_POOL - game.bonus, min(amount, MAX_POOL - game.bonus))
            game.bonus += amount
            game.events.append(_bonus_changed(amount, game.bonus))
        else:
            assert_never(effect)


def _frogs(game: Draft, who: Who) -> Sequence[int]:
    """The frogs that an effect reaches, in seat order."""
    match who:
        case Who.CURRENT:
            return (game.current,)
        case Who.ALL:
            return range(game.config.players)
        case Who.OTHERS:
            return [frog for frog in range(game.config.players) if frog != game.current]
        case _:
            assert_never(who)


def _hurt(game: Draft, frog: int, amount: int) -> None:
    """F12: a frog that reaches 0 splashes, and is then beyond hurt."""
    before = game.hit_points[frog]
    if lost := amount if amount < before else before:
        game.hit_points = replaced(game.hit_points, frog, before - lost)
        game.events.append(_frog_hurt(frog, lost, before - lost))
        if lost == before:
            _splash(game, frog)


def _splash(game: Draft, frog: int) -> None:
    """F12: the frog discards its items and shrinks the timer."""
    game.events.append(ev.Splashed(frog))
    for slot, item in enumerate(game._slots[frog]):
        if item:
            game.discard(frog, item.card, slot)
    _shrink(game, _SPLASH_COST)


def _heal(game: Draft, frog: int, amount: int) -> None:
    """F12: never above the starting hit points, and not for a splashed frog."""
    before, full = game.hit_points[frog], game.config.hit_points
    if 0 < before < full:
        after = min(before + amount, full)
        game.hit_points = replaced(game.hit_points, frog, after)
        game.events.append(_frog_healed(frog, after - before, after))


def _shrink(game: Draft, amount: int) -> None:
    """F14: the timer never goes below 0."""
    if lost := min(amount, game.timer):
        game.timer -= lost
        game.events.append(_timer_shrank(lost, game.timer))


def _recover(game: Draft, amount: int) -> None:
    if shed := min(amount, game.pondster_damage):
        game.pondster_damage -= shed
        game.events.append(ev.PondsterRecovered(shed, game.pondster_damage))


def _sink(game: Draft, frog: int, spared: int | None) -> None:
    if held := _held(game, frog, spared):
        slot, item = max(held, key=_height)
        game.events.append(ev.ItemSank(frog, game.cards.items[item.card], slot, BELOW[item.depth]))
        game.move(frog, item.card, slot, BELOW[item.depth])


def _lift(game: Draft, frog: int, spared: int | None) -> None:
    if held := _held(game, frog, spared):
        slot, item = min(held, key=_height)
        if depth := ABOVE[item.depth]:
            game.events.append(ev.ItemLifted(frog, game.cards.items[item.card], slot, depth))
            game.move(frog, item.card, slot, depth)


def _held(game: Draft, frog: int, spared: int | None) -> list[tuple[int, Afloat]]:
    """The frog's items with their slots, but for the spared card. Slot 0 is first, and so wins a tie."""
    return [(slot, item) for slot, item in enumerate(game._slots[frog]) if item and item.card != spared]


def _height(held: tuple[int, Afloat]) -> int:
    return DROPS_LEFT[held[1].depth]
