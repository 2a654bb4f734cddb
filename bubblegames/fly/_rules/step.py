"""What each action does (F4 to F10, F17, F22)."""

from typing import assert_never

from attrs import evolve

from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction
from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._actions import Action, Choose, Discard, Draw, EndTurn, Equip, Hit, Pick, Reveal, Use
from bubblegames.fly._cards import BELOW, CardKind
from bubblegames.fly._effects import Moment
from bubblegames.fly._rules.abilities import notice
from bubblegames.fly._rules.check import check
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.effects import draw, hit_pondster, resolve
from bubblegames.fly._rules.turn import EVENT, TURN_END, carry_on, do_next_task, resumed
from bubblegames.fly._state import BUY, CARDS_DRAWN, FRESH, HIT, USE, USED, Afloat, State, Stock


def step(state: State, action: Action | Tick, /) -> Step[State, ev.Event]:
    """Play the action. Raises `IllegalAction` exactly when `check` refuses. No clock runs in this game."""
    if refusal := check(state, action):
        raise IllegalAction(refusal)
    if isinstance(action, Tick):
        return Step(state, ())
    game = Draft(state)
    match action:
        case Reveal():
            notice(game, Moment.TURN_START, game.current)
            carry_on(game, EVENT)
        case EndTurn():
            carry_on(game, TURN_END)
        case Equip():
            _equip(game, action.item, action.slot)
        case Use():
            _use(game, action.slot, action.target)
        case Hit():
            _hit(game, action.amount, action.shop)
        case Draw():
            draw(game, CARDS_DRAWN)
            carry_on(game, USE)
        case Discard():
            game.discard(game.current, action.item, None)
            _dealt_with(game, action.item)
        case Choose():
            _choose(game, action.target)
        case Pick():
            _pick(game, action.option)
        case _:
            assert_never(action)
    return game.finished(state)


def _equip(game: Draft, card: int, slot: int) -> None:
    """F7: what was in the slot is discarded. F8: the newcomer may not be used this turn."""
    frog, face, depth = game.current, game.cards.items[card], game.config.deck.items[card].depth
    if old := game._slots[frog][slot]:
        game.discard(frog, old.card, slot)
    game.put(frog, slot, Afloat(card, depth))
    game._statuses = replaced(game._statuses, slot, FRESH)
    game.events.append(ev.ItemEquipped(frog, face, slot, depth))
    game.comes_or_goes(Moment.ENTER, CardKind.ITEM, face, frog)
    _dealt_with(game, card)


def _dealt_with(game: Draft, card: int) -> None:
    """F7, F10: the turn goes on once no card is waiting."""
    game._pending = tuple([other for other in game._pending if other != card])
    carry_on(game, resumed(game))


def _choose(game: Draft, target: int) -> None:
    """F17: the card that asked is resolved, and the turn goes on from where it stopped."""
    stage = resumed(game)
    game.events.append(ev.FrogChosen(game.current, game._tasks[0].card, target))
    do_next_task(game, target)
    carry_on(game, stage)


def _pick(game: Draft, option: int) -> None:
    """F22: the option takes the place of the choice, and may ask for a frog in its turn."""
    stage, task = resumed(game), game._tasks[0]
    game.events.append(ev.OptionPicked(task.player, task.card, option))
    game._tasks = replaced(game._tasks, 0, evolve(task, effects=task.options[option]))
    carry_on(game, stage)


def _use(game: Draft, slot: int, target: int | None) -> None:
    """F5, F8: the item drops a level and works, also when it drops into the pond."""
    frog = game.current
    item = game._slots[frog][slot]
    assert item is not None
    task, depth = game.cards.item_tasks[item.card][frog], BELOW[item.depth]
    game.enter(USE)
    game._statuses = replaced(game._statuses, slot, USED)
    game.events.append(ev.ItemUsed(frog, task.card, slot, depth, target))
    notice(game, Moment.USE, frog)
    game.move(frog, item.card, slot, depth)
    resolve(game, task, target)
    carry_on(game, USE)


def _hit(game: Draft, amount: int, shop: int | None) -> None:
    """F9: damage comes out of the pool, and on the shop the shop-only damage goes first."""
    game.enter(HIT)
    shop_only = 0 if shop is None else min(amount, game.shop_damage)
    if shop_only:
        game.shop_damage -= shop_only
        game.events.append(ev.DamageSpent(game.current, shop_only, True, game.shop_damage))
    if ordinary := amount - shop_only:
        game.damage -= ordinary
        game.events.append(ev.DamageSpent(game.current, ordinary, False, game.damage))
    if shop is None:
        hit_pondster(game, game.current, amount)
    for place, stock in enumerate(game._shop):
        if stock and stock.card == shop:
            _hit_shop(game, place, Stock(stock.card, stock.damage + amount), amount)
    carry_on(game, HIT)


def _hit_shop(game: Draft, place: int, stock: Stock, amount: int) -> None:
    """F10: the hit that reaches an item's cost pops it, and its place is refilled while the deck lasts."""
    face = game.cards.items[stock.card]
    game.events.append(ev.ShopHit(game.current, face, place, amount, stock.damage))
    if stock.damage < game.cards.costs[stock.card]:
        game._shop = replaced(game._shop, place, stock)
        return
    game._pending = (stock.card,)
    game._bought += game._pending
    game.events.append(ev.ItemPopped(game.current, face, place))
    refill = None
    if game._shop_deck:
        card, game._shop_deck = game._shop_deck[0], game._shop_deck[1:]
        refill = Stock(card, 0)
        game.events.append(ev.ShopRefilled(game.cards.items[card], place, game.cards.costs[card]))
    game._shop = replaced(game._shop, place, refill)
    game.enter(BUY)
    notice(game, Moment.BUY, game.current)
