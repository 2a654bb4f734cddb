"""Resolving a card's effects (F2), and the splashes and defeats that they cause (F11, F12)."""

from typing import Final, assert_never

from attrs import evolve

from bubblegames._core.values import replaced
from bubblegames.fly import _effects as fx
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import ABOVE, BELOW, CardKind, Task
from bubblegames.fly._effects import Moment, Who
from bubblegames.fly._rules.abilities import adjusted, drop, notice
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.reach import counters, other_item, pondster_left, reached, size
from bubblegames.fly._rules.unfold import unfolded
from bubblegames.fly._state import MAX_POOL, OVER

_SPLASH_COST: Final = 1


def resolve(game: Draft, task: Task, target: int | None) -> None:
    """F2: every effect in order, even after a splash or with the timer at 0 (F12, F14), until a win."""
    if game.config.deck._index.is_plain:
        for deed in task.effects:
            _do(game, task, deed, target)  # type: ignore[arg-type]  # A plain deck has only deeds.
    else:
        work_out(game, task, target)


def work_out(game: Draft, task: Task, target: int | None) -> None:
    """`resolve` for effects that may be anything. F15: a count is read afresh for each repeat."""
    game._cause = task.kind
    for within, deed in unfolded(game, task, task.effects, target):
        for _ in range(deed.times):
            if game.phase is OVER:
                break
            if not isinstance(deed, fx.Measured) or deed.per is None:
                _do(game, within, deed, target)
            elif amount := size(game, within, deed):
                _do(game, within, evolve(deed, amount=amount, per=None), target)
    game._cause = None


def _do(game: Draft, task: Task, deed: fx.Deed, target: int | None) -> None:
    match deed:
        case fx.Hurt():
            for frog in reached(game, task, deed.who, target):
                _hurt(game, frog, deed.amount)
        case fx.Damage():
            _damage(game, task, deed.amount)
        case fx.Shrink():
            _shrink(game, deed.amount)
        case fx.Boost() | fx.Weaken():
            _change_bonus(game, deed.amount if type(deed) is fx.Boost else -deed.amount)
        case fx.Sink() | fx.Lift() | fx.DiscardItem():
            for frog in reached(game, task, deed.who, target):
                _move_item(game, task, deed, frog)
        case fx.Gain() | fx.Heal():
            for frog in reached(game, task, getattr(deed, "who", Who.CHOSEN), target):
                _heal(game, frog, deed.amount)
        case fx.Recover():
            _recover(game, deed.amount)
        case fx.ShopDamage():
            _shop_damage(game, deed.amount)
        case fx.Strike():
            hit_pondster(game, task.player, deed.amount)
        case fx.Splash():
            for frog in reached(game, task, deed.who, target):
                _hurt(game, frog, game.hit_points[frog], avoidable=False)
        case fx.Revive():
            for frog in reached(game, task, deed.who, target):
                revive(game, frog, deed.amount)
        case fx.Grow():
            _grow(game, deed.amount)
        case fx.DrawCards():
            draw(game, deed.amount)
        case fx.Retrieve():
            _retrieve(game, task, deed.amount)
        case fx.AddCounter() | fx.RemoveCounter():
            game.tally(*counters(game, task), deed.amount * (1 if type(deed) is fx.AddCounter else -1))
        case fx.Drop():
            drop(game, task, deed.amount)
        case fx.More() | fx.Less():  # Only a `Would` has an amount for them to change.
            pass
        case _:
            assert_never(deed)


def _move_item(game: Draft, task: Task, deed: fx.Sink | fx.Lift | fx.DiscardItem, frog: int) -> None:
    if not (picked := other_item(game, task, frog, lowest=type(deed) is fx.Lift)):
        return
    slot, item = picked
    if type(deed) is fx.DiscardItem:
        game.discard(frog, item.card, slot)
    elif type(deed) is fx.Sink:
        game.sink(frog, item.card, slot, BELOW[item.depth])
    elif depth := ABOVE[item.depth]:
        game.events.append(ev.ItemLifted(frog, game.cards.items[item.card], slot, depth))
        game.move(frog, item.card, slot, depth)


def _damage(game: Draft, task: Task, amount: int) -> None:
    """F9: damage joins this turn's pool. The bonus, and abilities, are for that of items."""
    if of_item := task.kind is CardKind.ITEM:
        amount = adjusted(game, Moment.DEAL_DAMAGE, task.player, max(amount + game.bonus, 0))
    if amount := min(amount, MAX_POOL - game.damage):
        game.damage += amount
        game.events.append(ev.DamageGained(game.current, amount, False, game.damage))
        if of_item:
            notice(game, Moment.DEAL_DAMAGE, task.player, amount)


def _shop_damage(game: Draft, amount: int) -> None:
    amount = min(amount, MAX_POOL - game.shop_damage)
    game.shop_damage += amount
    game.events.append(ev.DamageGained(game.current, amount, True, game.shop_damage))


def _change_bonus(game: Draft, amount: int) -> None:
    if abs(game.bonus + amount) <= MAX_POOL:
        game.bonus += amount
        game.events.append(ev.BonusChanged(amount, game.bonus))


