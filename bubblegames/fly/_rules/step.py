"""The turn, from top to bottom (F4 to F14)."""

from typing import Final

from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction
from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._actions import Action, Discard, Draw, EndTurn, Equip, Hit, Reveal, Use
from bubblegames.fly._cards import BELOW
from bubblegames.fly._config import MAX_PLAYERS
from bubblegames.fly._rules.check import check
from bubblegames.fly._rules.draft import Table, afloat, shared, stocked
from bubblegames.fly._rules.effects import resolve
from bubblegames.fly._rules.outcome import ending
from bubblegames.fly._state import (
    ALL_READY,
    BUY,
    CARDS_DRAWN,
    DRAW,
    EQUIP,
    FRESH,
    HIT,
    OVER,
    REVEAL,
    USE,
    USED,
    State,
    Stock,
)

_TURN_BEGAN: Final = [ev.TurnBegan(frog) for frog in range(MAX_PLAYERS)]
# A named tuple's own constructor is a Python function, and twice as slow.
_new_tuple = tuple.__new__
_attack_discarded = fast(ev.AttackDiscarded)
_attack_dropped = fast(ev.AttackDropped)
_attack_placed = fast(ev.AttackPlaced)
_damage_spent = shared(ev.DamageSpent)
_event_revealed = fast(ev.EventRevealed)
_item_drawn = fast(ev.ItemDrawn)
_item_equipped = fast(ev.ItemEquipped)
_item_used = fast(ev.ItemUsed)
_pondster_acted = fast(ev.PondsterActed)
_pondster_hit = shared(ev.PondsterHit)
_revived = shared(ev.Revived)
_shop_hit = fast(ev.ShopHit)
_turn_ended = shared(ev.TurnEnded)


def step(state: State, action: Action | Tick, /) -> Step[State, ev.Event]:
    """Play the action. Raises `IllegalAction` exactly when `check` refuses. No clock runs in this game."""
    if refusal := check(state, action):
        raise IllegalAction(refusal)
    table = Table(state)
    if type(action) is Reveal:
        _reveal(table)
    elif type(action) is EndTurn:
        _end_turn(table)
    elif type(action) is Equip:
        _equip(table, action.item, action.slot)
    elif type(action) is Use:
        _use(table, action.slot, action.target)
    elif type(action) is Hit:
        _hit(table, action.amount, action.shop)
    elif type(action) is Draw:
        _draw(table)
    elif type(action) is Discard:
        _discard(table, action.item)
    return _new_tuple(Step, (table.frozen(), tuple(table.events)))


def _reveal(table: Table) -> None:
    """F4: the event, the attack and the Pondster's own effects, for as long as the turn survives them."""
    _turn_up_event(table)
    if _turn_stops(table):
        return
    _drop_attack(table)
    if _turn_stops(table):
        return
    pondster = table.cards.pondsters[table.pondsters_defeated]
    if pondster.effects:
        table.events.append(_pondster_acted(pondster))
        resolve(table, pondster)
        if _turn_stops(table):
            return
    table.enter(DRAW)


def _turn_stops(table: Table) -> bool:
    """After a card is resolved in full: end the game (F14), or a splashed frog's turn (F12), if it must."""
    if not table.timer:
        _end_game(table)
    elif not table.hit_points[table.current]:
        _end_turn(table)
    else:
        return False
    return True


def _turn_up_event(table: Table) -> None:
    if not table.event_deck:
        table.event_deck, table.event_discards = (
            table.reshuffled(ev.DeckName.EVENTS, table.event_discards),
            (),
        )
    card, table.event_deck = table.event_deck[0], table.event_deck[1:]
    table.event_discards += (card,)
    face = table.cards.events[card]
    table.events.append(_event_revealed(table.current, face))
    resolve(table, face)


def _drop_attack(table: Table) -> None:
    """F5, F6: the attack works as it drops, and one that is used up is replaced at once."""
    card, depth = table.attack.card, BELOW[table.attack.depth]
    face = table.cards.attacks[card]
    table.events.append(_attack_dropped(face, depth))
    resolve(table, face)
    if depth is None:
        table.attack_discards += (card,)
        table.events.append(_attack_discarded(face))
        _place_attack(table)
    else:
        table.attack = afloat(card, depth)


def _place_attack(table: Table) -> None:
    if not table.attack_deck:
        table.attack_deck = table.reshuffled(ev.DeckName.ATTACKS, table.attack_discards)
        table.attack_discards = ()
    card, table.attack_deck = table.attack_deck[0], table.attack_deck[1:]
    depth = table.config.deck.attacks[card].depth
    table.attack = afloat(card, depth)
    table.events.append(_attack_placed(table.cards.attacks[card], depth))


