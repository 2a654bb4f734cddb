"""Actions to put to a game: ones that might be legal, and ones that are not even well typed."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from bubblegames._core import shapes
from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.dice import Dice
from bubblegames._core.limits import DAY_MS

BAD_TICKS: tuple[Any, ...] = (-1, DAY_MS + 1, 1.0, True, "1", None)
_SWEEP = 128


class Stranger:
    """An action of no game."""

    player = 0

    def __repr__(self) -> str:
        return "an object that is no action"


def plausible(game: AnyGame, players: int, legal: Sequence[object], dice: Dice, effort: int) -> list[Any]:
    """Well-typed actions of every kind, made from the values that the legal ones use and their neighbours."""
    forms = _forms(game)
    models: dict[type, list[object]] = {form.cls: [] for form in forms}
    for action in legal:
        models.setdefault(type(action), []).append(action)
    used: dict[str, dict[object, None]] = {"player": dict.fromkeys(range(players))}
    for form in forms:
        for field in form.fields:
            values = dict.fromkeys(getattr(action, field.name) for action in models[form.cls])
            used.setdefault(field.key, {}).update(values)
    found: list[object] = []
    for form in forms:
        pools = [_pool(field.hint, list(used[field.key])) for field in form.fields]
        rows: list[Sequence[object]]
        if prod(map(len, pools)) <= effort:
            rows = list(product(*pools))
        else:
            rows = [[dice.pick(pool) for pool in pools] for _ in range(effort)]
            # Most gaps in a list of actions are one field away from an action that is on it.
            for _ in range(1 + effort // 32 if models[form.cls] else 0):
                model = dice.pick(models[form.cls])
                base = [getattr(model, field.name) for field in form.fields]
                rows += [[*base[:i], other, *base[i + 1 :]] for i, pool in enumerate(pools) for other in pool]
        found += _built(form, rows)
    return found


def ill_typed(game: AnyGame, models: Sequence[object]) -> list[Any]:
    """Each of the models with `True`, `1.0`, `"1"` and the like in each of its ints, bad ticks, and more."""
    found: list[object] = [Stranger(), *(Tick(ms) for ms in BAD_TICKS)]
    for form in _forms(game):
        for model in (model for model in models if type(model) is form.cls):
            base = [getattr(model, field.name) for field in form.fields]
            for i, field in enumerate(form.fields):
                if int in (kinds := shapes.members(field.hint)):
                    number = base[i] if type(base[i]) is int else 1
                    # These compare equal to the legal value, so a look in the legal list would let them by.
                    twins = [float(number), str(number), bool(number), None]
                    wrong = [twin for twin in twins if type(twin) not in kinds]
                    found += _built(form, [[*base[:i], twin, *base[i + 1 :]] for twin in wrong])
    return found


def _forms(game: AnyGame) -> list[shapes.Fields]:
    forms = map(shapes.shape, shapes.members(game.spec.action))
    return [form for form in forms if isinstance(form, shapes.Fields)]


def _pool(hint: object, used: list[object]) -> list[object]:
    pool: list[object] = []
    for member in shapes.members(hint):
        match shapes.shape(member):
            case shapes.Scalar(kind) if kind is int:
                numbers = {0, 1, *(value for value in used if type(value) is int)}
                low, high = min(numbers) - 1, max(numbers) + 1
                near = {number + step for number in numbers for step in (-1, 0, 1)}
                pool += range(low, high + 1) if high - low <= _SWEEP else sorted(near)
            case shapes.Scalar(kind) if kind is bool:
                pool += [False, True]
            case shapes.Scalar(kind) if kind is type(None):
                pool.append(None)
            case shapes.Choice(options):
                pool += [option for _, option in options]
            case _:
                pool += [value for value in used if value is not None and type(value) is not int]
    return pool


def _built(form: shapes.Fields, rows: Sequence[Sequence[object]]) -> Iterator[object]:
    keys = [field.key for field in form.fields]
    for row in rows:
        try:
            yield form.cls(**dict(zip(keys, row, strict=True)))
        except (TypeError, ValueError):  # An action may check its own fields, and then cannot be ill made.
            continue
