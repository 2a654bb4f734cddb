"""What really happened, set against what a scenario expects."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import Refusal
from bubblegames._core.files.documents import to_data
from bubblegames._core.text.names import fold_keyword
from bubblegames.scenario._names import Names
from bubblegames.scenario._patterns import Naming, differences, written
from bubblegames.scenario._steps import Expectations


class Moment(NamedTuple):
    """One step. A card's name is looked up in its states, since cards move."""

    before: object
    after: object
    events: tuple[object, ...] = ()


def refusal_complaints(code: str | None, refusal: Refusal | None) -> Iterator[str]:
    if refusal is None and code is not None:
        yield f'expected the refusal "{code}", but the action was allowed'
    elif refusal is not None and (code is None or fold_keyword(code) != fold_keyword(refusal.code)):
        wish = "the action to be allowed" if code is None else f'the refusal "{code}"'
        rule = f" (rule {refusal.rule})" if refusal.rule else ""
        yield f'expected {wish}, but got "{refusal.code}"{rule}: {refusal.message}'


class Trial:
    """The expected events, view and outcome, tried on one step or on all of them."""

    def __init__(
        self, game: AnyGame, players: int, cards: Names, expected: Expectations, moments: Sequence[Moment]
    ) -> None:
        self._game, self._players, self._expected, self._moments = game, players, expected, moments
        self._cards = cards
        self._viewer = expected.viewer if isinstance(expected.viewer, int) else None

    def complaints(self) -> Iterator[str]:
        game, expected, last = self._game, self._expected, self._moments[-1]
        if expected.events is not None or expected.without is not None:
            yield from self._event_complaints()
        if expected.view is not None:
            view = to_data(game.view(last.after, self._viewer))
            yield from self._differences(expected.view, view, "view", last)
        if expected.outcome is not None:
            yield from self._differences(expected.outcome, to_data(game.outcome(last.after)), "outcome", last)

    def _event_complaints(self) -> Iterator[str]:
        expected = self._expected
        happened = [(event, moment) for moment in self._moments for event in to_data(self._heard(moment))]
        remaining = iter(happened)
        missing = next((wish for wish in expected.events or () if not self._among(wish, remaining)), None)
        unwanted = next((fear for fear in expected.without or () if self._among(fear, happened)), None)
        if missing is not None:
            late = " after the ones listed before it" if self._among(missing, happened) else ""
            yield f"expected the event {written(missing)}{late}, but the events were:"
        elif unwanted is not None:
            yield f"expected no event {written(unwanted)}, but the events were:"
        elif expected.events == () and happened:
            yield "expected no events, but they were:"
        else:
            return
        yield from [f"  {written(event)}" for event, _ in happened] or ["  none"]

    def _heard(self, moment: Moment) -> tuple[object, ...]:
        whole = self._expected.viewer is None
        return moment.events if whole else self._game.redact(moment.events, self._viewer)

    def _among(self, pattern: object, events: Iterable[tuple[object, Moment]]) -> bool:
        return any(not any(self._differences(pattern, event, "event", moment)) for event, moment in events)

    def _differences(self, pattern: object, data: object, path: str, moment: Moment) -> Iterator[str]:
        # A hand or a slot is that of the player whom the event is about.
        player = data.get("player") if path == "event" and isinstance(data, dict) else None
        players = range(self._players) if player is None else [player]
        naming = Naming(self._cards, partial(self._names, moment, players))
        return differences(pattern, data, path, naming)

    def _names(self, moment: Moment, players: Iterable[int], field: str) -> Iterator[tuple[str, int]]:
        for state in (moment.before, moment.after):
            for player in players:
                yield from self._game.spec.names(state, player, field)
