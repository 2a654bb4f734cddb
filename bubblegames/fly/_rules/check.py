"""What may be done: the one validator, and the list of all that it accepts."""

from bisect import bisect_left
from functools import lru_cache, partial
from typing import Final, get_args

from bubblegames._core.checks.faults import require_player, wrong_class
from bubblegames._core.contract import Tick
from bubblegames._core.errors import (
    GAME_OVER,
    NO_SUCH_PLAYER,
    UNKNOWN_ACTION,
    Refusal,
    blaming_types,
    check_tick,
)
from bubblegames.fly._actions import Action, Choose, Discard, Draw, EndTurn, Equip, Hit, Pick, Reveal, Use
from bubblegames.fly._deck import MAX_PLAYERS, SLOTS
from bubblegames.fly._effects import Moment
from bubblegames.fly._rules.abilities import adjusted
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.reach import pondster_left
from bubblegames.fly._rules.unfold import open_options
from bubblegames.fly._state import BUY, CHOOSE, DRAW, EQUIP, HIT, OVER, READY, REVEAL, USED, State

NOT_YOUR_TURN = Refusal("not_your_turn", "F3", "It is another frog's turn.")
REVEAL_FIRST = Refusal("reveal_first", "F4", "Start your turn by revealing a pond event.")
ALREADY_REVEALED = Refusal("already_revealed", "F4", "This turn's pond event has already been revealed.")
TOO_LATE_TO_DRAW = Refusal(
    "too_late_to_draw", "F4", "You may draw once a turn, before using items or hitting."
)
TOO_LATE_TO_USE = Refusal("too_late_to_use", "F4", "Items are used before hitting, not after.")
DRAWN_CARDS_WAITING = Refusal("drawn_cards_waiting", "F7", "First equip or discard the cards that you drew.")
BOUGHT_CARD_WAITING = Refusal(
    "bought_card_waiting", "F10", "First equip or discard the item that you popped."
)
NOT_WAITING = Refusal("not_waiting", "F7", "Only a card just drawn or popped can be equipped or discarded.")
NO_SUCH_SLOT = Refusal("no_such_slot", "F7", "A frog has two slots, 0 and 1.")
EMPTY_SLOT = Refusal("empty_slot", "F8", "There is no item in that slot.")
ALREADY_USED = Refusal("already_used", "F8", "Each item may be used once a turn.")
JUST_EQUIPPED = Refusal("just_equipped", "F8", "An item cannot be used in the turn in which it was equipped.")
TARGET_NEEDED = Refusal("target_needed", "F2", "Choose a frog for this item.")
NO_SUCH_TARGET = Refusal("no_such_target", "F2", "There is no such frog to choose.")
TARGET_NOT_NEEDED = Refusal(
    "target_not_needed", "F2", "This item needs no chosen frog, so it takes no target."
)
BAD_AMOUNT = Refusal("bad_amount", "F9", "A hit is a whole amount of damage, at least 1.")
NOT_IN_SHOP = Refusal("not_in_shop", "F9", "That item is not in the shop.")
NOT_ENOUGH_DAMAGE = Refusal("not_enough_damage", "F9", "You do not have that much damage for this target.")
TOO_MUCH_DAMAGE = Refusal("too_much_damage", "F9", "That is more damage than the target has left to take.")
CHOOSE_FIRST = Refusal("choose_first", "F17", "First choose a frog for the card that asks for one.")
PICK_FIRST = Refusal("pick_first", "F22", "First pick one of the card's options.")
NO_SUCH_OPTION = Refusal("no_such_option", "F22", "No card offers that option now.")
NOTHING_TO_CHOOSE = Refusal("nothing_to_choose", "F17", "No card is waiting for a frog to be chosen.")


