"""What saved records and saved tables share: their class, loading one, and why one no longer replays."""

from typing import Any, Union

import attrs

from bubblegames._core.contract import AnySpec
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.files.documents import from_data, from_source, loads
from bubblegames._core.files.marks import Seed, stored

# For types that are made at run time, which mypy cannot follow.
union: Any = Union
sequence: Any = tuple


def class_of(name: str, **hints: Any) -> type[Any]:
    fields = {key: attrs.field(type=hint) for key, hint in hints.items()}
    return attrs.make_class(name, fields, frozen=True, slots=True)


def save_class(spec: AnySpec, noun: str, **own: Any) -> type[Any]:
    """Its fields are how the game was dealt, and then its `own`. Unknown `house_rules` are None."""
    rules = {"rules": int, "house_rules": tuple[str, ...] | None}
    deal = {"config": spec.config, "setup": union[spec.setup, None], "seed": Seed}
    return stored(spec.name)(class_of(spec.name.title() + noun, **rules, **deal, **own))


def load_save(saved_as: type[Any], data: str | bytes | dict[str, Any], source: str, spec: AnySpec) -> Any:
    """Read what `dumps` or `to_data` made, if it was played under this game's house rules."""
    with from_source(source):
        saved = from_data(data, saved_as) if isinstance(data, dict) else loads(data, saved_as)
        if saved.house_rules not in (None, spec.house_rules):
            then, now = (", ".join(rules)[:500] or "none" for rules in (saved.house_rules, spec.house_rules))
            raise invalid("house_rules", f"it was played with other house rules: {then}; this game has {now}")
    return saved


def revisions(played_under: int, spec: AnySpec) -> str:
    """The end of a message about a save, which says so if the rules have been revised since."""
    revised = f"; it was played under rules revision {played_under}, and this is revision {spec.rules}"
    return revised if played_under != spec.rules else ""


def diverged(path: str, why: object, played_under: int, spec: AnySpec) -> InvalidInput:
    return invalid(path, f"the replay diverges: {why}{revisions(played_under, spec)}")


def needs_its_game(noun: str, _data: object) -> Any:
    raise invalid("", f"a {noun} is read with load_{noun}(game, data)")
