"""From what was typed as GAME or FILE, --game and --players to a game and its config."""

from contextlib import suppress
from typing import Any

import attrs

from bubblegames import InvalidInput, dropper, fly, king
from bubblegames._cli import files
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import from_source
from bubblegames.scenario import Scenario


def chosen(target: str | None, own: str | None, players: int | None = None) -> tuple[AnyGame, Any]:
    """The game and its recommended config, by default for two players if it can have two."""
    game, options = named(target, own)
    with from_source(target or ""):
        return game, recommended(game, options | ({} if players is None else {"players": players}))


def named(target: str | None, own: str | None) -> tuple[AnyGame, dict[str, Any]]:
    """The game, and the keywords for its config.

    `target` is a game's name, a mode of Dropper, a campaign level's number, or the file of a deck or a
    level. A scenario's file gives any other config. `own` is what was typed after --game.
    """
    games = files.imported(own)
    if target is None and not games:
        raise invalid("", "name a game (king, fly or dropper), a file, or --game MODULE:NAME")
    with from_source(target or ""):
        base, options = (games[0], {}) if target is None else _meant(target, games)
        [game] = games or [base]
        if not issubclass(game.spec.config, base.spec.config):
            raise invalid("", f"this is for the game {base.spec.name}, which --game {own} is not based on")
    return game, options


def recommended(game: AnyGame, options: dict[str, Any]) -> Any:
    with suppress(TypeError, InvalidInput):
        return game.spec.recommended(**{"players": 2} | options)
    try:
        return game.spec.recommended(**options)
    except TypeError as error:
        raise invalid(
            "--game", f"its config needs a default for every field, and `players`: {error}"
        ) from None


def _meant(target: str, games: list[AnyGame]) -> tuple[AnyGame, dict[str, Any]]:
    if (word := target.lower()) in files.GAMES:
        return files.GAMES[word], {}
    if word in ("versus", "endless"):
        return dropper, {"mode": word}
    kind, value = files.read_or_level(target, *games)
    match value:
        case king.Deck():
            return king, {"deck": value}
        case fly.Deck():
            return fly, {"deck": value}
        case dropper.Level():
            return dropper, {"mode": "campaign", "level": value}
        case Scenario(setup=None, steps=()):
            fields = [field for field in attrs.fields(type(value.config)) if field.init]
            return value.game, {field.alias: getattr(value.config, field.name) for field in fields}
    raise invalid("", f"this is a {kind}, not a deck, a level, or a scenario with nothing but a config")
