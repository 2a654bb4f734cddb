"""The modes, options and parts of cards that a config can have, read from its types."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.errors import InvalidInput
from bubblegames._core.text.names import snake_case


def choices(hint: object) -> list[object]:
    """The members of an enum or of a `Literal`, which may be optional."""
    members = form.members if isinstance(form := _shape(hint), shapes.OneOf) else [hint]
    return [it for form in map(_shape, members) if isinstance(form, shapes.Choice) for _, it in form.options]


def fields(cls: object) -> tuple[shapes.Field, ...]:
    return form.fields if isinstance(form := _shape(cls), shapes.Fields) else ()


def all_options(config: type) -> Iterator[str]:
    """Each name that `options_set` could give for a config of this class."""
    for option in fields(config):
        unseen, seen = [(option, "")], set[object]()
        while unseen:
            field, prefix = unseen.pop()
            words, kinds = _alternatives(field, prefix)
            optional = [] if field.required or (words and not prefix) else [field.key]
            yield from (prefix + name for name in (*words.values(), *optional))
            yield from (f"{option.key}.{word}" for word in kinds.values() if word)
            unseen += [(inner, f"{option.key}.") for kind in kinds.keys() - seen for inner in fields(kind)]
            seen |= kinds.keys()


def options_set(value: Any, prefix: str = "", within: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """What a config sets, as `teams`, `mode=versus` or `deck.strike`, each after those that it stands in."""
    declared = attrs.fields_dict(type(value)) if attrs.has(type(value)) else {}
    for field in fields(type(value)) if declared else ():
        held, (words, kinds) = getattr(value, field.name), _alternatives(field, prefix)
        parts = held if isinstance(held, tuple | frozenset) else (held,)
        chosen = [prefix + word for option, word in words.items() if option in parts]
        is_optional = not field.required and (prefix or not words)
        if is_optional and (held is True or held != _default(declared[field.name], value)):
            chosen.append(prefix + field.key)
        yield from ((*within, name) for name in chosen)
        if words and prefix:  # As a moment does, a choice says what the rest of its part is about.
            within += tuple(chosen)
        for part in (part for part in parts if type(part) in kinds):
            inner = prefix or f"{field.key}."
            word = kinds[type(part)]
            yield from [(*within, inner + word)] if word else ()
            yield from options_set(part, inner, (*within, inner + (word or type(part).__name__)))


def _shape(hint: object) -> shapes.Shape:
    try:
        return shapes.shape(hint)
    except InvalidInput:  # A config that is never saved may hold anything.
        return shapes.Anything()


def _leaves(hint: object) -> list[shapes.Shape]:
    """The types that a list or a union comes down to."""
    if isinstance(form := _shape(hint), shapes.Many | shapes.Row | shapes.OneOf):
        return [leaf for part in shapes.parts(form) for leaf in _leaves(part)]
    return [form]


@cache
def _alternatives(field: shapes.Field, prefix: str) -> tuple[dict[object, str], dict[object, str]]:
    """The choices and the classes that a field can hold, with their names. A lone class needs none."""
    leaves = _leaves(field.hint)
    words: dict[object, str] = {}
    for leaf in (leaf for leaf in leaves if isinstance(leaf, shapes.Choice)):
        # In cards, one enum serves many fields, and each member is one part of the language.
        key = snake_case(leaf.cls.__name__) if prefix and leaf.cls else field.key
        words |= {option: f"{key}={word}" for word, option in leaf.options}
    classes = {leaf.cls for leaf in leaves if isinstance(leaf, shapes.Fields)}
    return words, {cls: snake_case(cls.__name__) * (len(classes) > 1) for cls in classes}


def _default(field: Any, value: object) -> object:
    if not hasattr(default := field.default, "factory"):
        return default
    return default.factory(value) if default.takes_self else default.factory()
