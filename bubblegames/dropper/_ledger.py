"""Scores over several games (D25)."""

from collections.abc import Iterable

import attrs

from bubblegames._core.checks.faults import Faults
from bubblegames._core.errors import expected
from bubblegames._core.text.quoting import shown
from bubblegames.dropper._rules.outcome import highest
from bubblegames.dropper._state import State, Tally


@attrs.frozen
class Ledger:
    """Each player's points by the five lines of the scoring matrix, their `totals`, and who leads.

    A total also has any points that a setup or a house rule gave, which are on no line.
    """

    games: int
    tallies: tuple[Tally, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]


def ledger(states: Iterable[State]) -> Ledger:
    """Total one or more games with the same players. A game that is not over counts as it stands."""
    games = tuple(states) if isinstance(states, Iterable) else ()
    if not games:
        raise expected("states", "one or more states", states)
    faults = Faults()
    for index, state in enumerate(games):
        if not isinstance(state, State):
            faults.add(f"states[{index}]", f"expected a State of this game, not {shown(state)}")
        elif isinstance(games[0], State) and len(state.scores) != len(games[0].scores):
            seats, first = len(state.scores), len(games[0].scores)
            faults.add(f"states[{index}]", f"has {seats} players, and the first has {first}")
    faults.raise_any()
    players = range(len(games[0].scores))
    totals = tuple(sum(state.scores[player] for state in games) for player in players)
    lines = [zip(*(attrs.astuple(game._tallies[seat]) for game in games), strict=True) for seat in players]
    tallies = tuple(Tally(*map(sum, line)) for line in lines)
    return Ledger(len(games), tallies, totals, highest(totals, players))
