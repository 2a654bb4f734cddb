"""The public names, signatures and schemas, as one promise a line.

surface.txt holds the promises of 1.0.0, and is never written again. surface-added.txt holds the later ones.
"""

import ast
import enum
import importlib
import inspect
import json
import re
import types
import typing
from pathlib import Path

import attrs

from bubblegames import Tick, arena, schema
from bubblegames._cli import files
from bubblegames.record import record_type

FILE = Path(__file__).parent / "surface.txt"
ADDED = FILE.with_name("surface-added.txt")
PARTS = ("king", "fly", "dropper", "table", "house", "record", "scenario", "bots", "arena", "testing", "rl")
MODULES = [
    importlib.import_module(name) for name in ("bubblegames", *(f"bubblegames.{part}" for part in PARTS))
]


def signature(function):
    """Names, kinds and defaults. Each Python prints annotations its own way, so types are left out."""
    found = inspect.signature(function)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in found.parameters.values()]
    bare = [each.replace(default=...) if inspect.isroutine(each.default) else each for each in bare]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def own_members(cls):
    """The public attributes that a class of ours defines or inherits from another of ours."""
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("bubblegames")]
    declared = {name: None for base in ours for name in inspect.get_annotations(base)}
    members = declared | {name: member for base in ours for name, member in vars(base).items()}
    return {name: member for name, member in members.items() if name[0] != "_" and name != "TestCase"}


def has_public_constructor(cls):
    """A state, a record or an environment is made by the library: its bookkeeping is no promise."""
    if cls.__module__.startswith("bubblegames.rl."):
        return False
    if attrs.has(cls) and not hasattr(cls, "__attrs_init__"):
        return not any(field.init and field.name[0] == "_" for field in attrs.fields(cls))
    own_init = inspect.isfunction(vars(cls).get("__init__")) and typing.Protocol not in cls.__bases__
    return own_init or issubclass(cls, tuple)


def promises(path, value):
    if typing.get_origin(value) in (typing.Union, types.UnionType):
        yield from (f"{path} includes {member.__name__}" for member in typing.get_args(value))
    elif isinstance(value, enum.EnumType):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in value)
    if isinstance(value, type):
        yield path + (signature(value) if has_public_constructor(value) else "")
        for name, member in own_members(value).items():
            if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
                yield f"{path}.{name}{signature(getattr(value, name))}"
            elif not isinstance(member, enum.Enum):
                yield f"{path}.{name}"
    elif typing.get_origin(value) not in (typing.Union, types.UnionType):
        yield path + (signature(value) if inspect.isroutine(value) else "")


def surface():
    lines = [
        line
        for module in MODULES
        for name in module.__all__
        for line in promises(f"{module.__name__}.{name}", getattr(module, name))
    ]
    games = files.GAMES.values()
    hints = [hint for game in games for hint in (*files.public_types(game), record_type(game))]
    for name, body in schema(Tick, arena.Report, *hints)["$defs"].items():
        parts = body.pop("properties", {})
        lines.append(f"schema {name}: {json.dumps(body)}")
        lines += [f"schema {name}.{key}: {json.dumps(part)}" for key, part in parts.items()]
    return lines


def lines_of(file):
    return file.read_text(encoding="utf-8").splitlines()


def subject(line):
    """What a promise is about, and the signature or schema that it promises."""
    name, _, rest = line.partition(": " if line.startswith("schema ") else "(")
    return name, rest


def broken(promised, now):
    """The promises that today's lines neither repeat nor extend."""
    today = dict(map(subject, now))

    def is_kept(name, old):
        if name not in today or old == today[name]:
            return name in today
        if name.startswith("schema "):
            return extends_schema(json.loads(old), json.loads(today[name]))
        return not old or (today[name] and extends_signature(old, today[name]))

    return [line for line in promised if not is_kept(*subject(line))]


def extends_signature(old, new):
    """Whether every call that fitted still fits, with the same defaults."""

    def parameters(text):
        text = re.sub(r"<.*?>|Ellipsis", "...", text)
        found = ast.parse(f"def f({text}: ...").body[0].args
        positional = [(each.arg, each in found.posonlyargs) for each in found.posonlyargs + found.args]
        names = [name for name, _ in positional[len(positional) - len(found.defaults) :]]
        pairs = zip(
            names + [a.arg for a in found.kwonlyargs], found.defaults + found.kw_defaults, strict=True
        )
        defaults = {name: ast.unparse(default) for name, default in pairs if default}
        every = {each.arg for each in ast.walk(found) if isinstance(each, ast.arg)}
        return positional, every, defaults

    (positional, names, defaults), (positional_now, names_now, defaults_now) = map(parameters, (old, new))
    return (
        positional == positional_now[: len(positional)]
        and names <= names_now <= names | defaults_now.keys()
        and defaults.items() <= defaults_now.items()
    )


def extends_schema(old, new):
    """Whether the new schema only adds to the old: more keywords, choices or members, and no required key."""
    if old == new or not (isinstance(old, dict) and isinstance(new, dict)):
        return old == new
    if "anyOf" in new:
        return all(any(extends_schema(was, now) for now in new["anyOf"]) for was in old.get("anyOf", [old]))
    return all(
        key in new and (set(part) <= set(new[key]) if key == "enum" else extends_schema(part, new[key]))
        for key, part in old.items()
    )


def write():
    promised = set(lines_of(FILE))
    ADDED.write_text("".join(f"{line}\n" for line in surface() if line not in promised), encoding="utf-8")
