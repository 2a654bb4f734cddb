"""Resolving a card's effects (F2), and the splashes and defeats that they cause (F11, F12)."""

from collections.abc import Iterable
from typing import Final, TypeAlias, assert_never

from attrs import evolve

from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.fly import _effects as fx
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import ABOVE, BELOW, DROPS_LEFT, CardKind, Task
from bubblegames.fly._effects import Moment, Who
from bubblegames.fly._rules.abilities import adjusted, drop, notice
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.reach import deeds_of, other_items, pondster_left, reached, size
from bubblegames.fly._state import MAX_POOL, OVER, Afloat

_Rare: TypeAlias = fx.Strike | fx.Grow | fx.DrawCards | fx.Drop | fx.More | fx.Less
_SPLASH_COST: Final = 1
_ITEM: Final = CardKind.ITEM
_bonus_changed = fast(ev.BonusChanged)
_damage_gained = fast(ev.DamageGained)
_frog_healed = fast(ev.FrogHealed)
_frog_hurt = fast(ev.FrogHurt)
_item_drawn = fast(ev.ItemDrawn)
_item_lifted = fast(ev.ItemLifted)
_item_sank = fast(ev.ItemSank)
_pondster_hit = fast(ev.PondsterHit)
_pondster_recovered = fast(ev.PondsterRecovered)
_splashed = fast(ev.Splashed)
_timer_shrank = fast(ev.TimerShrank)


def resolve(game: Draft, task: Task, effects: Iterable[fx.Effect], target: int | None) -> None:
    """F2: every effect in order, even after a splash or with the timer at 0 (F12, F14), until a win."""
    for effect in effects:
        if game.phase is OVER:
            return
        if not isinstance(effect, fx.Repeatable):
            if type(effect) is fx.If:  # An ability waits for its moment.
                resolve(game, task, deeds_of(game, task, effect), target)
        elif effect.times > 1:
            resolve(game, task, [evolve(effect, times=1)] * effect.times, target)
        elif not isinstance(effect, fx.Measured):
            for frog in reached(game, task, effect.who, target):
                _do_to(game, task, effect, frog)
        elif not (amount := effect.amount if effect.per is None else size(game, task, effect)):
            continue
        elif type(effect) is fx.Hurt:
            for frog in reached(game, task, effect.who, target):
                _hurt(game, frog, amount)
        elif type(effect) is fx.Damage:
            _damage(game, task, amount)
        elif type(effect) is fx.Shrink:
            _shrink(game, amount)
        elif type(effect) is fx.Boost or type(effect) is fx.Weaken:
            _change_bonus(game, amount if type(effect) is fx.Boost else -amount)
        elif type(effect) is fx.Gain or type(effect) is fx.Heal:
            for frog in reached(game, task, effect.who if type(effect) is fx.Gain else Who.CHOSEN, target):
                _heal(game, frog, amount)
        elif type(effect) is fx.Recover:
            _recover(game, amount)
        elif type(effect) is fx.ShopDamage:
            _shop_damage(game, amount)
        else:
            _do_rare(game, task, effect, amount)


def _do_rare(game: Draft, task: Task, deed: _Rare, amount: int) -> None:
    """The deeds of no built-in card, for which a `match` is quick enough."""
    match deed:
        case fx.Strike():
            hit_pondster(game, task.player, amount)
        case fx.Grow():
            _grow(game, amount)
        case fx.DrawCards():
            draw(game, amount)
        case fx.Drop():
            drop(game, task, amount)
        case fx.More() | fx.Less():  # Only a `Would` has an amount for them to change.
            pass
        case _:
            assert_never(deed)


def _do_to(game: Draft, task: Task, deed: fx.Sink | fx.Lift | fx.DiscardItem | fx.Splash, frog: int) -> None:
    held = other_items(game, task, frog)
    match deed:
        case fx.Sink():
            for slot, item in sorted(held, key=_height, reverse=True)[:1]:
                game.events.append(_item_sank(frog, game.cards.items[item.card], slot, BELOW[item.depth]))
                game.move(frog, item.card, slot, BELOW[item.depth])
        case fx.Lift():
            for slot, item in sorted(held, key=_height)[:1]:
                if depth := ABOVE[item.depth]:
                    game.events.append(_item_lifted(frog, game.cards.items[item.card], slot, depth))
                    game.move(frog, item.card, slot, depth)
        case fx.DiscardItem():
            for slot, item in sorted(held, key=_height, reverse=True)[:1]:
                game.discard(frog, item.card, slot)
        case fx.Splash():
            _hurt(game, frog, game.hit_points[frog], avoidable=False)
        case _:
            assert_never(deed)


def _height(held: tuple[int, Afloat]) -> int:
    return DROPS_LEFT[held[1].depth]


def _damage(game: Draft, task: Task, amount: int) -> None:
    """F9: damage joins this turn's pool. The bonus, and abilities, are for that of items."""
    if task.kind is _ITEM:
        amount += game.bonus
        if game.cards.has_abilities:
            amount = adjusted(game, Moment.DEAL_DAMAGE, task.player, max(amount, 0))
    if game.damage + amount > MAX_POOL:
        amount = MAX_POOL - game.damage
    if amount > 0:
        game.damage += amount
        game.events.append(_damage_gained(game.current, amount, False, game.damage))
        if game.cards.has_abilities and task.kind is _ITEM:
            notice(game, Moment.DEAL_DAMAGE, task.player, amount)


