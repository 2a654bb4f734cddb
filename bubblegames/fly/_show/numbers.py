"""Actions and views as numbers, for learning."""

from array import array
from functools import lru_cache
from itertools import accumulate
from typing import Final, NamedTuple

from bubblegames._core.checks.faults import require, require_player
from bubblegames._core.errors import invalid
from bubblegames.fly._actions import Action, Choose, Discard, Draw, EndTurn, Equip, Hit, Reveal, Use
from bubblegames.fly._cards import DROPS_LEFT, CardKind, Depth
from bubblegames.fly._config import Config
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._rules.reach import round_the_table
from bubblegames.fly._state import MAX_REACTIONS, Phase, Status
from bubblegames.fly._view import View

_MAX_ACTIONS: Final = 100_000
_HEIGHT: Final[dict[Depth, float]] = {depth: left / 3 for depth, left in DROPS_LEFT.items()}
_READINESS: Final = {Status.READY: 1.0, Status.FRESH: 0.0, Status.USED: -1.0}
_PHASES: Final = {phase: index for index, phase in enumerate(Phase)}
# An amount with no bound of its own is x / (|x| + this).
_HALF_WAY: Final = 8
_NUMBERS: Final = 14
_MISFIT: Final = "this is not a view of a game with this config"


def all_actions(config: Config, player: int, /) -> tuple[Action, ...]:
    """Every action that can be legal for that frog. Frogs as targets are in order from it round the table.

    Raises `InvalidInput` if there are more than 100,000.
    """
    require("config", config, Config)
    frog, deck, cards = require_player(player, config.players), config.deck, config.deck._index
    targets, items, slots = round_the_table(frog, config.players), range(len(deck.items)), range(SLOTS)
    hardest = max(pondster.hit_points for pondster in deck.pondsters) + cards.armour
    actions: list[Action] = [Reveal(frog), Draw(frog), EndTurn(frog)]
    actions += [Equip(frog, item, slot) for item in items for slot in slots]
    actions += [Discard(frog, item) for item in items]
    actions += [Use(frog, slot, to) for slot in slots for to in (None, *(targets if cards.targeted else ()))]
    actions += [Choose(frog, target) for target in targets if cards.has_choices]
    if (count := len(actions) + hardest + sum(cards.costs)) > _MAX_ACTIONS:
        raise invalid("config", f"this deck has {count:,} actions; the limit is {_MAX_ACTIONS:,}")
    actions += [Hit(frog, amount) for amount in range(1, hardest + 1)]
    actions += [Hit(frog, amount, item) for item in items for amount in range(1, cards.costs[item] + 1)]
    return tuple(actions)


class _Layout(NamedTuple):
    """Where each block of an observation starts."""

    frogs: int
    frog_size: int
    pending: int
    shop: int
    bought: int
    discarded: int
    pondster: int
    attack: int
    attacks_gone: int
    event: int
    events_gone: int
    asking: int
    zeros: "array[float]"


@lru_cache(maxsize=16)
def _layout(players: int, items: int, pondsters: int, attacks: int, events: int, heroes: int) -> _Layout:
    frog_size = 3 + heroes + SLOTS * (items + 2)
    sizes = (players * frog_size, items, items, items, items, pondsters, attacks, attacks, events, events)
    starts = list(accumulate((*sizes, len(CardKind)), initial=_NUMBERS + len(Phase)))
    frogs, *rest, length = starts
    return _Layout._make((frogs, frog_size, *rest, array("f", [0.0]) * length))


def encode(config: Config, view: View, player: int, /) -> "array[float]":
    """The view as numbers from -1 to 1, as many for every view of this config. That frog's mat is first.

    The blocks are: the turn's numbers and its phase; each frog's hit points, hero and slots; and then a
    number for each card that is waiting, on sale, bought, discarded or in play.
    """
    require("config", config, Config)
    require("view", view, View)
    seat, deck = require_player(player, config.players), config.deck
    sizes = len(deck.items), len(deck.pondsters), len(deck.attacks), len(deck.events), len(deck.heroes)
    at = _layout(config.players, *sizes)
    if (len(view.frogs), view.max_timer, view.pondster_count) != (config.players, config.timer, sizes[1]):
        raise invalid("view", _MISFIT)
    numbers = at.zeros[:]
    try:
        _encode_turn(numbers, view, config)
        _encode_frogs(numbers, view, at, seat, len(deck.items))
        _encode_cards(numbers, view, at)
    except (AttributeError, LookupError, TypeError, ArithmeticError):
        raise invalid("view", _MISFIT) from None
    return numbers


def _encode_turn(numbers: "array[float]", view: View, config: Config) -> None:
    deck, pad = config.deck, view.pondster
    left = pad.hit_points - pad.damage if pad else 0
    numbers[:_NUMBERS] = array(
        "f",
        (
            view.timer / config.timer,
            view.timer_gained / config.timer,
            view.reactions / MAX_REACTIONS,
            len(view.tasks) / MAX_REACTIONS,
            view.damage / (view.damage + _HALF_WAY),
            view.shop_damage / (view.shop_damage + _HALF_WAY),
            view.bonus / (abs(view.bonus) + _HALF_WAY),
            left / (left + _HALF_WAY),
            left / pad.hit_points if pad else 0,
            view.pondsters_defeated / len(deck.pondsters),
            view.team.count / len(deck.items),
            view.shop_deck_count / len(deck.items),
            view.events.count / len(deck.events),
            view.attacks.count / len(deck.attacks),
        ),
    )
    numbers[_NUMBERS + _PHASES[view.phase]] = 1


def _encode_frogs(numbers: "array[float]", view: View, at: _Layout, seat: int, items: int) -> None:
    for player, frog in enumerate(view.frogs):
        start = at.frogs + (player - seat) % len(view.frogs) * at.frog_size
        numbers[start] = player == view.current
        numbers[start + 1] = frog.hit_points / (frog.max_hit_points or view.max_hit_points)
        numbers[start + 2] = frog.splashed
        start += 3
        for item in frog.slots:
            if item:
                numbers[start] = _HEIGHT[item.depth]
                numbers[start + 1] = _READINESS[item.status]
                numbers[start + 2 + item.card.id] = 1
            start += items + 2
        if frog.hero:
            numbers[start + frog.hero.id] = 1


def _encode_cards(numbers: "array[float]", view: View, at: _Layout) -> None:
    for start, cards in (
        (at.pending, view.pending),
        (at.bought, view.bought),
        (at.discarded, view.team.discards),
        (at.attacks_gone, view.attacks.discards),
        (at.events_gone, view.events.discards),
        (at.event, view.events.discards[-1:]),
    ):
        for card in cards:
            numbers[start + card.id] = 1
    for bubble in view.shop:
        if bubble:
            numbers[at.shop + bubble.card.id] = 1 - bubble.damage / bubble.cost
    if view.pondster:
        numbers[at.pondster + view.pondster.card.id] = 1
    if view.attack:
        numbers[at.attack + view.attack.card.id] = _HEIGHT[view.attack.depth]
    if view.tasks:
        numbers[at.asking + [*CardKind].index(view.tasks[0].kind)] = 1
