"""From a step's name and fields to the game's action, and back, with cards by name."""

from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import Any

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.errors import invalid
from bubblegames._core.files.reading import by_keyword, read
from bubblegames._core.text.names import fold_keyword, snake_case, unknown
from bubblegames.scenario._names import Names
from bubblegames.scenario._steps import Do, table_of

# Copies of a card multiply the readings of a step. The few that differ in legality come early.
_READINGS_TRIED = 10_000


class Script:
    """A step's action with its fields read, but its cards still named."""

    def __init__(self, game: AnyGame, table: dict[str, Any]) -> None:
        self._game = game
        kinds = {snake_case(form.cls.__name__): form for form in _action_shapes(game)}
        typed = table.pop("do")
        form = next((kinds[kind] for kind in kinds if fold_keyword(kind) == fold_keyword(str(typed))), None)
        if form is None:
            raise invalid("do", unknown("action", str(typed), kinds))
        self._cls, faults = form.cls, Faults()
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

    def player(self, players: int) -> int | None:
        """Whose action it is, if it is a seated player's."""
        player = self._values.get("player")
        return player if player in range(players) else None

    def action(self, state: object, players: int, cards: Names) -> Any:
        """The action. Where several cards have a name, it is the first with which the action is legal."""
        numbers = [self._numbers(state, self.player(players), key, cards) for key in self.names]
        build: Callable[..., object] = self._cls
        readings = (
            build(**self._values, **dict(zip(self.names, chosen, strict=True)))
            for chosen in islice(product(*numbers), _READINGS_TRIED)
        )
        first = next(readings)
        if self._game.check(state, first) is None:
            return first
        return next((action for action in readings if self._game.check(state, action) is None), first)

    def _numbers(self, state: object, player: int | None, key: str, cards: Names) -> list[int]:
        known, name = list(self._game.spec.names(state, player, key)), self.names[key]
        if numbers := cards.numbers(name, known):
            return numbers
        if not known:
            raise invalid(key, f"{unknown('card', name, ())}; nothing has a name here now, so give a number")
        raise invalid(key, unknown("card", name, (candidate for candidate, _ in known)))


def by_name(game: AnyGame, state: object, given: Any, players: int, cards: Names) -> Do:
    """The input as a step. A name has its number added where it would otherwise mean another copy."""
    table = table_of(Do(given))
    plain, numbered = {}, {}
    for field in next(form for form in _action_shapes(game) if isinstance(given, form.cls)).fields:
        number = table[field.key]
        if number is None and attrs.fields_dict(type(given))[field.name].default is None:
            del table[field.key]
        elif type(number) is int and _takes_a_name(field):
            known = list(game.spec.names(state, given.player, field.key))
            if name := next((name for name, other in known if other == number), None):
                plain[field.key] = name
                numbered[field.key] = name if cards.numbers(name, known) == [number] else f"{name} #{number}"
    for named in filter(None, (plain, numbered)):
        if Script(game, table | named).action(state, players, cards) == given:
            table |= named
            break
    return Do(table.pop("do"), **table)


def _takes_a_name(field: shapes.Field) -> bool:
    kinds = shapes.members(field.hint)
    return int in kinds and str not in kinds and field.key not in ("player", "ms")


def _action_shapes(game: AnyGame) -> Iterator[shapes.Fields]:
    for member in (*shapes.members(game.spec.action), Tick):
        if isinstance(form := shapes.shape(member), shapes.Fields):
            yield form
