"""The two parts of a scenario's step: what is done, and what is expected."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import attrs

from bubblegames._core.checks.faults import require_types
from bubblegames._core.contract import Outcome
from bubblegames._core.errors import expected
from bubblegames._core.files.documents import from_data, to_data
from bubblegames._core.text.names import snake_case
from bubblegames._core.values import as_int


def _sorted_keys(text: str) -> str:
    return json.dumps(json.loads(text), sort_keys=True)


@attrs.frozen(init=False)
class Expect:
    """What should hold after a step. Only what is given is checked.

    - `refusal`: the code with which the action is refused. The game then goes on as it was.
    - `events`: these happen in this order, perhaps among others; an empty list means that nothing happens.
      Each is an event, its class, its name, or a mapping of its "type" and some of its fields.
    - `without`: none of these events happens.
    - `view`: some parts of the view, as a mapping.
    - `viewer`: whose view and whose events. Left out, the view is a spectator's and events are whole.
    - `outcome`: the outcome or some of its fields, or "none" while the game goes on.
    """

    # Patterns are nested mappings, so they are kept as JSON text, which is hashable.
    _json: str = attrs.field(eq=_sorted_keys)

    def __init__(
        self,
        *,
        refusal: str | None = None,
        events: Sequence[object] | None = None,
        without: Sequence[object] | None = None,
        view: Mapping[str, object] | None = None,
        viewer: int | Literal["spectator"] | None = None,
        outcome: Outcome | Mapping[str, object] | Literal["none"] | None = None,
    ) -> None:
        parts = {
            "refusal": refusal,
            "events": _event_patterns(events),
            "without": _event_patterns(without),
            "view": view,
            "viewer": as_int(viewer),
            "outcome": outcome,
        }
        self.__attrs_init__(_as_json({key: part for key, part in parts.items() if part is not None}))


@attrs.frozen(init=False)
class Do:
    """One step: an action or a tick, or else its class and its fields, where a card may go by its name.

    >>> Do(king.Place, player=0, hand="Pearls", order="Bubble Tea", expect=Expect(events=["placed"]))
    """

    _json: str = attrs.field(eq=_sorted_keys)
    expect: Expect
    note: str

    def __init__(
        self, action: object = None, /, *, expect: Expect | None = None, note: str = "", **fields: object
    ) -> None:
        if expect is not None and not isinstance(expect, Expect):
            raise expected("expect", "an Expect", expect)
        require_types("note", note, str)
        fields = {key: as_int(part) for key, part in fields.items()}
        if attrs.has(cls := type(action)):
            given = {field.alias: getattr(action, field.name) for field in attrs.fields(cls)}
            action, fields = cls, given | fields
        kind = snake_case(action.__name__) if isinstance(action, type) else action
        table = fields if kind is None else {"do": kind} | fields
        self.__attrs_init__(_as_json(table), expect or Expect(), note)


@attrs.frozen
class Expectations:
    """An `Expect`, read and checked."""

    refusal: str | None = None
    events: tuple[str | dict[str, Any], ...] | None = None
    without: tuple[str | dict[str, Any], ...] | None = None
    view: dict[str, Any] | None = None
    viewer: int | Literal["spectator"] | None = None
    outcome: dict[str, Any] | Literal["none"] | None = None

    @property
    def seat(self) -> int | None:
        return self.viewer if isinstance(self.viewer, int) else None


def expectations(expect: Expect) -> Expectations:
    return from_data(table_of(expect), Expectations)


def table_of(part: Do | Expect) -> dict[str, Any]:
    """The action's name and fields, or the expectations, as a file has them."""
    table: dict[str, Any] = json.loads(part._json)
    return table


def _as_json(parts: Mapping[str, object]) -> str:
    return json.dumps(to_data(parts), ensure_ascii=False)


def _event_patterns(events: Sequence[object] | None) -> object:
    if not isinstance(events, list | tuple):
        return events
    named = (snake_case(event.__name__) if isinstance(event, type) else event for event in events)
    return [{"type": event} if isinstance(event, str) else event for event in named]
