"""The API reference, from the source's signatures and docstrings."""

import ast
import enum
import inspect
import re
import sys
import typing
from pathlib import Path

import attrs

from tests.snapshots.surface import MODULES, own_members

FILE = Path(__file__).parents[2] / "docs" / "api.md"
INTRODUCTION = """# API reference

Every public name, made from the source by `make snapshots`. Anything that is not here is private. Unions of
events and the set of refusal codes may grow in later releases.
"""
# The public names that are neither classes nor functions, and so have no docstring.
CONSTANTS = {
    "spec": "The game's `Spec`.",
    "SENTENCES": "The English template of every `Phrase` of this game, by its key.",
    "AnyGame": "The type of any `Game`, for code that does not care which.",
    "AnyRecord": "The type of a `Record` of any game.",
    "KingRecord": "The type of a `Record` of Bubble King.",
    "FlyRecord": "The type of a `Record` of BubbleFly.",
    "DropperRecord": "The type of a `Record` of Bubble Dropper.",
    "AnyTable": "The type of a `Table` of any game.",
    "__version__": "The version of this library.",
}


def source(value):
    node = ast.parse(inspect.getsource(sys.modules[value.__module__]))
    for name in value.__qualname__.rpartition("<locals>.")[2].split("."):
        node = next(inner for inner in node.body if getattr(inner, "name", None) == name)
    return node


def shortened(text):
    """Without the six type parameters of a game, which say nothing at a glance."""
    text = re.sub(
        r"\b(Game|Record)\[\w+(, \w+){5}\]", r"\1", text.replace("st.SearchStrategy", "SearchStrategy")
    )
    return re.sub(r"\b(self|cls)(, |(?=\)))", "", text)


def function_heading(name, function):
    node = source(function)
    if "st.composite" in map(ast.unparse, node.decorator_list):
        del node.args.args[0]
        node.returns = ast.Name(f"SearchStrategy[{ast.unparse(node.returns)}]")
    return shortened(f"{name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}").replace("'", '"')


def class_heading(name, cls):
    if issubclass(cls, enum.Enum):
        return f"{name}: " + " | ".join(f'{member.name} = "{member.value}"' for member in cls)
    body = source(cls).body
    if any(getattr(node, "name", "") == "__init__" for node in body):
        return function_heading(name, cls.__init__).removesuffix(" -> None")
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("bubblegames")]
    hints = {
        node.target.id: ast.unparse(node.annotation)
        for base in ours
        for node in source(base).body
        if isinstance(node, ast.AnnAssign) and node.target.id[0] != "_"
    }
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    positional, keywords = [], []
    for key, hint in hints.items():
        default = fields[key].default if key in fields else attrs.NOTHING
        plain = isinstance(default, int | float | str | tuple | None)
        written = (
            f" = {default.value if isinstance(default, enum.Enum) else default!r}" if plain else " = ..."
        )
        declared = f"{key}: {hint}" + ("" if default is attrs.NOTHING else written)
        (keywords if key in fields and fields[key].kw_only else positional).append(declared)
    listed = ", ".join(positional + ["*"] * bool(keywords) + keywords)
    return shortened(f"{name}({listed})").replace("'", '"') if hints else name


def entry(heading, value):
    return f"**`{heading}`**\n\n{inspect.cleandoc(value.__doc__).replace('>>> ', '    ')}\n"


def entries(name, value):
    if name in CONSTANTS:
        yield f"**`{name}`**\n\n{CONSTANTS[name]}\n"
    elif typing.get_args(value):
        members = ", ".join(f"`{member.__name__}`" for member in typing.get_args(value))
        yield f"**`{name}`**\n\nAny of {members}.\n"
    elif callable(value) and not isinstance(value, type):
        yield entry(function_heading(name, value), value)
    elif isinstance(value, type):
        yield entry(class_heading(name, value), value)
        for key, member in own_members(value).items():
            function = inspect.unwrap(getattr(member, "fget", None) or getattr(member, "__func__", member))
            if inspect.isfunction(function):
                heading = function_heading(f"{name}.{key}", function)
                yield entry(
                    heading.replace("() ->", ":") if isinstance(member, property) else heading, function
                )
    else:
        raise LookupError(f"describe {name} in CONSTANTS")


def reference():
    parts = [
        INTRODUCTION,
        " · ".join(f"[{m.__name__}](#{m.__name__.replace('.', '')})" for m in MODULES) + "\n",
    ]
    for module in MODULES:
        parts += [f"## {module.__name__}\n", inspect.cleandoc(module.__doc__) + "\n"]
        for name in sorted(module.__all__, key=lambda name: (name[0].isupper(), name)):
            parts += entries(name, getattr(module, name))
    return "\n".join(parts)


def write():
    FILE.write_text(reference(), encoding="utf-8")
