"""Resolving a card's effects (F2), and the splashes that they cause (F12)."""

from collections.abc import Sequence
from typing import Final

from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.fly import _effects as fx
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import ABOVE, BELOW, DROPS_LEFT, Face
from bubblegames.fly._config import MAX_PLAYERS
from bubblegames.fly._effects import Who
from bubblegames.fly._rules.draft import Table, shared
from bubblegames.fly._state import Afloat

_CURRENT, _OTHERS, _ALL = Who
_SEATS: Final = tuple(range(MAX_PLAYERS))
_SPLASH_COST: Final = 1

_bonus_changed = shared(ev.BonusChanged)
_damage_gained = shared(ev.DamageGained)
_frog_healed = shared(ev.FrogHealed)
_frog_hurt = shared(ev.FrogHurt)
_item_lifted = fast(ev.ItemLifted)
_item_sank = fast(ev.ItemSank)
_pondster_recovered = shared(ev.PondsterRecovered)
_splashed = shared(ev.Splashed)
_timer_shrank = shared(ev.TimerShrank)


def resolve(table: Table, card: Face, item: int | None = None, target: int | None = None) -> None:
    """F2: every effect in order, even after a splash or with the timer at 0 (F12, F14).

    `item` is the card's id if it is an item, and `target` the frog that it heals.
    """
    for effect in card.effects:
        if type(effect) is fx.Hurt:
            _hurt(table, _frogs(table, effect.who), effect.amount)
        elif type(effect) is fx.Damage:
            if (amount := effect.amount + table.bonus) > 0:
                table.damage += amount
                table.events.append(_damage_gained(table.current, amount, False, table.damage))
        elif type(effect) is fx.ShopDamage:
            table.shop_damage += effect.amount
            table.events.append(_damage_gained(table.current, effect.amount, True, table.shop_damage))
        elif type(effect) is fx.Shrink:
            _shrink(table, effect.amount)
        elif type(effect) is fx.Gain:
            for frog in _frogs(table, effect.who):
                _heal(table, frog, effect.amount)
        elif type(effect) is fx.Heal:
            assert target is not None
            _heal(table, target, effect.amount)
        elif type(effect) is fx.Recover:
            _recover(table, effect.amount)
        elif type(effect) is fx.Sink:
            for frog in _frogs(table, effect.who):
                _sink(table, frog, item)
        elif type(effect) is fx.Lift:
            for frog in _frogs(table, effect.who):
                _lift(table, frog, item)
        else:
            amount = effect.amount if type(effect) is fx.Boost else -effect.amount
            table.bonus += amount
            table.events.append(_bonus_changed(amount, table.bonus))


def _frogs(table: Table, who: Who) -> Sequence[int]:
    """The frogs that an effect reaches, in seat order."""
    if who is _CURRENT:
        return (table.current,)
    everyone = _SEATS[: table.config.players]
    return everyone if who is _ALL else everyone[: table.current] + everyone[table.current + 1 :]


def _hurt(table: Table, frogs: Sequence[int], amount: int) -> None:
    """F12: a frog that reaches 0 splashes, and is then beyond hurt."""
    hit_points = [*table.hit_points]
    for frog in frogs:
        before = hit_points[frog]
        if before > amount:
            hit_points[frog] = before - amount
            table.events.append(_frog_hurt(frog, amount, before - amount))
        elif before:
            hit_points[frog] = 0
            table.events.append(_frog_hurt(frog, before, 0))
            _splash(table, frog)
    table.hit_points = tuple(hit_points)


def _splash(table: Table, frog: int) -> None:
    """F12: the frog discards its items and shrinks the timer."""
    table.events.append(_splashed(frog))
    for slot, item in enumerate(table.slots[frog]):
        if item:
            table.discard(frog, item.card, slot)
    _shrink(table, _SPLASH_COST)


def _heal(table: Table, frog: int, amount: int) -> None:
    """F12: never above the starting hit points, and not for a splashed frog."""
    before, full = table.hit_points[frog], table.config.hit_points
    if 0 < before < full:
        after = min(before + amount, full)
        table.hit_points = replaced(table.hit_points, frog, after)
        table.events.append(_frog_healed(frog, after - before, after))


def _shrink(table: Table, amount: int) -> None:
    """F14: the timer never goes below 0."""
    if lost := min(amount, table.timer):
        table.timer -= lost
        table.events.append(_timer_shrank(lost, table.timer))


def _recover(table: Table, amount: int) -> None:
    if shed := min(amount, table.pondster_damage):
        table.pondster_damage -= shed
        table.events.append(_pondster_recovered(shed, table.pondster_damage))


def _sink(table: Table, frog: int, spared: int | None) -> None:
    if found := _furthest(table, frog, spared, 1):
        slot, item = found
        depth = BELOW[item.depth]
        table.events.append(_item_sank(frog, table.cards.items[item.card], slot, depth))
        table.move(frog, item.card, slot, depth)


def _lift(table: Table, frog: int, spared: int | None) -> None:
    if found := _furthest(table, frog, spared, -1):
        slot, item = found
        if depth := ABOVE[item.depth]:
            table.events.append(_item_lifted(frog, table.cards.items[item.card], slot, depth))
            table.move(frog, item.card, slot, depth)


def _furthest(table: Table, frog: int, spared: int | None, upwards: int) -> tuple[int, Afloat] | None:
    """The frog's highest (1) or lowest (-1) item but for the spared card, and its slot. Slot 0 wins a tie."""
    first, second = table.slots[frog]
    if not second or second.card == spared:
        return (0, first) if first and first.card != spared else None
    if not first or first.card == spared:
        return 1, second
    return (1, second) if upwards * (DROPS_LEFT[second.depth] - DROPS_LEFT[first.depth]) > 0 else (0, first)
