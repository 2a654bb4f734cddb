"""A scenario's config, which may name its deck or its level, and may start from the recommended one."""

from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any, TypeAlias, cast

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, require_between
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import InvalidInput, Problem, invalid
from bubblegames._core.files.documents import from_data, loads, loads_toml, to_data
from bubblegames._core.files.marks import marks
from bubblegames._core.files.reading import by_keyword
from bubblegames._core.files.sheets.workbooks import as_csv, is_sheet
from bubblegames._core.text.quoting import shown

Files: TypeAlias = Callable[[str], bytes]


def read_config(game: AnyGame, options: dict[str, Any], files: Files | None) -> object:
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
                given[key] = to_data(
                    dropper.levels()[require_between("", part, 1, len(dropper.levels())) - 1]
                )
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
        raise invalid("", f"expected the name of a file that ends in {', '.join(endings)}, not {shown(name)}")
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