def _shop_damage(game: Draft, amount: int) -> None:
    amount = min(amount, MAX_POOL - game.shop_damage)
    game.shop_damage += amount
    game.events.append(_damage_gained(game.current, amount, True, game.shop_damage))


def _change_bonus(game: Draft, amount: int) -> None:
    if abs(game.bonus + amount) <= MAX_POOL:
        game.bonus += amount
        game.events.append(_bonus_changed(amount, game.bonus))


def _hurt(game: Draft, frog: int, amount: int, avoidable: bool = True) -> None:
    """F12: a frog that reaches 0 splashes, and is then beyond hurt."""
    before = game.hit_points[frog]
    if game.cards.has_abilities and before and avoidable:
        amount = adjusted(game, Moment.LOSE_HP, frog, amount)
    if lost := amount if amount < before else before:
        game.hit_points = replaced(game.hit_points, frog, before - lost)
        game.events.append(_frog_hurt(frog, lost, before - lost))
        if game.cards.has_abilities:
            notice(game, Moment.LOSE_HP, frog, lost)
        if lost == before:
            _splash(game, frog)


def _splash(game: Draft, frog: int) -> None:
    """F12: the frog discards its items and shrinks the timer."""
    game.events.append(_splashed(frog))
    if game.cards.has_abilities:
        notice(game, Moment.SPLASH, frog)
    for slot, item in enumerate(game._slots[frog]):
        if item:
            game.discard(frog, item.card, slot)
    _shrink(game, _SPLASH_COST)


def _heal(game: Draft, frog: int, amount: int) -> None:
    """F12: never above the starting hit points, and not for a splashed frog."""
    before, full = game.hit_points[frog], game.config._full_hit_points(frog)
    if not 0 < before < full:
        return
    if game.cards.has_abilities:
        amount = adjusted(game, Moment.GAIN_HP, frog, amount)
    if gained := min(amount, full - before):
        game.hit_points = replaced(game.hit_points, frog, before + gained)
        game.events.append(_frog_healed(frog, gained, before + gained))
        if game.cards.has_abilities:
            notice(game, Moment.GAIN_HP, frog, gained)


def _shrink(game: Draft, amount: int) -> None:
    """F14: the timer never goes below 0."""
    if game.cards.has_abilities and game.timer:
        amount = adjusted(game, Moment.SHRINK, None, amount)
    if lost := amount if amount < game.timer else game.timer:
        game.timer -= lost
        game.events.append(_timer_shrank(lost, game.timer))
        if game.cards.has_abilities:
            notice(game, Moment.SHRINK, None, lost)


def _grow(game: Draft, amount: int) -> None:
    """F18: never above its start, and over a whole game by no more than its start."""
    if gained := min(amount, game.config.timer - game.timer, game.config.timer - game._timer_gained):
        game.timer += gained
        game._timer_gained += gained
        game.events.append(ev.TimerGrew(gained, game.timer))


def _recover(game: Draft, amount: int) -> None:
    if game.cards.has_abilities and game.pondster_damage:
        amount = adjusted(game, Moment.RECOVER, None, amount)
    if shed := min(amount, game.pondster_damage):
        game.pondster_damage -= shed
        game.events.append(_pondster_recovered(shed, game.pondster_damage))
        if game.cards.has_abilities:
            notice(game, Moment.RECOVER, None, shed)


def hit_pondster(game: Draft, frog: int, amount: int) -> None:
    """F9: it takes no more than it has left. F14: once the timer is at 0, it is too late."""
    if game.cards.has_abilities:
        amount = adjusted(game, Moment.HIT, frog, amount)
    left = pondster_left(game)
    if game.timer and (taken := amount if amount < left else left):
        game.pondster_damage += taken
        game.events.append(_pondster_hit(frog, taken, game.pondster_damage))
        if game.cards.has_abilities:
            notice(game, Moment.HIT, frog, taken)
        if taken == left:
            _defeat(game, frog)


def _defeat(game: Draft, frog: int) -> None:
    """F11: a defeated Pondster is replaced at once by the next. F14: after the last, the frogs have won."""
    faces, defeated = game.cards.pondsters, game.pondsters_defeated + 1
    game.events.append(ev.PondsterDefeated(frog, faces[defeated - 1], defeated))
    if game.cards.has_abilities:
        notice(game, Moment.DEFEAT)
        game.comes_or_goes(Moment.LEAVE, CardKind.PONDSTER, faces[defeated - 1], frog)
    game.pondsters_defeated, game.pondster_damage = defeated, 0
    if defeated < len(faces):
        game.events.append(ev.PondsterArrived(faces[defeated], pondster_left(game)))
        game.comes_or_goes(Moment.ENTER, CardKind.PONDSTER, faces[defeated], frog)
    else:
        game.phase = OVER


def draw(game: Draft, count: int) -> None:
    """F7: cards from the team deck. F13: fewer, if it and its discard pile run out."""
    if game.cards.has_abilities:
        count = adjusted(game, Moment.DRAW, game.current, count)
    before = len(game._pending)
    for _ in range(count):
        if not game._team_deck:
            if not game._team_discards:
                break
            game._team_deck = game.reshuffled(ev.DeckName.TEAM, game._team_discards)
            game._team_discards = ()
        card, game._team_deck = game._team_deck[0], game._team_deck[1:]
        game._pending += (card,)
        game.events.append(_item_drawn(game.current, game.cards.items[card]))
    if game.cards.has_abilities and (drawn := len(game._pending) - before):
        notice(game, Moment.DRAW, game.current, drawn)
