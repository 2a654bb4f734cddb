"""What a house rule may do to a game. Each operation gives a valid state and the events that tell it."""

from bubblegames._core.contract import Step
from bubblegames._core.faults import Faults, require, require_player
from bubblegames.fly._cards import Face
from bubblegames.fly._effects import Effect
from bubblegames.fly._events import Event
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.effects import resolve
from bubblegames.fly._rules.step import turn_stops
from bubblegames.fly._state import Phase, State


def apply(state: State, /, *effects: Effect, target: int | None = None) -> Step[State, Event]:
    """Resolve the effects as if they were on a card. `target` is the frog to heal.

    On a finished game this does nothing. Raises `InvalidInput` for effects that no card could have.
    """
    require("state", state, State)
    faults = Faults()
    faults.types(effects, tuple[Effect, ...], "effects")
    faults.raise_any()
    game = Draft(state)
    game.cards = state.config.deck._index
    if state.phase is not Phase.OVER:
        target = state.current if target is None else require_player(target, state.config.players)
        resolve(game, Face(0, "", None, effects, "", "", ""), None, target)
        if not game.timer or not game.hit_points[game.current]:
            for card in game._pending:
                game.discard(game.current, card, None)
            game._pending = ()
        turn_stops(game)
    return Step(game.sealed(), tuple(game.events))


def skip_draw(state: State, /) -> Step[State, Event]:
    """Move on from the phase `DRAW` without drawing. In any other phase this does nothing."""
    require("state", state, State)
    game = Draft(state)
    if state.phase is Phase.DRAW:
        game.enter(Phase.USE)
    return Step(game.sealed(), tuple(game.events))
