"""A scenario's file, and the deck or the level that its config may name."""

from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any, TypeAlias, cast

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, require_between
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import InvalidInput, Problem, expected, invalid, joined
from bubblegames._core.files import migrations
from bubblegames._core.files.documents import from_data, from_source, loads, loads_toml, to_data
from bubblegames._core.files.marks import Seed, marks, typed_by_people, written_as
from bubblegames._core.files.parsing import parse_json, parse_toml
from bubblegames._core.files.reading import by_keyword
from bubblegames._core.files.sheets.workbooks import as_csv, is_sheet
from bubblegames._core.files.toml import as_typed, as_typed_seed
from bubblegames._core.handles import require_game
from bubblegames._core.limits import FORMAT
from bubblegames._core.text.names import fold_keyword, tidy, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.scenario._proofreader import Proofreader
from bubblegames.scenario._scenario import Scenario
from bubblegames.scenario._steps import Do, Expect, Expectations, table_of

Files: TypeAlias = Callable[[str], bytes]
_AnyScenario = Scenario[Any, Any, Any, Any, Any, Any]


@typed_by_people
@attrs.frozen
class ScenarioFile:
    game: str
    format: int | None = None
    name: str = ""
    description: str = ""
    seed: Seed = 0
    recommended: bool = False
    config: dict[str, Any] = attrs.Factory(dict)
    setup: dict[str, Any] | None = None
    steps: tuple[dict[str, Any], ...] = ()
    expect: dict[str, Any] = attrs.Factory(dict)


def load_scenario(
    data: str | bytes | dict[str, Any], *games: AnyGame, source: str = "", files: Files | None = None
) -> _AnyScenario:
    """Read a scenario from TOML, or from the JSON or the plain data that `dumps` or `to_data` makes of one.

    Its `game` names one of `games`, or else a built-in game. `source` is a file's name, for error messages.
    `files(name)` gives the bytes of a deck or a level that the config names. The name is relative, with
    forward slashes and no `..`.
    """
    with from_source(source):
        table, is_json = parsed(data)
        file = from_data(table, ScenarioFile)
        game, faults = find_game(file.game, *games), Faults()
        config, steps, expect = None, {}, Expect()
        version = file.format or migrations.scenario_format(table, is_json=is_json)
        given = ({"recommended": True} if file.recommended else {}) | file.config
        current = migrations.migrated({"config": given}, version, {"config": game.spec.config})
        with faults.within("config"):
            config = _config(game, current["config"], files)
        with faults.within("setup"):
            setup = None if file.setup is None else from_data(file.setup, game.spec.setup)
        for index, step in enumerate(file.steps):
            with faults.within(f"steps[{index}]"):
                steps[index] = _step(step)
        with faults.within("expect"):
            expect = _expect(file.expect)
        if not faults.sound("config", "setup", "steps", "expect"):
            # There will be no scenario to check itself, so look over the parts that could be read.
            Proofreader(game, config, faults).read(steps.items(), expect)
        faults.raise_any()
        about = {"name": tidy(file.name), "description": file.description.strip()}
        return Scenario(game, config, *steps.values(), setup=setup, seed=file.seed, expect=expect, **about)


def find_game(name: str, *games: AnyGame) -> AnyGame:
    """The game that a file names. The name is only ever compared, never imported."""
    from bubblegames import dropper, fly, king

    known: tuple[AnyGame, ...] = (*games, king, fly, dropper)
    for game in games:
        require_game(game)
    alike = [game for game in known if fold_keyword(game.spec.name) == fold_keyword(name)]
    if alike:
        return next((game for game in alike if game in games and game.spec.name == name), alike[0])
    hint = "a game of your own must be passed in, on the command line as --game MODULE:NAME"
    raise invalid("game", f"{unknown('game', name, (game.spec.name for game in known))} ({hint})")


def parsed(data: str | bytes | dict[str, Any]) -> tuple[Any, bool]:
    """The plain data, and whether it was JSON."""
    if isinstance(data, dict):
        return data, False
    # TOML cannot begin with a brace, so JSON is known under any file name.
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    is_json = isinstance(raw, bytes | bytearray) and raw.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    return (parse_json if is_json else parse_toml)(data), is_json


