"""Telling a step that does something new from one that has been seen, in any game.

A step has traits: the kinds of its input and events, roughly what each of their fields holds, and how often
each kind has happened in the game. It is new if it has a new trait, or two that have never met, or if one of
its kinds has never met some trait of the config, or of the state that it leads to.
"""

import enum
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from bubblegames._core.contract import Step
from bubblegames._core.rng import Stream

_EXACT_UP_TO = 4
# Free text in an event would make new traits for ever.
_MOST_TRAITS = 4_000
_MOST_REMEMBERED = 200_000
_PLACES_KEPT = 6
_COUNTER_BITS = 20


@attrs.define(eq=False)
class Trait:
    """Something that a step can have, with the bits of the traits that it has `met`."""

    bit: int
    met: int = 0
    seen: int = 0
    inspected: int = 0
    places: list[Any] = attrs.Factory(list)

    def keep(self, place: object, rng: Stream) -> None:
        if len(self.places) < _PLACES_KEPT:
            self.places.append(place)
        else:
            self.places[rng.below(_PLACES_KEPT)] = place


class Past(NamedTuple):
    """A game so far: the bits of its `options` and of the kinds that it had, and a counter for each kind."""

    options: int
    ever: int = 0
    last: int = 0
    counters: int = 0


class Rating(NamedTuple):
    """One step: its traits, whether any of them or their pairs are new, and how rare they are."""

    traits: list[Trait]
    is_new: bool
    rarity: float
    past: Past


class _Kind(NamedTuple):
    fields: tuple[str, ...]
    trait: Trait
    ever: int
    last: int
    counter_at: int


class Novelty:
    """All that play has met so far."""

    def __init__(self) -> None:
        self.traits: list[Trait] = []
        self.combinations: list[Trait] = []
        self._named: dict[object, Trait] = {}
        self._kinds: dict[type, _Kind] = {}
        self._summaries: dict[object, tuple[int, list[Trait]]] = {}
        self._bits = (1 << place for place in itertools.count(1))

    def start(self, config: object) -> Rating:
        """The rating of a deal."""
        options, _ = self._traits_of(("config", outline(config)))
        return Rating([], False, 0, Past(options))

    def rate(self, past: Past, given: object, step: Step[Any, Any]) -> Rating:
        """Take note of a step, and say how new and how rare it is."""
        ever, counters = past.ever, past.counters
        bits, last = ever | past.last, 0
        traits: list[Trait] = []
        rough = outline(step.state)
        state_bits, of_state = self._summaries.get(rough) or self._traits_of(rough)
        state_bits |= past.options
        is_new = False
        for part in (given, *step.events):
            kind = self._kinds.get(cls := type(part)) or self._kind(cls)
            if (met := kind.trait.met | state_bits) != kind.trait.met:
                kind.trait.met, is_new = met, True
            counters += 1 << kind.counter_at
            count = counters >> kind.counter_at & (1 << _COUNTER_BITS) - 1
            summary = (cls, count.bit_length(), *[_summary(getattr(part, name)) for name in kind.fields])
            own_bits, own = self._summaries.get(summary) or self._traits_of(summary)
            if last & kind.last:
                own = [*own, again := self._trait((cls, "again"))]
                own_bits |= again.bit
            bits, ever, last = bits | own_bits, ever | kind.ever, last | kind.last
            traits += own
        combination = self._named.get(last) or self._combination(last)
        combination.seen += 1
        is_new, rarity = is_new or combination.seen == 1, 1 / combination.seen
        for trait in traits:
            trait.seen += 1
            rarity += 1 / trait.seen
            if (met := trait.met | bits) != trait.met:
                trait.met, is_new = met, True
        for trait in of_state:
            trait.seen += 1
            rarity += 1 / trait.seen
        traits += (*of_state, combination)
        return Rating(traits, is_new, rarity, Past(past.options, ever, last, counters))

    def _kind(self, cls: type) -> _Kind:
        fields = tuple(field.name for field in attrs.fields(cls)) if attrs.has(cls) else ()
        trait, ever, last = self._trait(cls), next(self._bits), next(self._bits)
        return self._kinds.setdefault(cls, _Kind(fields, trait, ever, last, len(self._kinds) * _COUNTER_BITS))

    def _traits_of(self, summary: tuple[Any, ...]) -> tuple[int, list[Trait]]:
        has_room = len(self.traits) < _MOST_TRAITS
        names = [name for name in _leaves(summary[1:], summary[:1]) if has_room or name in self._named]
        traits = [self._trait(summary[0]), *map(self._trait, names)]
        found = sum(trait.bit for trait in traits), traits
        if len(self._summaries) < _MOST_REMEMBERED:
            self._summaries[summary] = found
        return found

    def _trait(self, name: object) -> Trait:
        if name not in self._named:
            self._named[name] = Trait(next(self._bits))
            self.traits.append(self._named[name])
        return self._named[name]

    def _combination(self, kinds: int) -> Trait:
        """The trait of having just these kinds in one step."""
        self._named[kinds] = Trait(0)
        self.combinations.append(self._named[kinds])
        return self._named[kinds]


def _summary(value: Any) -> object:
    """Roughly what a field holds: a small number, the size of a large one, a length, a word or a name."""
    kind = type(value)
    if kind is tuple:
        kind, value = int, len(value)
    if kind is int:
        if 0 <= value <= _EXACT_UP_TO:
            return value
        return _EXACT_UP_TO + value.bit_length() if value > 0 else -value.bit_length()
    if value is None or isinstance(value, str | bool | enum.Enum):
        return value
    if fields := getattr(kind, "__attrs_attrs__", None):
        parts = [getattr(value, field.name) for field in fields]
        if isinstance(name := getattr(value, "name", None), str):
            # Generated cards share their names, and differ in their lists of effects.
            return frozenset([name, *[tuple(map(type, part)) for part in parts if type(part) is tuple]])
        return tuple(map(_summary, parts))
    return None


def outline(state: object) -> tuple[object, ...]:
    """Roughly what a state's own fields hold. A list counts its entries that are not empty."""
    parts: list[object] = ["state"]
    for field in getattr(type(state), "__attrs_attrs__", ()):
        if type(part := getattr(state, field.name)) is tuple:
            parts.append(_summary(len([*filter(None, part)])))
        elif not hasattr(part, "__attrs_attrs__"):
            parts.append(_summary(part))
        elif field.name != "config" and hasattr(part, "config"):  # A house game's state holds another.
            parts.append(outline(part))
    return tuple(parts)


def _leaves(summary: object, path: tuple[object, ...]) -> Iterator[tuple[object, ...]]:
    if type(summary) is tuple:
        for index, part in enumerate(summary):
            yield from _leaves(part, (*path, index))
    else:
        yield *path, summary