def _draw(table: Table) -> None:
    """F7: two cards from the team deck. F13: fewer, if it and its discard pile run out."""
    for _ in range(CARDS_DRAWN):
        if not table.team_deck and table.team_discards:
            table.team_deck, table.team_discards = table.reshuffled(ev.DeckName.TEAM, table.team_discards), ()
        if table.team_deck:
            card, table.team_deck = table.team_deck[0], table.team_deck[1:]
            table.pending += (card,)
            table.events.append(_item_drawn(table.current, table.cards.items[card]))
    table.enter(EQUIP if table.pending else USE)


def _equip(table: Table, card: int, slot: int) -> None:
    """F7: what was in the slot is discarded. F8: the newcomer may not be used this turn."""
    frog, depth = table.current, table.config.deck.items[card].depth
    if old := table.slots[frog][slot]:
        table.discard(frog, old.card, slot)
    table.put(frog, slot, afloat(card, depth))
    table.mark(slot, FRESH)
    table.events.append(_item_equipped(frog, table.cards.items[card], slot, depth))
    _dealt_with(table, card)


def _discard(table: Table, card: int) -> None:
    table.discard(table.current, card, None)
    _dealt_with(table, card)


def _dealt_with(table: Table, card: int) -> None:
    """F7, F10: the turn goes on once no card is waiting."""
    table.pending = table.pending[1:] if table.pending[0] == card else table.pending[:1]
    if not table.pending:
        table.enter(USE if table.phase is EQUIP else HIT)


def _use(table: Table, slot: int, target: int | None) -> None:
    """F5, F8: the item drops a level and works, also when it drops into the pond."""
    frog = table.current
    item = table.slots[frog][slot]
    assert item is not None
    face, depth = table.cards.items[item.card], BELOW[item.depth]
    table.enter(USE)
    table.mark(slot, USED)
    table.events.append(_item_used(frog, face, slot, depth, target))
    table.move(frog, item.card, slot, depth)
    resolve(table, face, item.card, target)
    _turn_stops(table)


def _hit(table: Table, amount: int, shop: int | None) -> None:
    """F9: damage comes out of the pool, and on the shop the shop-only damage goes first."""
    table.enter(HIT)
    shop_only = 0 if shop is None else min(amount, table.shop_damage)
    if shop_only:
        table.shop_damage -= shop_only
        table.events.append(_damage_spent(table.current, shop_only, True, table.shop_damage))
    if ordinary := amount - shop_only:
        table.damage -= ordinary
        table.events.append(_damage_spent(table.current, ordinary, False, table.damage))
    if shop is None:
        _hit_pondster(table, amount)
        return
    for place, stock in enumerate(table.shop):
        if stock and stock.card == shop:
            _hit_shop(table, place, stocked(shop, stock.damage + amount), amount)


def _hit_pondster(table: Table, amount: int) -> None:
    """F11: a defeated Pondster is replaced at once by the next. F14: after the last, the frogs have won."""
    pondsters, faces = table.config.deck.pondsters, table.cards.pondsters
    table.pondster_damage += amount
    table.events.append(_pondster_hit(table.current, amount, table.pondster_damage))
    if table.pondster_damage == pondsters[table.pondsters_defeated].hit_points:
        table.pondster_damage = 0
        table.pondsters_defeated = defeated = table.pondsters_defeated + 1
        table.events.append(ev.PondsterDefeated(table.current, faces[defeated - 1], defeated))
        if defeated == len(pondsters):
            _end_game(table)
        else:
            table.events.append(ev.PondsterArrived(faces[defeated], pondsters[defeated].hit_points))


def _hit_shop(table: Table, place: int, stock: Stock, amount: int) -> None:
    """F10: the hit that reaches an item's cost pops it, and its place is refilled while the deck lasts."""
    face = table.cards.items[stock.card]
    table.events.append(_shop_hit(table.current, face, place, amount, stock.damage))
    if stock.damage < table.cards.costs[stock.card]:
        table.shop = replaced(table.shop, place, stock)
        return
    table.pending = (stock.card,)
    table.bought += table.pending
    table.events.append(ev.ItemPopped(table.current, face, place))
    refill = None
    if table.shop_deck:
        card, table.shop_deck = table.shop_deck[0], table.shop_deck[1:]
        refill = stocked(card, 0)
        table.events.append(ev.ShopRefilled(table.cards.items[card], place, table.cards.costs[card]))
    table.shop = replaced(table.shop, place, refill)
    table.enter(BUY)


def _end_turn(table: Table) -> None:
    """F9: unspent damage is lost. F3: play goes round. F12: a splashed frog comes back at its turn."""
    table.events.append(_turn_ended(table.current, table.damage + table.shop_damage))
    table.damage = table.shop_damage = table.bonus = 0
    table.statuses = ALL_READY
    table.current = frog = (table.current + 1) % table.config.players
    table.phase = REVEAL
    table.events.append(_TURN_BEGAN[frog])
    if not table.hit_points[frog]:
        table.hit_points = replaced(table.hit_points, frog, table.config.hit_points)
        table.events.append(_revived(frog, table.config.hit_points))


def _end_game(table: Table) -> None:
    table.phase = OVER
    table.events.append(ev.GameEnded(ending(table)))