def _config(game: AnyGame, options: dict[str, Any], files: Files | None) -> object:
    """It may name its deck or its level, and may start from the recommended one."""
    from bubblegames import dropper

    if not isinstance(form := shapes.shape(game.spec.config), shapes.Fields):
        return from_data(options, game.spec.config)
    hints: dict[str, Any] = {field.key: field.hint for field in form.fields}
    faults = Faults()
    given = by_keyword(options, [*hints, *form.header, "recommended"], faults)
    with faults.within("recommended"):
        is_advised = "recommended" not in hints and from_data(given.pop("recommended", False), bool)
    for key, part in list(given.items()):
        members = shapes.members(hints.get(key, str))
        # A deck or a level is what people keep in a file of its own.
        kept = [cls for cls in members if isinstance(cls, type) and marks(cls).versioned]
        with faults.within(key):
            if kept == [dropper.Level] and isinstance(part, int | str):
                given.setdefault("mode", "campaign")
            if kept == [dropper.Level] and isinstance(part, int):
                levels = dropper.levels()
                given[key] = to_data(levels[require_between("", part, 1, len(levels)) - 1])
            elif kept and isinstance(part, str):
                given[key] = to_data(_named(part, kept[0], files))
    if faults.sound("recommended", *hints) and not is_advised:
        with faults.within(""):
            config = from_data(given, game.spec.config)
    elif faults.sound_everywhere():
        keywords = {key: part for key, part in given.items() if key in hints}
        for key, part in keywords.items():
            with faults.within(key):
                keywords[key] = from_data(part, hints[key])
        faults.raise_any()
        config = game.spec.recommended(**keywords)
    faults.raise_any()
    return config


def _named(name: str, cls: type[Any], files: Files | None) -> object:
    # A Windows path knows both kinds of slash, and drives, so a name means the same on every system.
    path = PureWindowsPath(name.strip())
    if path.anchor or ".." in path.parts:
        raise invalid("", f"{shown(name)} leaves the scenario's folder; put the file beside the scenario")
    endings = (".toml", ".json", *((".csv", ".tsv", ".xlsx") if hasattr(cls, "from_csv") else ()))
    if path.suffix.lower() not in endings or "\0" in name:
        raise expected("", f"the name of a file that ends in {', '.join(endings)}", name)
    if not callable(files):
        raise invalid("", f"to read {shown(name)}, `load_scenario` needs `files`, from a name to its bytes")
    try:
        data = files(path.as_posix())
        if is_sheet(path.name):
            return cls.from_csv(as_csv(path.name, data)[0])
        return cast("object", (loads if path.suffix.lower() == ".json" else loads_toml)(data, cls))
    except (OSError, KeyError) as error:
        cause = getattr(error, "strerror", None) or "there is no such file"
        raise invalid("", f"{name}: cannot be read: {cause}") from None
    except InvalidInput as error:
        raise InvalidInput(Problem("", f"{name}: {problem}") for problem in error.problems) from None


def _step(table: dict[str, Any]) -> Do:
    faults, words = Faults(), ("do", "note", "expect")
    fields = {key: part for key, part in table.items() if fold_keyword(key) not in words}
    own = by_keyword({key: part for key, part in table.items() if key not in fields}, words, faults)
    with faults.within("do"):
        kind = from_data(own.get("do"), str | None)
    with faults.within("note"):
        note = from_data(own.get("note", ""), str)
    with faults.within("expect"):
        expect = _expect(own.get("expect", {}))
    faults.raise_any()
    return Do(kind, expect=expect, note=note, **fields)


def _expect(table: object) -> Expect:
    return Expect(**attrs.asdict(from_data(table, Expectations), recurse=False))


def _written(scenario: _AnyScenario) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": scenario.game.spec.name,
        "name": scenario.name,
        "description": scenario.description,
        "seed": str(scenario.seed),
        "config": scenario.config,
        "setup": scenario.setup,
        "steps": scenario.steps,
        "expect": scenario.expect,
    }


def _typed_scenario(scenario: _AnyScenario) -> object:
    """Without the parts that are empty, or at their defaults."""
    table = _written(scenario) | {"seed": as_typed_seed(scenario.seed), "expect": table_of(scenario.expect)}
    unsaid = {"config"} if as_typed(scenario.config) == {} else set()
    return _in_words("", {key: part for key, part in table.items() if part and key not in unsaid})


def _written_step(step: Do) -> dict[str, Any]:
    extras = {"note": step.note, "expect": table_of(step.expect)}
    return table_of(step) | {key: part for key, part in extras.items() if part}


def _typed_step(step: Do) -> object:
    return _in_words("", {key: part for key, part in _written_step(step).items() if part is not None})


def _in_words(path: str, data: object) -> object:
    """In what a scenario expects, None is "none", and an event with no fields is its name."""
    if type(data) is list:
        return [_in_words(path, part) for part in data]
    if type(data) is not dict:
        return "none" if data is None else data
    if path in ("expect.events", "expect.without") and data.keys() == {"type"}:
        return data["type"]
    return {key: _in_words(joined(path, key), part) for key, part in data.items()}


written_as(Expect, Any, table_of, _expect, as_typed=lambda expect: _in_words("expect", table_of(expect)))
written_as(Do, dict[str, Any], _written_step, _step, as_typed=_typed_step)
written_as(Scenario, dict[str, Any], _written, load_scenario, as_typed=_typed_scenario)
