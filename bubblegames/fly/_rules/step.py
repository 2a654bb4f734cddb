"""The turn, from top to bottom (F4 to F14)."""

from typing import Final, assert_never

from bubblegames._core.contract import Step, Tick
from bubblegames._core.drafts import make_step
from bubblegames._core.errors import IllegalAction
from bubblegames._core.fast import fast
from bubblegames._core.refusals import blaming_types
from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._actions import Action, Discard, Draw, EndTurn, Equip, Hit, Reveal, Use
from bubblegames.fly._cards import BELOW
from bubblegames.fly._config import MAX_PLAYERS
from bubblegames.fly._rules.check import objection
from bubblegames.fly._rules.draft import Draft, afloat, stocked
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
_attack_discarded = fast(ev.AttackDiscarded)
_attack_dropped = fast(ev.AttackDropped)
_attack_placed = fast(ev.AttackPlaced)
_damage_spent = fast(ev.DamageSpent)
_event_revealed = fast(ev.EventRevealed)
_item_drawn = fast(ev.ItemDrawn)
_item_equipped = fast(ev.ItemEquipped)
_item_used = fast(ev.ItemUsed)
_pondster_acted = fast(ev.PondsterActed)
_pondster_hit = fast(ev.PondsterHit)
_shop_hit = fast(ev.ShopHit)
_turn_ended = fast(ev.TurnEnded)


def step(state: State, action: Action | Tick, /) -> Step[State, ev.Event]:
    """Play the action. Raises `IllegalAction` exactly when `check` refuses. No clock runs in this game."""
    if refusal := objection(state, action):
        raise IllegalAction(blaming_types(refusal, action))
    game = Draft(state)
    game.cards = state.config.deck._index
    if type(action) is Reveal:
        _reveal(game)
    elif type(action) is EndTurn:
        _end_turn(game)
    elif type(action) is Equip:
        _equip(game, action.item, action.slot)
    elif type(action) is Use:
        _use(game, action.slot, action.target)
    elif type(action) is Hit:
        _hit(game, action.amount, action.shop)
    elif type(action) is Draw:
        _draw(game)
    elif type(action) is Discard:
        _discard(game, action.item)
    elif not isinstance(action, Tick):
        assert_never(action)
    return make_step((game.sealed(), tuple(game.events)))


def _reveal(game: Draft) -> None:
    """F4: the event, the attack and the Pondster's own effects, for as long as the turn survives them."""
    _turn_up_event(game)
    if turn_stops(game):
        return
    _drop_attack(game)
    if turn_stops(game):
        return
    pondster = game.cards.pondsters[game.pondsters_defeated]
    if pondster.effects:
        game.events.append(_pondster_acted(pondster))
        resolve(game, pondster)
        if turn_stops(game):
            return
    game.enter(DRAW)


def turn_stops(game: Draft) -> bool:
    """After a card is resolved in full: end the game (F14), or a splashed frog's turn (F12), if it must."""
    if not game.timer:
        _end_game(game)
    elif not game.hit_points[game.current]:
        _end_turn(game)
    else:
        return False
    return True


def _turn_up_event(game: Draft) -> None:
    if not game._event_deck:
        game._event_deck = game.reshuffled(ev.DeckName.EVENTS, game._event_discards)
        game._event_discards = ()
    card, game._event_deck = game._event_deck[0], game._event_deck[1:]
    game._event_discards += (card,)
    face = game.cards.events[card]
    game.events.append(_event_revealed(game.current, face))
    resolve(game, face)


def _drop_attack(game: Draft) -> None:
    """F5, F6: the attack works as it drops, and one that is used up is replaced at once."""
    card, depth = game._attack.card, BELOW[game._attack.depth]
    face = game.cards.attacks[card]
    game.events.append(_attack_dropped(face, depth))
    resolve(game, face)
    if depth is None:
        game._attack_discards += (card,)
        game.events.append(_attack_discarded(face))
        _place_attack(game)
    else:
        game._attack = afloat(card, depth)


def _place_attack(game: Draft) -> None:
    if not game._attack_deck:
        game._attack_deck = game.reshuffled(ev.DeckName.ATTACKS, game._attack_discards)
        game._attack_discards = ()
    card, game._attack_deck = game._attack_deck[0], game._attack_deck[1:]
    depth = game.config.deck.attacks[card].depth
    game._attack = afloat(card, depth)
    game.events.append(_attack_placed(game.cards.attacks[card], depth))


def _draw(game: Draft) -> None:
    """F7: two cards from the team deck. F13: fewer, if it and its discard pile run out."""
    for _ in range(CARDS_DRAWN):
        if not game._team_deck and game._team_discards:
            game._team_deck = game.reshuffled(ev.DeckName.TEAM, game._team_discards)
            game._team_discards = ()
        if game._team_deck:
            card, game._team_deck = game._team_deck[0], game._team_deck[1:]
            game._pending += (card,)
            game.events.append(_item_drawn(game.current, game.cards.items[card]))
    game.enter(EQUIP if game._pending else USE)


