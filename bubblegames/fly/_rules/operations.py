"""What a house rule may do to a game. Each operation gives a valid state and the events that tell it."""

from bubblegames._core.checks.faults import Faults, require, require_between, require_player
from bubblegames._core.contract import Step
from bubblegames.fly._card_checks import check_effects
from bubblegames.fly._cards import CardKind, Face, PondEvent, Task
from bubblegames.fly._deck import plain
from bubblegames.fly._effects import Ability, Effect, needs_target
from bubblegames.fly._events import Event
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.effects import resolve
from bubblegames.fly._rules.turn import carry_on, resumed
from bubblegames.fly._state import Phase, State

_NO_CARD = Face(0, "", None, (), "", "", "")


def apply(
    state: State, /, *effects: Effect, player: int | None = None, target: int | None = None
) -> Step[State, Event]:
    """Resolve the effects as if they were on a pond event, with all that follows from them.

    `player` is their "you", by default the current frog, and `target` the chosen frog if they need one. On a
    finished game this does nothing. Raises `InvalidInput` for effects that no pond event could have.

    >>> state, events = apply(state, Gain(3, "all"))
    """
    require("state", state, State)
    effects, players = _checked(effects, target), state.config.players
    you = state.current if player is None else require_player(player, players)
    target = None if target is None else require_between("target", target, 0, players - 1)
    if state.phase is Phase.OVER:
        return Step(state, ())
    game = Draft(state)
    stage = resumed(game)
    resolve(game, Task(CardKind.EVENT, _NO_CARD, effects, you), target, from_deck=False)
    carry_on(game, stage)
    game._asked = 0
    return game.as_step()


def _checked(effects: tuple[Effect, ...], target: int | None) -> tuple[Effect, ...]:
    faults, card = Faults(), PondEvent("", effects)
    faults.types(card, PondEvent)
    faults.raise_any()
    check_effects("effects", card := plain(card), faults)
    if any(isinstance(effect, Ability) for effect in effects):
        faults.add("effects", "a When or a Would needs a card that stays in play")
    if target is None and needs_target(card.effects):
        faults.add("target", "these effects need a chosen frog")
    faults.raise_any()
    return card.effects


def skip_draw(state: State, /) -> Step[State, Event]:
    """Move on from the phase `DRAW` without drawing. In any other phase this does nothing."""
    require("state", state, State)
    game = Draft(state)
    if state.phase is Phase.DRAW:
        game.enter(Phase.USE)
    return game.as_step()
