"""Actions and views as numbers, for learning."""

from array import array
from collections.abc import Iterable, Sized
from typing import Final

from bubblegames._core.checks.faults import require, require_player
from bubblegames._core.errors import foreign_view, invalid
from bubblegames.fly._actions import Action, Choose, Discard, Draw, EndTurn, Equip, Hit, Pick, Reveal, Use
from bubblegames.fly._cards import DROPS_LEFT, CardKind, Depth, Face
from bubblegames.fly._config import Config
from bubblegames.fly._deck import SLOTS, Deck
from bubblegames.fly._rules.reach import round_the_table
from bubblegames.fly._state import MAX_REACTIONS, Phase, Status
from bubblegames.fly._view import View

_MAX_ACTIONS: Final = 100_000
_HEIGHT: Final[dict[Depth, float]] = {depth: left / 3 for depth, left in DROPS_LEFT.items()}
_READINESS: Final = {Status.READY: 1.0, Status.FRESH: 0.0, Status.USED: -1.0}
_PHASES: Final = {phase: array("f", [other is phase for other in Phase]) for phase in Phase}
_KINDS: Final = {kind: array("f", [other is kind for other in CardKind]) for kind in CardKind}
_ZERO: Final = array("f", [0.0])
# An amount with no bound of its own is x / (|x| + this).
_HALF_WAY: Final = 8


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
    actions += [Choose(frog, target) for target in targets if cards.asks_for_frogs]
    most = max((len(choice.options) for choice in cards.choices), default=0)
    actions += [Pick(frog, option) for option in range(most)]
    if (count := len(actions) + hardest + sum(cards.costs)) > _MAX_ACTIONS:
        raise invalid("config", f"this deck has {count:,} actions; the limit is {_MAX_ACTIONS:,}")
    actions += [Hit(frog, amount) for amount in range(1, hardest + 1)]
    actions += [Hit(frog, amount, item) for item in items for amount in range(1, cards.costs[item] + 1)]
    return tuple(actions)


def encode(config: Config, view: View, player: int, /) -> "array[float]":
    """The view as numbers from -1 to 1, as many for every view of this config. That frog's mat is first.

    The blocks are: the turn's numbers and its phase; each frog's hit points, hero and slots; and then a
    number for each card that is waiting, on sale, bought, discarded or in play; any tallies; and, if the
    deck has choices, which one is asked and for which frog.
    """
    require("config", config, Config)
    require("view", view, View)
    seat, deck = require_player(player, config.players), config.deck
    sizes = len(view.frogs), view.max_timer, view.pondster_count
    if sizes != (config.players, config.timer, len(deck.pondsters)):
        raise foreign_view()
    try:
        numbers = array("f", _turn(view, config)) + _PHASES[view.phase]
        _add_frogs(numbers, view, deck, seat)
        _add_cards(numbers, view, deck)
        _add_tallies(numbers, view, len(deck._index.tallies), seat)
        _add_choice(numbers, view, deck, seat)
    except (AttributeError, LookupError, TypeError, ArithmeticError):
        raise foreign_view() from None
    return numbers


def _turn(view: View, config: Config) -> tuple[float, ...]:
    deck, pad = config.deck, view.pondster
    left = pad.hit_points - pad.damage if pad else 0
    return (
        view.timer / config.timer,
        view.timer_gained / config.timer,
        view.reactions / MAX_REACTIONS,
        len(view.tasks) / MAX_REACTIONS,
        *[amount / (abs(amount) + _HALF_WAY) for amount in (view.damage, view.shop_damage, view.bonus, left)],
        left / pad.hit_points if pad else 0,
        view.pondsters_defeated / len(deck.pondsters),
        view.team.count / len(deck.items),
        view.shop_deck_count / len(deck.items),
        view.events.count / len(deck.events),
        view.attacks.count / len(deck.attacks),
    )


def _add_frogs(numbers: "array[float]", view: View, deck: Deck, seat: int) -> None:
    for player in round_the_table(seat, len(view.frogs)):
        frog = view.frogs[player]
        health = frog.hit_points / (frog.max_hit_points or view.max_hit_points)
        numbers.fromlist([player == view.current, health, frog.splashed])
        for item in frog.slots:
            numbers.fromlist([_HEIGHT[item.depth], _READINESS[item.status]] if item else [0, 0])
            numbers += _marked(deck.items, [item.card] if item else ())
        numbers += _marked(deck.heroes, [frog.hero] if frog.hero else ())


def _add_cards(numbers: "array[float]", view: View, deck: Deck) -> None:
    shop, attack = _ZERO * len(deck.items), _ZERO * len(deck.attacks)
    for bubble in filter(None, view.shop):
        shop[bubble.card.id] = 1 - bubble.damage / bubble.cost
    if view.attack:
        attack[view.attack.card.id] = _HEIGHT[view.attack.depth]
    numbers += _marked(deck.items, view.pending) + shop
    numbers += _marked(deck.items, view.bought) + _marked(deck.items, view.team.discards)
    numbers += _marked(deck.pondsters, [view.pondster.card] if view.pondster else ())
    numbers += attack + _marked(deck.attacks, view.attacks.discards)
    numbers += _marked(deck.events, view.events.discards[-1:]) + _marked(deck.events, view.events.discards)
    numbers += _KINDS[view.tasks[0].kind] if view.tasks else _ZERO * len(_KINDS)


def _add_tallies(numbers: "array[float]", view: View, count: int, seat: int) -> None:
    for frog in (None, *round_the_table(seat, len(view.frogs))) if count else ():
        kept = {tally.id: tally.number for tally in view.tallies if tally.player == frog}
        numbers.fromlist([1 - 1 / (1 + kept.get(index, 0)) for index in range(count)])


def _add_choice(numbers: "array[float]", view: View, deck: Deck, seat: int) -> None:
    if choices := deck._index.choices:
        options, you = (view.tasks[0].options, view.tasks[0].player) if view.tasks else ((), None)
        numbers.fromlist([choice.options == options for choice in choices])
        numbers.fromlist([frog == you for frog in round_the_table(seat, len(view.frogs))])


def _marked(cards: Sized, faces: Iterable[Face]) -> "array[float]":
    """A number for each of the cards, which is 1 for these faces."""
    block = _ZERO * len(cards)
    for face in faces:
        block[face.id] = 1
    return block
