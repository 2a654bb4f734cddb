"""How a spreadsheet's cell gives a depth, and effects: `if hit points <= 3 (damage 7) else (damage 3)`."""

import re
import typing
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any, Final

import attrs

from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.files.sheets.cells import Notation
from bubblegames._core.text.names import likeness, snake_case, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.fly._cards import DROPS_LEFT
from bubblegames.fly._effects import Ability, Count, DrawCards, Effect, Gain, Heal, Hurt, If, Moment, Who

_LONGEST: Final = 50_000
_DEEPEST: Final = 3
_TOKEN: Final = re.compile(r"[^\W\d_]+|[0-9]+(?:\.[0-9]+)?|[<>]=|[^\s_]")
_SIGNS: Final = str.maketrans({"≤": "<=", "≥": ">=", "×": " x ", "\n": ";", ":": " "})
_BETWEEN: Final = (",", ";", ".", "+", "and", "then")
_VERBS: Final = {snake_case(cls.__name__): cls for cls in typing.get_args(Effect)} | {"draw": DrawCards}
_ELSE: Final = [before + word for before in ("", ",", ";") for word in ("else", "otherwise")]
_UNITS: Final = {DrawCards: ["card", "cards"], Gain: ["hp"], Heal: ["hp"], Hurt: ["hp"]}
# What each comparison makes of its number: the least and the most.
_BOUNDS: Final = {">=": (0, None), ">": (1, None), "<=": (None, 0), "<": (None, -1), "=": (0, 0)}


class _Reader:
    """Reads a cell's words from left to right, into the plain data of effects."""

    def __init__(self, cell: str) -> None:
        if len(cell) > _LONGEST:
            raise invalid("", f"a cell of effects has at most {_LONGEST:,} characters")
        text = likeness(cell.translate(_SIGNS))
        self._left = [] if text.rstrip(".") in ("none", "no effect") else _TOKEN.findall(text)[::-1]

    def effects(self, depth: int = 0) -> list[dict[str, object]]:
        """Effects up to the end of the cell or, inside brackets, to the closing one."""
        found: list[dict[str, object]] = []
        while True:
            separated = not found
            while self._take(_BETWEEN):
                separated = True
            if self._take([")"]) if depth else not self._left:
                return found
            if not separated or not self._left:
                raise self._expected('a comma or ")"' if depth else "a comma")
            found.append(self._effect(depth))

    def _effect(self, depth: int) -> dict[str, object]:
        amount = self._number()
        cls = _VERBS[self._word("effect", _VERBS)]
        parts = dict[str, object](type=(verb := snake_case(cls.__name__)), amount=amount)
        if cls is If:
            parts |= {"count": self._word("count", Count), **self._bounds(), "then": self._bracketed(depth)}
            parts["otherwise"] = self._bracketed(depth) if self._take(_ELSE) else None
        elif issubclass(cls, Ability):
            parts |= {"who": self._take(Who), "moment": self._word("moment", Moment)}
            parts["effects"] = self._bracketed(depth)
        else:
            who = self._take(Who)
            parts["amount"] = self._number() if amount is None else amount
            self._take(_UNITS.get(cls, ()))
            parts["who"] = who or self._take(Who)
            parts["per"] = self._take(["per"]) and self._word("count", Count)
            parts["times"] = self._take(["x", "*"]) and self._required_number()
        given = {key: part for key, part in parts.items() if part is not None}
        _check_parts(verb, cls, given)
        return given

    def _bounds(self) -> Mapping[str, int]:
        bounds: dict[str, int] = {}
        while sign := self._take(_BOUNDS):
            number = self._required_number()
            offsets = zip(("at_least", "at_most"), _BOUNDS[sign], strict=True)
            added = {key: number + offset for key, offset in offsets if offset is not None}
            if added.keys() & bounds.keys():
                raise invalid("", f'"{sign} {number}" is a second limit on the same side; keep one of them')
            bounds |= added
            self._take(["and"])
        if not bounds:
            raise self._expected('a comparison such as "<= 3"')
        return bounds

    def _bracketed(self, depth: int) -> list[dict[str, object]]:
        if depth >= _DEEPEST:
            raise invalid("", "the brackets go too deep")
        if not self._take(["("]):
            raise self._expected('"("')
        return self.effects(depth + 1)

    def _take(self, words: Iterable[str]) -> str | None:
        """The longest of the words that comes next, with or without spaces inside it."""
        known = {_joined([word]): word for word in words}
        for length in range(min(len(self._left), 4), 0, -1):
            if word := known.get(_joined(self._left[-length:][::-1])):
                del self._left[-length:]
                return str(word)
        return None

    def _word(self, kind: str, words: Iterable[str]) -> str:
        if word := self._take(words):
            return word
        if not self._left or not self._left[-1].isalpha():
            raise self._expected(f"the name of {'an' if kind == 'effect' else 'a'} {kind}")
        typed = " ".join(takewhile(str.isalpha, self._left[:-4:-1]))
        raise invalid("", unknown(kind, typed, map(_spaced, words)))

    def _number(self) -> int | None:
        return int(self._left.pop()) if self._left and re.fullmatch("[0-9]{1,9}", self._left[-1]) else None

    def _required_number(self) -> int:
        if (number := self._number()) is None:
            raise self._expected("a whole number")
        return number

    def _expected(self, what: str) -> InvalidInput:
        return invalid(
            "", f"expected {what} at {shown(' '.join(self._left[:-9:-1])) if self._left else 'the end'}"
        )