def _equip(game: Draft, card: int, slot: int) -> None:
    """F7: what was in the slot is discarded. F8: the newcomer may not be used this turn."""
    frog, depth = game.current, game.config.deck.items[card].depth
    if old := game._slots[frog][slot]:
        game.discard(frog, old.card, slot)
    game.put(frog, slot, afloat(card, depth))
    game._statuses = replaced(game._statuses, slot, FRESH)
    game.events.append(_item_equipped(frog, game.cards.items[card], slot, depth))
    _dealt_with(game, card)


def _discard(game: Draft, card: int) -> None:
    game.discard(game.current, card, None)
    _dealt_with(game, card)


def _dealt_with(game: Draft, card: int) -> None:
    """F7, F10: the turn goes on once no card is waiting."""
    game._pending = game._pending[1:] if game._pending[0] == card else game._pending[:1]
    if not game._pending:
        game.enter(USE if game.phase is EQUIP else HIT)


def _use(game: Draft, slot: int, target: int | None) -> None:
    """F5, F8: the item drops a level and works, also when it drops into the pond."""
    frog = game.current
    item = game._slots[frog][slot]
    assert item is not None
    face, depth = game.cards.items[item.card], BELOW[item.depth]
    game.enter(USE)
    game._statuses = replaced(game._statuses, slot, USED)
    game.events.append(_item_used(frog, face, slot, depth, target))
    game.move(frog, item.card, slot, depth)
    resolve(game, face, item.card, target)
    turn_stops(game)


def _hit(game: Draft, amount: int, shop: int | None) -> None:
    """F9: damage comes out of the pool, and on the shop the shop-only damage goes first."""
    game.enter(HIT)
    shop_only = 0 if shop is None else min(amount, game.shop_damage)
    if shop_only:
        game.shop_damage -= shop_only
        game.events.append(_damage_spent(game.current, shop_only, True, game.shop_damage))
    if ordinary := amount - shop_only:
        game.damage -= ordinary
        game.events.append(_damage_spent(game.current, ordinary, False, game.damage))
    if shop is None:
        _hit_pondster(game, amount)
        return
    for place, stock in enumerate(game._shop):
        if stock and stock.card == shop:
            _hit_shop(game, place, stocked(shop, stock.damage + amount), amount)


def _hit_pondster(game: Draft, amount: int) -> None:
    """F11: a defeated Pondster is replaced at once by the next. F14: after the last, the frogs have won."""
    pondsters, faces = game.config.deck.pondsters, game.cards.pondsters
    game.pondster_damage += amount
    game.events.append(_pondster_hit(game.current, amount, game.pondster_damage))
    if game.pondster_damage == pondsters[game.pondsters_defeated].hit_points:
        game.pondster_damage = 0
        game.pondsters_defeated = defeated = game.pondsters_defeated + 1
        game.events.append(ev.PondsterDefeated(game.current, faces[defeated - 1], defeated))
        if defeated == len(pondsters):
            _end_game(game)
        else:
            game.events.append(ev.PondsterArrived(faces[defeated], pondsters[defeated].hit_points))


def _hit_shop(game: Draft, place: int, stock: Stock, amount: int) -> None:
    """F10: the hit that reaches an item's cost pops it, and its place is refilled while the deck lasts."""
    face = game.cards.items[stock.card]
    game.events.append(_shop_hit(game.current, face, place, amount, stock.damage))
    if stock.damage < game.cards.costs[stock.card]:
        game._shop = replaced(game._shop, place, stock)
        return
    game._pending = (stock.card,)
    game._bought += game._pending
    game.events.append(ev.ItemPopped(game.current, face, place))
    refill = None
    if game._shop_deck:
        card, game._shop_deck = game._shop_deck[0], game._shop_deck[1:]
        refill = stocked(card, 0)
        game.events.append(ev.ShopRefilled(game.cards.items[card], place, game.cards.costs[card]))
    game._shop = replaced(game._shop, place, refill)
    game.enter(BUY)


def _end_turn(game: Draft) -> None:
    """F9: unspent damage is lost. F3: play goes round. F12: a splashed frog comes back at its turn."""
    game.events.append(_turn_ended(game.current, game.damage + game.shop_damage))
    game.damage = game.shop_damage = game.bonus = 0
    game._statuses = ALL_READY
    game.current = frog = (game.current + 1) % game.config.players
    game.phase = REVEAL
    game.events.append(_TURN_BEGAN[frog])
    if not game.hit_points[frog]:
        game.hit_points = replaced(game.hit_points, frog, game.config.hit_points)
        game.events.append(ev.Revived(frog, game.config.hit_points))


def _end_game(game: Draft) -> None:
    game.phase = OVER
    game.events += ending(game)
