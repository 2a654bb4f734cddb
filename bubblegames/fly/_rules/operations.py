"""What a house rule may do to a game. Each operation gives a valid state and the events that tell it."""

from bubblegames._core.checks.faults import Faults, require, require_between, require_player, require_types
from bubblegames._core.contract import Step
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import replaced
from bubblegames.fly import _effects as fx
from bubblegames.fly._card_checks import check_effects, require_shallow
from bubblegames.fly._cards import CardKind, Face, PondEvent, Task
from bubblegames.fly._deck import SLOTS, Index, plain
from bubblegames.fly._effects import Ability, Effect, needs_target
from bubblegames.fly._events import Event, ItemMoved
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.effects import work_out
from bubblegames.fly._rules.turn import carry_on, resumed
from bubblegames.fly._state import FRESH, Phase, State

_NO_CARD = Face(0, "a house rule", None, (), "", "", "")


def apply(
    state: State, /, *effects: Effect, player: int | None = None, target: int | None = None
) -> Step[State, Event]:
    """Resolve the effects as if they were on a pond event, with all that follows from them.

    `player` is their "you", by default the current frog, and `target` the chosen frog if they need one. On a
    finished game this does nothing. Raises `InvalidInput` for effects that no pond event could have.

    >>> state, events = apply(state, Gain(3, "all"))
    """
    require("state", state, State)
    effects, players = _checked(effects, target, state.config.deck._index), state.config.players
    you = state.current if player is None else require_player(player, players)
    target = None if target is None else require_between("target", target, 0, players - 1)
    if state.phase is Phase.OVER:
        return Step(state, ())
    game = Draft(state)
    stage = resumed(game)
    work_out(game, Task(CardKind.EVENT, _NO_CARD, effects, you), target)
    carry_on(game, stage)
    return game.finished(state)


def _checked(effects: tuple[Effect, ...], target: int | None, cards: Index) -> tuple[Effect, ...]:
    faults, card = Faults(), PondEvent("", effects)
    require_shallow("effects", card)
    require_types("", card, PondEvent)
    check_effects("effects", card := plain(card), faults)
    if any(isinstance(effect, Ability) for effect in effects):
        faults.add("effects", "a When or a Would needs a card that stays in play")
    for part in fx.parts(card.effects):
        if isinstance(part, fx.OneOf):
            faults.add("effects", "a OneOf needs a card, so give the rule an action for each option")
        if isinstance(part, fx.Once) or fx.has_counters(part):
            faults.add("effects", "a Once or a counter needs a card, so keep it in the rule's memory")
        for count in sorted(fx.TALLIED.keys() & fx.counts(part) - cards.tallies.keys()):
            faults.add("effects", f"no card of this deck keeps the count {shown(count)}, so count its events")
    if target is None and needs_target(card.effects):
        faults.add("target", "these effects need a chosen frog")
    faults.raise_any()
    return card.effects


def move_item(state: State, /, player: int, slot: int, to_player: int, to_slot: int) -> Step[State, Event]:
    """Exchange what two slots hold, either of which may be empty. The items keep their depths.

    One that reaches the current frog from another cannot be used this turn (F8). If either frog has
    splashed, or the game is over, nothing happens.
    """
    require("state", state, State)
    last = state.config.players - 1
    ends = [
        (require_between("player", player, 0, last), require_between("slot", slot, 0, SLOTS - 1)),
        (require_between("to_player", to_player, 0, last), require_between("to_slot", to_slot, 0, SLOTS - 1)),
    ]
    (player, slot), (to_player, to_slot) = sorted(ends, key=lambda end: not state._slots[end[0]][end[1]])
    game, item, other = Draft(state), state._slots[player][slot], state._slots[to_player][to_slot]
    if item and ends[0] != ends[1] and state.hit_points[to_player] and state.phase is not Phase.OVER:
        for frog, place, arriving in ((player, slot, other), (to_player, to_slot, item)):
            game.put(frog, place, arriving)
            if frog == state.current:
                status = state._statuses[1 - place] if player == to_player else FRESH
                game._statuses = replaced(game._statuses, place, status)
        card, back = game.cards.items[item.card], game.cards.items[other.card] if other else None
        game.events.append(ItemMoved(player, card, slot, to_player, to_slot, back))
    return game.as_step()


def skip_draw(state: State, /) -> Step[State, Event]:
    """Move on from the phase `DRAW` without drawing. In any other phase this does nothing."""
    require("state", state, State)
    game = Draft(state)
    if state.phase is Phase.DRAW:
        game.enter(Phase.USE)
    return game.as_step()