_ACTIONS: Final = frozenset(get_args(Action))
_FROGS: Final = range(MAX_PLAYERS)
_SLOTS: Final = tuple(range(SLOTS))
_REVEAL: Final = [(Reveal(frog),) for frog in _FROGS]
_DRAW: Final = [(Draw(frog),) for frog in _FROGS]
_END_TURN: Final = [(EndTurn(frog),) for frog in _FROGS]
_USE: Final = [[(Use(frog, slot),) for slot in _SLOTS] for frog in _FROGS]
_USE_ON: Final = [[tuple(Use(frog, slot, to) for to in _FROGS) for slot in _SLOTS] for frog in _FROGS]


def check(state: State, action: Action | Tick, /) -> Refusal | None:
    """Why `step` would refuse the action, or None."""
    refusal = _refusal(state, action)
    return refusal and blaming_types(refusal, action)


def _refusal(state: State, action: Action | Tick) -> Refusal | None:
    if type(state) is not State:
        raise wrong_class("state", state, State)
    phase = state.phase
    if phase is OVER:
        return GAME_OVER
    if type(action) not in _ACTIONS:
        return check_tick(action.ms) if isinstance(action, Tick) else UNKNOWN_ACTION
    player = action.player  # type: ignore[union-attr]  # mypy cannot see that a Tick is not in the set.
    if type(player) is not int or player != state.current:
        return NOT_YOUR_TURN if _is_index(player, state.config.players) else NO_SUCH_PLAYER
    if phase is REVEAL:
        return None if type(action) is Reveal else REVEAL_FIRST
    if type(action) is EndTurn and phase is not CHOOSE and not state._pending:
        return None
    if phase is CHOOSE and state._tasks[0].options:
        if type(action) is not Pick:
            return PICK_FIRST
        return None if type(action.option) is int and action in _picks(state) else NO_SUCH_OPTION
    if phase is CHOOSE or type(action) is Choose:
        return _check_target(state, action)
    if type(action) is Equip or type(action) is Discard:
        return _check_waiting(state, action)
    if state._pending:
        return DRAWN_CARDS_WAITING if phase is EQUIP else BOUGHT_CARD_WAITING
    if type(action) is Use:
        return TOO_LATE_TO_USE if phase is HIT else _check_use(state, action)
    if type(action) is Hit:
        return _check_hit(state, action)
    if type(action) is Draw:
        return None if phase is DRAW else TOO_LATE_TO_DRAW
    return NO_SUCH_OPTION if type(action) is Pick else ALREADY_REVEALED


def _is_index(number: object, count: int) -> bool:
    return type(number) is int and 0 <= number < count


def _check_target(state: State, action: object) -> Refusal | None:
    """F17: a frog is chosen exactly when a card asks."""
    if type(action) is not Choose:
        return CHOOSE_FIRST
    if state.phase is not CHOOSE:
        return NOTHING_TO_CHOOSE
    return None if _is_index(action.target, state.config.players) else NO_SUCH_TARGET


def _picks(state: State) -> tuple[Pick, ...]:
    """F22: the options that are open."""
    return tuple(Pick(state.current, option) for option in open_options(Draft(state), state._tasks[0]))


def _check_waiting(state: State, action: Equip | Discard) -> Refusal | None:
    """F7, F10: there is no hand, so only a card that is waiting can be equipped or thrown away."""
    if type(action.item) is not int or action.item not in state._pending:
        return NOT_WAITING
    if type(action) is Equip and not _is_index(action.slot, SLOTS):
        return NO_SUCH_SLOT
    return None


def _check_use(state: State, action: Use) -> Refusal | None:
    """F8: each item once a turn, and not in the turn that brought it. F2: an item has at most one target."""
    if not _is_index(action.slot, SLOTS):
        return NO_SUCH_SLOT
    item = state._slots[action.player][action.slot]
    if item is None:
        return EMPTY_SLOT
    status = state._statuses[action.slot]
    if status is not READY:
        return ALREADY_USED if status is USED else JUST_EQUIPPED
    if item.card not in state.config.deck._index.targeted:
        return None if action.target is None else TARGET_NOT_NEEDED
    if action.target is None:
        return TARGET_NEEDED
    return None if _is_index(action.target, state.config.players) else NO_SUCH_TARGET


