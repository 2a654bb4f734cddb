"""Choosing the games of a run, so that between them they have every option, and then every pair."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, combinations, product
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
_CANDIDATES = 6
_CANDIDATES_BYTES = 400


def every_config(game: AnyGame) -> st.SearchStrategy[Any]:
    """A built-in game's strategy. Of another's options, only switches and choices have a known range."""
    if strategy := _BUILT_IN.get(game.spec.config):
        return strategy()
    ranges = {field.key: _range(field.hint) for field in fields(game.spec.config)}
    if needed := [
        field.key for field in fields(game.spec.config) if field.required and not ranges[field.key]
    ]:
        raise invalid("config", f"give a config or a strategy, since `{needed[0]}` has no default")
    options = st.fixed_dictionaries(
        {key: st.sampled_from(values) for key, values in ranges.items() if values}
    )
    return options.map(lambda keywords: _made(game, keywords)).filter(bool).flatmap(st.sampled_from)


def known_configs(game: AnyGame, config: object) -> list[Draw]:
    """The printed and the recommended game of each mode, and the levels, unless the caller wants others."""
    strategy = _BUILT_IN.get(game.spec.config)
    if config is not None and not (strategy and config is strategy()):
        return []
    modes = [{field.key: mode} for field in fields(game.spec.config) for mode in choices(field.hint).values()]
    levels = dropper.levels() if game.spec.config is dropper.Config else ()
    wanted = [{}, *modes, *({"mode": "campaign", "level": level} for level in levels)]
    return [Draw((made, None), b"") for keywords in wanted for made in _made(game, keywords)]


def _range(hint: object) -> list[object]:
    return [False, True] if hint is bool else [*choices(hint).values()]


def _made(game: AnyGame, keywords: dict[str, Any]) -> list[object]:
    made: list[object] = []
    for make in (game.spec.config, game.spec.recommended):
        with suppress(TypeError, ValueError):  # The config may need more, or refuse these together.
            made += [config] if (config := make(**keywords)) not in made else []
    return made


def candidates(drawn: Iterator[Draw], games: int) -> list[Draw]:
    found, size = list[Draw](), 0
    while len(found) < games * _CANDIDATES and (size < games * _CANDIDATES_BYTES or len(found) < games):
        found.append(draw := next(drawn))
        size += len(draw.source)
    return found


def solutions(game: AnyGame, offered: list[Draw]) -> Iterable[tuple[Draw, tuple[object, ...]]]:
    """Each list of actions in these configs, once."""
    kinds = shapes.members(game.spec.action)
    lists = ((draw, part) for draw in offered for part in inside(draw.value[0]) if type(part) is tuple)
    return {
        repr(draw.value): (draw, part) for draw, part in lists if part and type(part[0]) in kinds
    }.values()


def covering(game: AnyGame, offered: list[Draw]) -> Iterator[Draw]:
    """The game that adds most options to those so far, or else a known one, or else the rarest pairs."""
    features, played = [_features(draw.value[0]) for draw in offered], Counter[object]()
    printed = [not draw.source and not solutions(game, [draw]) for draw in offered]

    def gain(index: int) -> tuple[float, ...]:
        options, pairs = features[index]
        rarity = sum([1 / (1 + played.get(pair, 0)) ** 2 for pair in pairs])
        return len(options.difference(played)), printed[index], rarity

    left = [*range(len(offered))]
    while left:
        left.remove(best := max(left, key=gain))
        played.update(chain(*features[best]))
        yield offered[best]


def _features(config: object) -> tuple[set[object], list[object]]:
    """A config's options, and its pairs: of its fields' rough values, and of parts that stand in others."""
    paths = dict.fromkeys(options_set(config))
    names = {path[-1] for path in paths}
    own = [*enumerate(outline(config)), *sorted(name for name in names if "." not in name)]
    nested = dict.fromkeys(pair for *outer, name in paths for pair in product(outer, [name]))
    return {*names, *own}, [*combinations(own, 2), *nested]
