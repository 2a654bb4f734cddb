"""Hypothesis strategies for any game."""

from typing import Any, TypeVar

from hypothesis import strategies as st

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import ActionT, ConfigT, EventT, Game, SetupT, StateT, Tick, ViewT
from bubblegames._core.handles import require_game
from bubblegames._core.limits import DAY_MS, MAX_SEED
from bubblegames._core.rng import Stream, by_kind
from bubblegames.record import AnyRecord, Record, new_record
from bubblegames.testing._draws import drawn_from
from bubblegames.testing._probes import ill_typed, plausible
from bubblegames.testing._walks import ENDLESS, STYLES, Style, played_on

T = TypeVar("T")
_PROBES_A_KIND = 60


def seeds() -> st.SearchStrategy[int]:
    """Seeds, from 0 to 2**128 - 1."""
    return st.integers(0, MAX_SEED)


def ticks() -> st.SearchStrategy[Tick]:
    """Ticks: mostly of a few seconds at most, and sometimes as long as a day."""
    return st.builds(Tick, st.integers(0, 50) | st.integers(0, 10_000) | st.integers(0, DAY_MS))


def playthroughs(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT | st.SearchStrategy[ConfigT],
    *,
    setup: SetupT | st.SearchStrategy[SetupT] | None = None,
) -> st.SearchStrategy[Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]]:
    """Records of whole games with ticks, played at random or, to get further, mostly by the game's bot."""
    require_game(game)

    def played(config: ConfigT, setup: SetupT | None, seed: int, style: Style) -> AnyRecord:
        return played_on(new_record(game, config, seed=seed, setup=setup), seed, style, ENDLESS)

    return st.builds(played, drawn_from(config), drawn_from(setup), seeds(), st.sampled_from(STYLES))


def states(
    game: Game[ConfigT, SetupT, StateT, Any, Any, Any],
    config: ConfigT | st.SearchStrategy[ConfigT],
    *,
    setup: SetupT | st.SearchStrategy[SetupT] | None = None,
    late: bool = False,
) -> st.SearchStrategy[StateT]:
    """States that play reaches and in which it goes on. They shrink towards the deal.

    With `late` they come from the last quarter of a game. For finished games, see `playthroughs`.
    """

    def positions(record: Record[ConfigT, SetupT, StateT, Any, Any, Any]) -> st.SearchStrategy[StateT]:
        last = max(len(record) - 1, 0)
        return st.integers(last * 3 // 4 if late else 0, last).map(lambda count: record.at(count).state)

    return playthroughs(game, config, setup=setup).flatmap(positions)


def legal_actions(
    game: Game[Any, Any, StateT, Any, ActionT, Any], state: StateT
) -> st.SearchStrategy[ActionT]:
    """Any player's legal actions in this state, with each kind of action equally likely."""
    return _by_kind(_legal(game, state))


def illegal_actions(
    game: Game[Any, Any, StateT, Any, ActionT, Any], state: StateT
) -> st.SearchStrategy[ActionT]:
    """Well-typed actions that are not on the state's legal lists, most of them near misses."""
    listed = set(_legal(game, state))
    return _by_kind([action for action in _near(game, state) if action not in listed])


def ill_typed_actions(game: Game[Any, Any, StateT, Any, Any, Any], state: StateT) -> st.SearchStrategy[Any]:
    """Legal actions with `True`, `1.0`, `"1"` or None for an int, bad ticks, and other games' actions."""
    kinds = by_kind(_legal(game, state) or _near(game, state)).values()
    return _by_kind(ill_typed(game, [action for kind in kinds for action in (*kind[:2], kind[-1])]))


def _legal(game: Game[Any, Any, StateT, Any, ActionT, Any], state: StateT) -> list[ActionT]:
    require_game(game)
    require("state", state, game.spec.state)
    return [action for player in game.to_act(state) for action in game.legal_actions(state, player)]


def _near(game: Game[Any, Any, Any, Any, ActionT, Any], state: Any) -> list[ActionT]:
    return plausible(game, state, _legal(game, state), Stream(0, "near misses"), _PROBES_A_KIND)


def _by_kind(actions: list[T]) -> st.SearchStrategy[T]:
    return st.one_of([st.sampled_from(kind) for kind in by_kind(actions).values()])
