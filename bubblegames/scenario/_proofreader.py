"""Finding a scenario's typos without playing it. One in `without` would otherwise pass unnoticed."""

from collections.abc import Iterable
from typing import Any

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import AnyGame, Outcome
from bubblegames._core.errors import joined
from bubblegames._core.files.documents import from_data
from bubblegames._core.text.names import fold_keyword, likeness, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.scenario._matching import is_index
from bubblegames.scenario._names import NamedAction, Names
from bubblegames.scenario._steps import Do, Expect, expectations, table_of


class Proofreader:
    """Notes faults in steps and expectations. With no `config`, it checks what it can without one."""

    def __init__(self, game: AnyGame, config: object, faults: Faults) -> None:
        self._names, self._faults = Names(game, config), faults

    def read(self, steps: Iterable[tuple[int, Do]], closing: Expect) -> None:
        for index, step in steps:
            path, action = f"steps[{index}]", table_of(step)
            self._expect(f"{path}.expect", step.expect, acts=bool(action))
            if "do" in action:
                with self._faults.within(path):
                    for key, name in NamedAction(self._names, action).names.items():
                        self._name(joined(path, key), name)
            elif action:
                self._faults.add(f"{path}.do", "this key is missing: it names the action")
        self._expect("expect", closing, acts=False)

    def _expect(self, path: str, expect: Expect, *, acts: bool) -> None:
        spec, config, faults = self._names.game.spec, self._names.config, self._faults
        with faults.within(path):
            expected = expectations(expect)
            if expected.refusal is not None and not acts:
                faults.add(f"{path}.refusal", "only a step that does something can be refused")
            if isinstance(expected.viewer, int) and config is not None:
                faults.between(f"{path}.viewer", expected.viewer, 0, spec.players(config) - 1)
            for key, patterns in (("events", expected.events), ("without", expected.without)):
                for index, pattern in enumerate(patterns or ()):
                    self._pattern(f"{path}.{key}[{index}]", pattern, (spec.event,))
            self._pattern(f"{path}.view", expected.view, (spec.view,))
            self._pattern(f"{path}.outcome", expected.outcome, (Outcome,))

    def _pattern(self, path: str, pattern: object, hints: tuple[object, ...]) -> None:
        forms = [shapes.shape(member) for hint in hints for member in shapes.members(hint)]
        items = tuple(form.item for form in forms if isinstance(form, shapes.Many))
        classes = [form for form in forms if isinstance(form, shapes.Fields)]
        enums = [form.cls for form in forms if isinstance(form, shapes.Choice) and form.cls]
        if isinstance(pattern, list) and items:
            for index, part in enumerate(pattern):
                self._pattern(f"{path}[{index}]", part, items)
        elif isinstance(pattern, dict) and (classes or items):
            self._table(path, pattern, classes, items)
        elif isinstance(pattern, str) and likeness(pattern) != "none":
            is_word = all(isinstance(form, shapes.Choice) or form == shapes.shape(None) for form in forms)
            if is_word and len(set(enums)) == 1:
                with self._faults.within(path):
                    from_data(pattern, enums[0])
            elif pattern.strip().isdecimal() and shapes.Scalar(str) not in forms and not classes:
                self._faults.add(path, f"a number is written without quotes, not as {shown(pattern)}")
            elif not enums:
                self._name(path, pattern)

    def _table(
        self, path: str, pattern: dict[str, Any], classes: list[shapes.Fields], items: tuple[object, ...]
    ) -> None:
        parts = {fold_keyword(key): (key, part) for key, part in pattern.items()}
        tags = [form.tag for form in classes if form.tag]
        if tags and "type" in parts:
            tag = str(parts.pop("type")[1])
            classes = [form for form in classes if fold_keyword(form.tag or "") == fold_keyword(tag)]
            if not classes:
                self._faults.add(joined(path, "type"), unknown("type", tag, tags))
                return
        fields = [field for form in classes for field in form.fields]
        for folded, (key, part) in parts.items():
            inner = items if is_index(key) else tuple(f.hint for f in fields if fold_keyword(f.key) == folded)
            here = joined(path, key)
            if inner:
                self._pattern(here, part, inner)
            elif fields:
                self._faults.add(here, unknown("key", key, (field.key for field in fields)))
            else:
                self._faults.add(here, "this is a list, so the key must be a position: 0, 1, ...")

    def _name(self, path: str, typed: str) -> None:
        if meant := self._names.misspelt(typed):
            self._faults.add(path, f"unknown card {shown(typed)}; did you mean {shown(meant)}?")
