"""How a spreadsheet's cell gives a depth, and effects: `if hit points <= 3 (damage 7) else (damage 3)`."""

import re
import typing
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from typing import Any, Final

import attrs

from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.files.sheets.cells import Notation
from bubblegames._core.text.names import likeness, snake_case, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.fly import _effects as fx
from bubblegames.fly._card_checks import MAX_DEPTH
from bubblegames.fly._cards import DROPS_LEFT, CardKind
from bubblegames.fly._effects import Ability, Count, DrawCards, Effect, Gain, Heal, Hurt, If, Moment, Who

_LONGEST: Final = 50_000
_TOKEN: Final = re.compile(r"[^\W\d_]+|[0-9]+(?:\.[0-9]+)?|[<>]=|[^\s_]")
_SIGNS: Final = str.maketrans({"≤": "<=", "≥": ">=", "×": " x ", "\n": ";", ":": " "})
_BETWEEN: Final = (",", ";", ".", "+", "and", "then")
_VERBS = {snake_case(cls.__name__): cls for cls in typing.get_args(Effect)}
_VERBS |= {"draw": DrawCards, "flip": fx.Roll, "each": fx.ForEach}
_VERBS |= {"add_counters": fx.AddCounter, "remove_counters": fx.RemoveCounter}
_VERBS |= dict.fromkeys(("choose", "choose_one", "may", "you_may"), fx.OneOf)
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
        cls = _VERBS[typed := self._word("effect", _VERBS)]
        parts = dict[str, object](type=(verb := snake_case(cls.__name__)), amount=amount)
        if issubclass(cls, If):
            parts |= self._test(typed) | {"then": self._bracketed(depth)}
            parts["otherwise"] = self._bracketed(depth) if self._take(_ELSE) else None
        elif issubclass(cls, Ability):
            parts |= {"who": self._take(Who), "moment": self._word("moment", Moment)}
            parts["by"] = self._take(["by", "by a", "by an", "by the"]) and self._word("cause", CardKind)
            parts["effects"] = self._bracketed(depth)
        elif cls is fx.ForEach:
            parts["who"] = "others" if self._take(["other"]) else self._take(Who)
            self._take(["frog", "frogs"])
            parts["effects"] = self._bracketed(depth)
        elif cls is fx.OneOf:
            options = [self._bracketed(depth)]
            while self._take(["or", ", or", "; or"]):
                options.append(self._bracketed(depth))
            parts["options"] = [*options, []] if typed.endswith("may") else options
        elif cls is fx.Once:
            self._take(["a", "per", "each"])
            parts |= {"per": self._word("period", ["turn", "game"]), "effects": self._bracketed(depth)}
        else:
            who = self._take(Who)
            parts["amount"] = self._number() if amount is None else amount
            self._take(_UNITS.get(cls, ()))
            parts["who"] = who or self._take(Who)
            parts["per"] = self._take(["per"]) and self._word("count", Count)
            parts["times"] = self._take(["x", "*"]) and self._required_number()
        given = {key: part for key, part in parts.items() if part is not None}
        _check_parts(verb, cls, given)
        match given:  # Cards say "Once a game, when ...", but an ability stands outermost.
            case {"type": "once", "effects": [{"moment": _, "effects": inner} as ability]}:
                return {**typing.cast("dict[str, object]", ability), "effects": [given | {"effects": inner}]}
        return given

    def _test(self, verb: str) -> dict[str, object]:
        if verb == "if":
            count = self._word("count", Count)
            if not (bounds := self._bounds(count)):
                raise self._expected('a comparison such as "<= 3"')
            return {"count": count, **bounds}
        if verb == "flip":
            self._take(["a coin", "coin"])
            return {"sides": 2, "at_least": 2}
        self._take(["a die", "die", "a d", "d"])
        return {"sides": self._number(), **self._bounds("roll")}

    def _bounds(self, count: str) -> dict[str, object]:
        bounds: dict[str, object] = {}
        while sign := self._take(_BOUNDS):
            half = count in fx.HALVES and self._take(["half"])
            number: Any = fx.HALVES[count] if half else self._take(Count) or self._required_number()
            if isinstance(number, int):
                offsets = zip(("at_least", "at_most"), _BOUNDS[sign], strict=True)
                added = {key: number + offset for key, offset in offsets if offset is not None}
            else:
                added = {key: number for key, (its, _) in fx.BOUNDS.items() if sign in (its, its[1:])}
            if added.keys() & bounds.keys():
                raise invalid("", f'"{sign} {number}" is a second limit on the same side; keep one of them')
            bounds |= added
            self._take(["and"])
        return bounds

    def _bracketed(self, depth: int) -> list[dict[str, object]]:
        if depth >= MAX_DEPTH:
            raise invalid("", "the brackets go too deep")
        if not self._take(["("]):
            raise self._expected('"("')
        return self.effects(depth + 1)

    def _take(self, words: Iterable[str]) -> str | None:
        """The longest of the words that comes next, with or without spaces inside it."""
        known = _spellings(*words)
        for length in range(min(len(self._left), 5), 0, -1):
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


@cache  # It saves a tenth of reading a sheet.
def _spellings(*words: str) -> dict[str, str]:
    return {_joined(word.split()): word for word in words}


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
        bounds = " and ".join(f"{fx.BOUNDS[name][0]} {bound}" for name, bound in effect._bounds.items())
        otherwise = f"else ({_written(effect.otherwise)})" if effect.otherwise else ""
        tested = str(getattr(effect, "sides", effect.count))
        return [verb, tested, bounds, f"({_written(effect.then)})", otherwise]
    if isinstance(effect, fx.OneOf):
        may = not effect.options[-1]
        options = effect.options[:-1] if may else effect.options
        return ["may" if may else "choose", " or ".join(f"({_written(option)})" for option in options)]
    inside = f"({_written(fx.inner(effect))})"
    if isinstance(effect, Ability):
        return [verb, whom, effect.moment, f"by {effect.by}" if effect.by else "", inside]
    if isinstance(effect, fx.ForEach):
        return [verb, "frog" if who is Who.ALL else str(who), inside]
    if isinstance(effect, fx.Once):
        return [verb, "a", effect.per, inside]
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
