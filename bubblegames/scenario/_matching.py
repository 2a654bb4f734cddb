"""Setting what happened against the patterns that a scenario expects."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from attrs import frozen

from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import Refusal, joined
from bubblegames._core.files.documents import to_data
from bubblegames._core.text.names import fold_keyword, likeness, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.scenario._names import Names
from bubblegames.scenario._steps import Expectations


class Change(NamedTuple):
    """One step. A card's name is looked up in its states, since cards move."""

    before: object
    after: object
    events: tuple[object, ...] = ()


def refusal_complaints(code: str | None, refusal: Refusal | None) -> Iterator[str]:
    if refusal is None and code is not None:
        yield f'expected the refusal "{code}", but the action was allowed'
    elif refusal is not None and (code is None or fold_keyword(code) != fold_keyword(refusal.code)):
        wanted = "the action to be allowed" if code is None else f'the refusal "{code}"'
        rule = f" (rule {refusal.rule})" if refusal.rule else ""
        yield f'expected {wanted}, but got "{refusal.code}"{rule}: {refusal.message}'


@frozen
class Matcher:
    """The expected events, view and outcome, tried on one step or on all of them."""

    _game: AnyGame
    _players: int
    _cards: Names
    _expected: Expectations
    _changes: Sequence[Change]

    def complaints(self) -> Iterator[str]:
        game, expected, last = self._game, self._expected, self._changes[-1]
        if expected.events is not None or expected.without is not None:
            yield from self._event_complaints()
        if expected.view is not None:
            view = to_data(game.view(last.after, expected.seat))
            yield from self._compare(expected.view, view, "view", last)
        if expected.outcome is not None:
            yield from self._compare(expected.outcome, to_data(game.outcome(last.after)), "outcome", last)

    def _event_complaints(self) -> Iterator[str]:
        expected = self._expected
        happened = [(event, change) for change in self._changes for event in to_data(self._heard(change))]
        remaining = iter(happened)
        missing = next((it for it in expected.events or () if not self._among(it, remaining)), None)
        unwanted = next((it for it in expected.without or () if self._among(it, happened)), None)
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

    def _heard(self, change: Change) -> tuple[object, ...]:
        whole = self._expected.viewer is None
        return change.events if whole else self._game.redact(change.events, self._expected.seat)

    def _among(self, pattern: object, events: Iterable[tuple[object, Change]]) -> bool:
        return any(not any(self._compare(pattern, event, "event", change)) for event, change in events)

    def _compare(self, pattern: object, data: object, path: str, change: Change) -> Iterator[str]:
        # A hand or a slot is that of the player whom the event is about.
        player = data.get("player") if path == "event" and isinstance(data, dict) else None
        players = range(self._players) if player is None else [player]
        naming = _Naming(self._cards, partial(self._names, change, players))
        return _differences(pattern, data, path, naming)

    def _names(self, change: Change, players: Iterable[int], field: str) -> Iterator[tuple[str, int]]:
        for state in (change.before, change.after):
            for player in players:
                yield from self._game.spec.names(state, player, field)


class _Naming(NamedTuple):
    """The config's names, and the `(name, number)` pairs that a field has."""

    cards: Names
    of_field: Callable[[str], Iterable[tuple[str, int]]]


def _differences(pattern: Any, data: Any, path: str, naming: _Naming, field: str = "") -> Iterator[str]:
    """Each way in which the data is not as the pattern says, in words."""
    if isinstance(pattern, dict) and isinstance(data, dict):
        keys = {fold_keyword(key): key for key in data}
        for typed, part in pattern.items():
            if key := keys.get(fold_keyword(typed)):
                yield from _differences(part, data[key], joined(path, key), naming, key)
            else:
                yield f"{path}: {unknown('key', typed, data)}"
    elif isinstance(pattern, dict) and isinstance(data, list):
        for key, part in pattern.items():
            if is_index(key) and int(key) < len(data):
                yield from _differences(part, data[int(key)], f"{path}[{key}]", naming, field)
            else:
                yield f"{path}: expected an entry at position {shown(key)}, but there are {len(data)}"
    elif isinstance(pattern, list) and isinstance(data, list) and len(pattern) == len(data):
        for index, (part, item) in enumerate(zip(pattern, data, strict=True)):
            yield from _differences(part, item, f"{path}[{index}]", naming, field)
    elif not (_spells(pattern, data, naming, field) if isinstance(pattern, str) else _same(pattern, data)):
        yield f"{path}: expected {written(pattern)}, but it is {written(data)}"


def written(data: object) -> str:
    """Plain data as a scenario would write it."""
    if isinstance(data, dict):
        return "{ " + ", ".join(f"{key} = {written(part)}" for key, part in data.items()) + " }"
    if isinstance(data, list):
        return "[" + ", ".join(map(written, data)) + "]"
    if isinstance(data, bool):
        return str(data).lower()
    return '"none"' if data is None else f'"{data}"' if isinstance(data, str) else str(data)


def is_index(key: str) -> bool:
    return key.isdecimal() and len(key) < 10


def _same(pattern: object, data: object) -> bool:
    return pattern == data and isinstance(pattern, bool) == isinstance(data, bool)


def _spells(text: str, data: object, naming: _Naming, field: str) -> bool:
    if data is None:
        return likeness(text) == "none"
    if isinstance(data, str):
        return naming.cards.means(text, data, fold_keyword)
    if isinstance(data, dict):
        # A card stands for itself, or lies one level down in the place that holds it.
        holders = [data, *(part for part in data.values() if isinstance(part, dict))]
        name = next((holder["name"] for holder in holders if "name" in holder), data.get("card"))
        return isinstance(name, str) and naming.cards.means(text, name)
    if isinstance(data, list):
        rows = [fold_keyword(line) for line in text.splitlines() if line.strip()]
        return rows == [fold_keyword(row) if isinstance(row, str) else row for row in data]
    return type(data) is int and data in naming.cards.numbers(text, naming.of_field(field))