def _check_parts(verb: str, cls: Any, given: dict[str, object]) -> None:
    fields = attrs.fields_dict(cls)
    for key in given.keys() - fields.keys() - {"type"}:
        raise invalid("", f"{shown(_spaced(verb))} takes no {key}, so leave out {shown(given[key])}")
    if "amount" in fields and "amount" not in given and fields["amount"].default is attrs.NOTHING:
        raise invalid("", f'{shown(_spaced(verb))} needs an amount, as in "{_spaced(verb)} 2"')


def _joined(words: Iterable[str]) -> str:
    """One spelling for `hit points`, `hit_points` and `hp`."""
    return "".join(words).replace("_", "").replace("hitpoints", "hp")


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _written(effects: Iterable[Effect]) -> str:
    return ", ".join(_spaced(" ".join(filter(None, _words(effect)))) for effect in effects)


def _words(effect: Effect) -> list[str]:
    verb, who = snake_case(type(effect).__name__), getattr(effect, "who", Who.CURRENT)
    whom = "" if who is Who.CURRENT else str(who)
    if isinstance(effect, If):
        bounds = [
            f"{sign} {bound}"
            for sign, bound in ((">=", effect.at_least), ("<=", effect.at_most))
            if bound is not None
        ]
        otherwise = f"else ({_written(effect.otherwise)})" if effect.otherwise else ""
        return [verb, effect.count, " and ".join(bounds), f"({_written(effect.then)})", otherwise]
    if isinstance(effect, Ability):
        return [verb, whom, effect.moment, f"({_written(effect.effects)})"]
    per = getattr(effect, "per", None)
    times = f"x{effect.times}" if effect.times > 1 else ""
    return [verb, str(getattr(effect, "amount", "")), whom, f"per {per}" if per else "", times]


def _read_depth(cell: str) -> str:
    """A depth's name, or the number of lines that its card shows, which is how often it works (F5)."""
    lines = re.fullmatch(r"([123])(?:[.,]0+)?(?: lines?)?", likeness(cell[:50]))
    return next(depth for depth, left in DROPS_LEFT.items() if left == int(lines[1])) if lines else cell


NOTATIONS: Final = {
    "effects": Notation(lambda cell: _Reader(cell).effects(), _written),
    "depth": Notation(_read_depth, str),
}
