"""Actions to put to a game: ones that might be legal, and ones that are not even well typed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from types import SimpleNamespace
from typing import Any

from bubblegames import fly, king
from bubblegames._core.checks import shapes
from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.limits import DAY_MS
from bubblegames._core.rng import Stream, by_kind
from bubblegames.testing._contrast import inside

_BAD_TICKS: tuple[Any, ...] = (-1, DAY_MS + 1, 1.0, True, "1", None)
_SWEEP = 128
_FAR_OUT = (10**6, -(10**6), 2**64)
_FOREIGN = (SimpleNamespace(player=0), king.Pick(0, 0), fly.Reveal(0))


def plausible(game: AnyGame, state: object, legal: Sequence[Any], rng: Stream, effort: int) -> list[Any]:
    """Well-typed actions of every kind.

    Their fields hold what the legal actions use, its neighbours, numbers from the view, and far too much.
    """
    forms, player = shapes.classes(game.spec.action), rng.pick(legal).player if legal else 0
    on_show = sorted({part for part in inside(game.view(state, player)) if type(part) is int})
    leads = on_show if len(on_show) <= effort else [rng.pick(on_show) for _ in range(effort)]
    models = defaultdict(list, by_kind(legal))
    used: dict[str, dict[object, None]] = {"player": dict.fromkeys(action.player for action in legal)}
    for form in forms:
        for field in form.fields:
            values = dict.fromkeys(getattr(action, field.name) for action in models[form.cls])
            used.setdefault(field.key, {}).update(values)
    found: list[object] = []
    for form in forms:
        pools = [_pool(field.hint, list(used[field.key])) for field in form.fields]
        if not all(pools):
            continue
        rows: list[Sequence[object]]
        if prod(map(len, pools)) <= effort:
            rows = list(product(*pools))
        else:
            rows = [[rng.pick(pool) for pool in pools] for _ in range(effort)]
        for pool, field in zip(pools, form.fields, strict=True):
            if int in shapes.members(field.hint):
                named = [number for _, number in game.spec.names(state, player, field.key)]
                extras = _FAR_OUT if field.key == "player" else (*_FAR_OUT, *leads, *named)
                pool[:] = dict.fromkeys([*pool, *extras])
        # Most gaps in a list of actions are one field away from an action that is on it.
        for _ in range(1 + effort // 32):
            model = rng.pick(models[form.cls]) if models[form.cls] else None
            base = [getattr(model, field.name) for field in form.fields] if model else rng.pick(rows)
            rows += [[*base[:i], other, *base[i + 1 :]] for i, pool in enumerate(pools) for other in pool]
        found += _built(form, rows)
    return found


def ill_typed(game: AnyGame, models: Sequence[object]) -> list[Any]:
    """Each of the models with `True`, `1.0`, `"1"` and the like in each of its ints, bad ticks, and more."""
    own = shapes.members(game.spec.action)
    found: list[object] = [action for action in _FOREIGN if type(action) not in own]
    found += map(Tick, _BAD_TICKS)
    for form in shapes.classes(game.spec.action):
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
        with suppress(TypeError, ValueError):  # An action may check its own fields, and cannot be ill made.
            yield form.cls(**dict(zip(keys, row, strict=True)))
