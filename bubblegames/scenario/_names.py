"""Cards by name: which one a name means, and from a step's names to the game's action and back."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from typing import Any

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import to_data
from bubblegames._core.files.reading import by_keyword, read
from bubblegames._core.text.names import fold, fold_keyword, likeness, nearest, snake_case, unknown
from bubblegames.scenario._steps import Do, table_of

# A game may have names that are not in its config, so only a near miss of one that is counts as a typo.
_NEAR_MISS = 0.8
_NUMBER = re.compile(r"#\s*(\d{1,9})\s*$")
# Copies of a card multiply the readings of a step. The few that differ in legality come early.
_READINGS_TRIED = 10_000


class Names:
    """The names in a game's config."""

    def __init__(self, game: AnyGame, config: object) -> None:
        self.game, self.config = game, config
        self._declared = {fold(name): name for name in _names_in(to_data(config))}
        self._alike = set(map(likeness, self._declared.values()))
        self._meant: dict[str, str | None] = {}

    def seats(self) -> range:
        return range(self.game.spec.players(self.config))

    def means(self, typed: str, name: str, key: Callable[[str], str] = likeness) -> bool:
        """Whether `typed` is a spelling of `name`. One card's own name never means another card."""
        if typed == name or fold(typed) == fold(name):
            return True
        return key(typed) == key(name) and not {fold(typed), fold(name)} <= self._declared.keys()

    def numbers(self, typed: str, known: Iterable[tuple[str, int]]) -> list[int]:
        """Those of the `known` numbers that go by this name. `Pearls #57` is only the Pearls at 57."""
        pairs = list(known)
        meant = {name for name in {name for name, _ in pairs} if self.means(typed, name)}
        if meant or not (mark := _NUMBER.search(typed)):
            return [number for name, number in pairs if name in meant]
        plain, chosen = typed[: mark.start()], int(mark[1])
        return [number for name, number in pairs if number == chosen and self.means(plain, name)]

    def misspelt(self, typed: str) -> str | None:
        """The name of which `typed` is a near miss, if it is no name itself."""
        if typed not in self._meant:
            known = not self._alike.isdisjoint(map(likeness, (typed, _NUMBER.sub("", typed))))
            self._meant[typed] = None if known else nearest(typed, self._declared.values(), _NEAR_MISS)
        return self._meant[typed]


def _names_in(data: object) -> Iterator[str]:
    """Whatever stands under a key "name", at any depth."""
    if isinstance(data, dict) and isinstance(name := data.get("name"), str):
        yield name
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _names_in(part)


class NamedAction:
    """A step's action with its fields read, but its cards still named."""

    def __init__(self, cards: Names, table: dict[str, Any]) -> None:
        kinds = {snake_case(form.cls.__name__): form for form in _inputs(cards.game)}
        typed = str(table.pop("do"))
        form = next((kinds[kind] for kind in kinds if fold_keyword(kind) == fold_keyword(typed)), None)
        if form is None:
            raise invalid("do", unknown("action", typed, kinds))
        self._cards, self._cls, faults = cards, form.cls, Faults()
        given = by_keyword(table, (field.key for field in form.fields), faults)
        self._values: dict[str, Any] = {}
        self.names: dict[str, str] = {}
        for field in form.fields:
            if field.key not in given:
                if field.required:
                    faults.add(field.key, "this key is missing")
            elif isinstance(part := given[field.key], str) and _takes_a_name(field):
                self.names[field.key] = part
            else:
                with faults.within(field.key):
                    self._values[field.key] = read(part, field.hint)
        faults.raise_any()

    def player(self) -> int | None:
        """Whose action it is, if it is a seated player's."""
        player = self._values.get("player")
        return player if player in self._cards.seats() else None

    def action(self, state: object) -> Any:
        """The action. Where several cards have a name, it is the first with which the action is legal."""
        first = None
        for chosen in islice(product(*(self._numbers(state, key) for key in self.names)), _READINGS_TRIED):
            action = self._cls(**self._values, **dict(zip(self.names, chosen, strict=True)))
            if self._cards.game.check(state, action) is None:
                return action
            first = action if first is None else first
        return first

    def _numbers(self, state: object, key: str) -> list[int]:
        known, name = list(self._cards.game.spec.names(state, self.player(), key)), self.names[key]
        if numbers := self._cards.numbers(name, known):
            return numbers
        advice = "" if known else "; nothing has a name here now, so give a number"
        raise invalid(key, unknown("card", name, (candidate for candidate, _ in known)) + advice)


def by_name(cards: Names, state: object, given: Any) -> Do:
    """The input as a step. A name has its number added where it would otherwise mean another copy."""
    game, table = cards.game, table_of(Do(given))
    plain, numbered = {}, {}
    for field in next(form for form in _inputs(game) if isinstance(given, form.cls)).fields:
        number = table[field.key]
        if number is None and attrs.fields_dict(type(given))[field.name].default is None:
            del table[field.key]
        elif type(number) is int and _takes_a_name(field):
            known = list(game.spec.names(state, given.player, field.key))
            if name := next((name for name, other in known if other == number), None):
                plain[field.key] = name
                numbered[field.key] = name if cards.numbers(name, known) == [number] else f"{name} #{number}"
    for named in filter(None, (plain, numbered)):
        if NamedAction(cards, table | named).action(state) == given:
            table |= named
            break
    return Do(table.pop("do"), **table)


def _takes_a_name(field: shapes.Field) -> bool:
    kinds = shapes.members(field.hint)
    return int in kinds and str not in kinds and field.key not in ("player", "ms")


def _inputs(game: AnyGame) -> list[shapes.Fields]:
    return shapes.classes(game.spec.action) + shapes.classes(Tick)
