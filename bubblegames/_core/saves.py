"""The class that stands for a saved record or a saved table of one game."""

from typing import Any, Union

import attrs

from bubblegames._core.contract import Spec
from bubblegames._core.wire import Seed, stored

# For types that are made at run time, which mypy cannot follow.
union: Any = Union
sequence: Any = tuple


def save_class(spec: Spec[Any, Any, Any, Any, Any, Any], noun: str, **own: Any) -> type[Any]:
    """Its fields are how the game was dealt, and then its `own`."""
    hints = {"rules": int, "config": spec.config, "setup": union[spec.setup, None], "seed": Seed, **own}
    fields = {name: attrs.field(type=hint) for name, hint in hints.items()}
    return stored(spec.name)(attrs.make_class(spec.name.title() + noun, fields, frozen=True, slots=True))