def _hurt(game: Draft, frog: int, amount: int, avoidable: bool = True) -> None:
    """F12: a frog that reaches 0 splashes, and is then beyond hurt."""
    before = game.hit_points[frog]
    if before and avoidable:
        amount = adjusted(game, Moment.LOSE_HP, frog, amount)
    if amount >= before:
        amount = adjusted(game, Moment.SPLASH, frog, before)
    if lost := min(amount, before):
        game.hit_points = replaced(game.hit_points, frog, before - lost)
        game.events.append(ev.FrogHurt(frog, lost, before - lost))
        notice(game, Moment.LOSE_HP, frog, lost)
        if lost == before:
            _splash(game, frog)


def _splash(game: Draft, frog: int) -> None:
    """F12: the frog discards its items and shrinks the timer."""
    game.events.append(ev.Splashed(frog))
    notice(game, Moment.SPLASH, frog)
    for slot, item in enumerate(game._slots[frog]):
        if item:
            game.discard(frog, item.card, slot)
    _shrink(game, _SPLASH_COST)


def revive(game: Draft, frog: int, hit_points: int) -> None:
    """F12: only a splashed frog, and to no more than its starting hit points."""
    if not game.hit_points[frog]:
        game.hit_points = replaced(game.hit_points, frog, min(hit_points, game.config._full_hit_points(frog)))
        game.events.append(ev.Revived(frog, game.hit_points[frog]))


def _heal(game: Draft, frog: int, amount: int) -> None:
    """F12: never above the starting hit points, and not for a splashed frog."""
    before, full = game.hit_points[frog], game.config._full_hit_points(frog)
    if not 0 < before < full:
        return
    amount = adjusted(game, Moment.GAIN_HP, frog, amount)
    if gained := min(amount, full - before):
        game.hit_points = replaced(game.hit_points, frog, before + gained)
        game.events.append(ev.FrogHealed(frog, gained, before + gained))
        notice(game, Moment.GAIN_HP, frog, gained)


def _shrink(game: Draft, amount: int) -> None:
    """F14: the timer never goes below 0."""
    if game.timer:
        amount = adjusted(game, Moment.SHRINK, None, amount)
    if lost := min(amount, game.timer):
        game.timer -= lost
        game.events.append(ev.TimerShrank(lost, game.timer))
        notice(game, Moment.SHRINK, None, lost)


def _grow(game: Draft, amount: int) -> None:
    """F18: never above its start, and over a whole game by no more than its start."""
    if gained := min(amount, game.config.timer - game.timer, game.config.timer - game._timer_gained):
        game.timer += gained
        game._timer_gained += gained
        game.events.append(ev.TimerGrew(gained, game.timer))


def _recover(game: Draft, amount: int) -> None:
    if game.pondster_damage:
        amount = adjusted(game, Moment.RECOVER, None, amount)
    if shed := min(amount, game.pondster_damage):
        game.pondster_damage -= shed
        game.events.append(ev.PondsterRecovered(shed, game.pondster_damage))
        notice(game, Moment.RECOVER, None, shed)


def hit_pondster(game: Draft, frog: int, amount: int) -> None:
    """F9: it takes no more than it has left. F14: once the timer is at 0, it is too late."""
    amount = adjusted(game, Moment.HIT, frog, amount)
    left = pondster_left(game)
    if game.timer and (taken := min(amount, left)):
        game.pondster_damage += taken
        game.events.append(ev.PondsterHit(frog, taken, game.pondster_damage))
        notice(game, Moment.HIT, frog, taken)
        if taken == left:
            _defeat(game, frog)


def _defeat(game: Draft, frog: int) -> None:
    """F11: a defeated Pondster is replaced at once by the next. F14: after the last, the frogs have won."""
    faces, defeated = game.cards.pondsters, game.pondsters_defeated + 1
    game.events.append(ev.PondsterDefeated(frog, faces[defeated - 1], defeated))
    notice(game, Moment.DEFEAT)
    game.comes_or_goes(Moment.LEAVE, CardKind.PONDSTER, faces[defeated - 1], frog)
    game.pondsters_defeated, game.pondster_damage = defeated, 0
    if defeated < len(faces):
        game.events.append(ev.PondsterArrived(faces[defeated], pondster_left(game)))
        game.comes_or_goes(Moment.ENTER, CardKind.PONDSTER, faces[defeated], frog)
    else:
        game.phase = OVER


def _retrieve(game: Draft, task: Task, count: int) -> None:
    own = task.card.id if task.kind is CardKind.ITEM else None
    taken = [card for card in reversed(game._team_discards) if card != own][:count]
    game._team_discards = tuple(card for card in game._team_discards if card not in taken)
    game._pending += tuple(taken)
    game.events += [ev.ItemRetrieved(game.current, game.cards.items[card]) for card in taken]


def draw(game: Draft, count: int) -> None:
    """F7: cards from the team deck. F13: fewer, if it and its discard pile run out."""
    count = adjusted(game, Moment.DRAW, game.current, count)
    count = min(count, len(game._team_deck) + len(game._team_discards))
    for _ in range(count):
        if not game._team_deck:
            game._team_deck, game._team_discards = game.reshuffled(ev.DeckName.TEAM, game._team_discards), ()
        card, game._team_deck = game._team_deck[0], game._team_deck[1:]
        game._pending += (card,)
        game.events.append(ev.ItemDrawn(game.current, game.cards.items[card]))
    if count:
        notice(game, Moment.DRAW, game.current, count)
