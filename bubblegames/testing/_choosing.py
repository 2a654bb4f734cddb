"""Choosing the games of a run, so that between them they have every option, and then every pair."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, product
from typing import Any

from hypothesis import strategies as st

from bubblegames import dropper, fly, king
from bubblegames._core.checks import shapes
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import invalid
from bubblegames.testing._contrast import inside
from bubblegames.testing._draws import Draw
from bubblegames.testing._dropper import dropper_configs
from bubblegames.testing._fly import fly_configs
from bubblegames.testing._king import king_configs
from bubblegames.testing._novelty import outline
from bubblegames.testing._options import choices, fields, options_set

_BUILT_IN = {king.Config: king_configs, fly.Config: fly_configs, dropper.Config: dropper_configs}
GAMES_A_ROUND = 24
# For each game that is to be played, so many are drawn, or fewer if they are large.
_DRAWS = 6
_BYTES = 400
# A config and a setup, with the solution to follow, or with none for a whole game.
Planned = tuple[Draw, tuple[object, ...]]


def every_config(game: AnyGame) -> st.SearchStrategy[Any]:
    """A built-in game's strategy. Of another's options, only switches and choices have a known range."""
    if strategy := _BUILT_IN.get(game.spec.config):
        return strategy()
    ranges = {}
    for field in fields(game.spec.config):
        if values := [False, True] if field.hint is bool else choices(field.hint):
            ranges[field.key] = st.sampled_from(values)
        elif field.required:
            raise invalid("config", f"give a config or a strategy, since `{field.key}` has no default")
    made = st.fixed_dictionaries(ranges).map(lambda keywords: [*_made(game, keywords)])
    return made.filter(bool).flatmap(st.sampled_from)


def known_configs(game: AnyGame, config: object) -> list[Draw]:
    """The printed and the recommended game of each mode, and the levels, unless the caller wants others."""
    strategy = _BUILT_IN.get(game.spec.config)
    if config is not None and not (strategy and config is strategy()):
        return []
    modes = [{field.key: mode} for field in fields(game.spec.config) for mode in choices(field.hint)]
    levels = dropper.levels() if game.spec.config is dropper.Config else ()
    wanted = [{}, *modes, *({"mode": "campaign", "level": level} for level in levels)]
    return [Draw((made, None), b"") for keywords in wanted for made in _made(game, keywords)]


def _made(game: AnyGame, keywords: dict[str, Any]) -> Iterator[object]:
    for make in (game.spec.config, game.spec.recommended):
        with suppress(TypeError, ValueError):  # The config may need more, or refuse these together.
            yield make(**keywords)


def chosen(game: AnyGame, known: list[Draw], drawn: Iterator[Draw], games: int) -> Iterator[Planned]:
    """So many games, after all the solutions that are on offer."""
    for done in range(0, games, GAMES_A_ROUND):
        count, offered, size = min(games - done, GAMES_A_ROUND), list[Draw](), 0
        while len(offered) < count or (len(offered) < count * _DRAWS and 0 < size < count * _BYTES):
            offered.append(next(drawn))
            size += len(offered[-1].source)
        offered = offered if done else known + offered
        plans = [(draw, _solution(game, draw.value[0])) for draw in offered]
        yield from {repr(draw.value): (draw, solution) for draw, solution in plans if solution}.values()
        printed = [not draw.source and not solution for draw, solution in plans]
        yield from ((draw, ()) for draw in islice(_covering(offered, printed), count))


def _solution(game: AnyGame, config: object) -> tuple[object, ...]:
    kinds = shapes.members(game.spec.action)
    return next(
        (part for part in inside(config) if type(part) is tuple and part and type(part[0]) in kinds), ()
    )


def _covering(offered: list[Draw], printed: list[bool]) -> Iterator[Draw]:
    """The game that adds most options to those so far, or else a printed one, or else the rarest pairs."""
    features, met, played = [_features(draw.value[0]) for draw in offered], Counter[object](), list[object]()

    def gain(index: int) -> tuple[float, ...]:
        options, pairs = features[index]
        rarity = sum([1 / (1 + met.get(pair, 0)) ** 2 for pair in pairs])
        return -played.count(offered[index].value), len(options.difference(met)), printed[index], rarity

    while True:
        best = max(range(len(offered)), key=gain)
        met.update(chain(*features[best]))
        played.append(offered[best].value)
        yield offered[best]


def _features(config: object) -> tuple[set[object], list[object]]:
    """A config's options, and its pairs: of its fields' rough values, and of parts that stand in others."""
    paths = dict.fromkeys(options_set(config))
    names = {path[-1] for path in paths}
    own = [*enumerate(outline(config)), *sorted(name for name in names if "." not in name)]
    nested = dict.fromkeys(pair for *outer, name in paths for pair in product(outer, [name]))
    return {*names, *own}, [*combinations(own, 2), *nested]
