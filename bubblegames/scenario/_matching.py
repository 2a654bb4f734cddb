"""Setting what happened against the patterns that a scenario expects."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import Refusal, joined
from bubblegames._core.files.documents import to_data
from bubblegames._core.text.names import fold_keyword, likeness, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.scenario._names import Names
from bubblegames.scenario._steps import Expectations


class Change(NamedTuple):
    """One step. A card's name is looked up in its states, since cards move."""

    cards: Names
    before: object
    after: object
    events: tuple[object, ...] = ()

    def differences(
        self, pattern: Any, data: Any, path: str, player: int | None = None, field: str = ""
    ) -> Iterator[str]:
        """Each way in which the data is not as the pattern says. A hand or a slot is the `player`'s."""
        if isinstance(pattern, dict) and isinstance(data, dict):
            keys = {fold_keyword(key): key for key in data}
            for typed, part in pattern.items():
                if key := keys.get(fold_keyword(typed)):
                    yield from self.differences(part, data[key], joined(path, key), player, key)
                else:
                    yield f"{path}: {unknown('key', typed, data)}"
        elif isinstance(pattern, dict) and isinstance(data, list):
            for key, part in pattern.items():
                if is_index(key) and int(key) < len(data):
                    yield from self.differences(part, data[int(key)], f"{path}[{key}]", player, field)
                else:
                    yield f"{path}: expected an entry at position {shown(key)}, but there are {len(data)}"
        elif isinstance(pattern, list) and isinstance(data, list) and len(pattern) == len(data):
            for index, (part, item) in enumerate(zip(pattern, data, strict=True)):
                yield from self.differences(part, item, f"{path}[{index}]", player, field)
        elif not self._stands_for(pattern, data, player, field):
            yield f"{path}: expected {written(pattern)}, but it is {written(data)}"

    def _stands_for(self, typed: object, data: object, player: int | None, field: str) -> bool:
        if not isinstance(typed, str):
            return typed == data and isinstance(typed, bool) == isinstance(data, bool)
        if data is None:
            return likeness(typed) == "none"
        if isinstance(data, str):
            return self.cards.means(typed, data, fold_keyword)
        if isinstance(data, dict):
            # A card stands for itself, or lies one level down in the place that holds it.
            holders = [data, *(part for part in data.values() if isinstance(part, dict))]
            name = next((holder["name"] for holder in holders if "name" in holder), data.get("card"))
            return isinstance(name, str) and self.cards.means(typed, name)
        if isinstance(data, list):
            rows = [fold_keyword(line) for line in typed.splitlines() if line.strip()]
            return rows == [fold_keyword(row) if isinstance(row, str) else row for row in data]
        places = product((self.before, self.after), self.cards.seats() if player is None else [player])
        known = (pair for state, seat in places for pair in self.cards.game.spec.names(state, seat, field))
        return type(data) is int and data in self.cards.numbers(typed, known)


def refusal_complaints(code: str | None, refusal: Refusal | None) -> Iterator[str]:
    if refusal is None and code is not None:
        yield f'expected the refusal "{code}", but the action was allowed'
    elif refusal is not None and (code is None or fold_keyword(code) != fold_keyword(refusal.code)):
        wanted = "the action to be allowed" if code is None else f'the refusal "{code}"'
        rule = f" (rule {refusal.rule})" if refusal.rule else ""
        yield f'expected {wanted}, but got "{refusal.code}"{rule}: {refusal.message}'


def unmet(game: AnyGame, expected: Expectations, changes: Sequence[Change]) -> Iterator[str]:
    """Complaints about the expected events, view and outcome, after one step or after all of them."""
    last = changes[-1]
    if expected.events is not None or expected.without is not None:
        yield from _event_complaints(game, expected, changes)
    if expected.view is not None:
        yield from last.differences(expected.view, to_data(game.view(last.after, expected.seat)), "view")
    if expected.outcome is not None:
        yield from last.differences(expected.outcome, to_data(game.outcome(last.after)), "outcome")


def _event_complaints(game: AnyGame, expected: Expectations, changes: Sequence[Change]) -> Iterator[str]:
    happened = []
    for change in changes:
        heard = change.events if expected.viewer is None else game.redact(change.events, expected.seat)
        happened += [(event, change) for event in to_data(heard)]
    remaining = iter(happened)
    missing = next((it for it in expected.events or () if not _among(it, remaining)), None)
    unwanted = next((it for it in expected.without or () if _among(it, happened)), None)
    if missing is not None:
        late = " after the ones listed before it" if _among(missing, happened) else ""
        yield f"expected the event {written(missing)}{late}, but the events were:"
    elif unwanted is not None:
        yield f"expected no event {written(unwanted)}, but the events were:"
    elif expected.events == () and happened:
        yield "expected no events, but they were:"
    else:
        return
    yield from [f"  {written(event)}" for event, _ in happened] or ["  none"]


def _among(pattern: object, events: Iterable[tuple[object, Change]]) -> bool:
    for event, change in events:
        player = event.get("player") if isinstance(event, dict) else None
        if not any(change.differences(pattern, event, "event", player)):
            return True
    return False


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