def _check_hit(state: State, action: Hit) -> Refusal | None:
    """F9: at least 1, at most the usable pool, and at most what the target has left."""
    if type(action.amount) is not int or action.amount < 1:
        return BAD_AMOUNT
    if action.shop is None:
        usable, left = state.damage, _most_on_pondster(state)
    else:
        for stock in state._shop:
            if stock and type(action.shop) is int and stock.card == action.shop:
                break
        else:
            return NOT_IN_SHOP
        usable = state.damage + state.shop_damage
        left = state.config.deck._index.costs[stock.card] - stock.damage
    if action.amount > usable:
        return NOT_ENOUGH_DAMAGE
    return TOO_MUCH_DAMAGE if action.amount > left else None


def _most_on_pondster(state: State) -> int:
    """F9: what it has left, and as much more as the cards in play would take off that hit (F16)."""
    left, armour = pondster_left(state), state.config.deck._index.armour
    if not armour:
        return left
    return left + bisect_left(range(left, left + armour), left, key=partial(_sure_to_land, state))


def _sure_to_land(state: State, hit: int) -> int:
    """F20: nothing is sure if a die has a say, and the actions that are legal must not give its roll away."""
    game = Draft(state)
    landed = adjusted(game, Moment.HIT, state.current, hit)
    return landed if game._rng is state._rng else 0


def to_act(state: State, /) -> tuple[int, ...]:
    """The frog whose turn it is, or nobody once the game is over."""
    if type(state) is not State:
        raise wrong_class("state", state, State)
    return () if state.phase is OVER else (state.current,)


def legal_actions(state: State, player: int, /) -> tuple[Action, ...]:
    """All that `step` accepts from that frog, in the order of the turn, with a `Hit` for every amount."""
    if type(state) is not State:
        raise wrong_class("state", state, State)
    if (player := require_player(player, state.config.players)) != state.current:
        return ()
    phase = state.phase
    if phase is REVEAL:
        return _REVEAL[player]
    if phase is EQUIP or phase is BUY:
        return _equips(player, state._pending)
    if phase is OVER:
        return ()
    if phase is CHOOSE:
        return _picks(state) or tuple(Choose(player, target) for target in range(state.config.players))
    actions: tuple[Action, ...] = _DRAW[player] if phase is DRAW else ()
    if phase is not HIT:
        actions += _uses(state, player)
    if state.damage or state.shop_damage:
        actions += _hits(state, player)
    return actions + _END_TURN[player]


@lru_cache(maxsize=4096)
def _equips(player: int, waiting: tuple[int, ...]) -> tuple[Action, ...]:
    actions: list[Action] = []
    for item in waiting:
        actions += [Equip(player, item, slot) for slot in _SLOTS]
        actions.append(Discard(player, item))
    return tuple(actions)


def _uses(state: State, player: int) -> tuple[Use, ...]:
    uses: tuple[Use, ...] = ()
    for slot in _SLOTS:
        if (item := state._slots[player][slot]) and state._statuses[slot] is READY:
            aimed = item.card in state.config.deck._index.targeted
            uses += _USE_ON[player][slot][: state.config.players] if aimed else _USE[player][slot]
    return uses


def _hits(state: State, player: int) -> tuple[Hit, ...]:
    hits = _hits_up_to(player, state.damage, _most_on_pondster(state), None) if state.damage else ()
    usable, costs = state.damage + state.shop_damage, state.config.deck._index.costs
    for stock in state._shop:
        if stock:
            hits += _hits_up_to(player, usable, costs[stock.card] - stock.damage, stock.card)
    return hits


@lru_cache(maxsize=4096)
def _hits_up_to(player: int, usable: int, left: int, shop: int | None) -> tuple[Hit, ...]:
    return tuple(Hit(player, amount, shop) for amount in range(1, min(usable, left) + 1))
