"""Card names: which card a typed one means, and which two a player could confuse."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Final

from bubblegames._core.checks.faults import Faults
from bubblegames._core.text.names import fold, likeness, unknown
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import grouped

# A suggestion costs a pass over every name, so a hopeless file gets only the first few.
_SUGGESTIONS: Final = 20
_LETTERS_COMPARED: Final = 1_000_000
# Cyrillic, Greek and odd Latin letters, over the plain ones that they are drawn like.
_HOMOGLYPHS: Final = str.maketrans(
    "АВЕКМНОРСТУХЅІЈԚԜаеорсухѕіјһԁԛԝЁёЇїΑΒΕΖΗΙΚΜΝΟΡΤΥΧοινρυαϲıɡ",
    "ABEKMHOPCTYXSIJQWaeopcyxsijhdqwËëÏïABEZHIKMNOPTYXoivpuacig",
)


class CardNames:
    """Finds the declared name for a name as somebody typed it."""

    def __init__(self, kind: str, names: Iterable[str], faults: Faults) -> None:
        self._kind = kind
        self._names = dict.fromkeys(names)
        self._faults = faults
        self._misses = 0

    def matches(self, typed: str) -> list[str]:
        """The declared names that fit best: exactly, or else by `fold`, or else by `likeness`."""
        if typed in self._names:
            return [typed]
        return self._by_fold.get(fold(typed), [])[-1:] or self._by_likeness.get(likeness(typed), [])

    def find(self, path: str, typed: str) -> str:
        """The declared name. For an unknown or ambiguous one, this notes the fault and gives ""."""
        meant = self.matches(typed)
        if len(meant) == 1:
            return meant[0]
        if meant:
            either = " or ".join(map(shown, meant[:3]))
            self._faults.add(path, f"the {self._kind} {shown(typed)} could be {either}; rename one of them")
        else:
            self._misses += 1
            early = self._misses <= _SUGGESTIONS
            cheap = early and self._misses * sum(map(len, self._names)) <= _LETTERS_COMPARED
            self._faults.add(path, unknown(self._kind, typed, self._names if cheap else ()))
        return ""

    @cached_property
    def _by_fold(self) -> dict[str, list[str]]:
        return grouped(self._names, fold)

    @cached_property
    def _by_likeness(self) -> dict[str, list[str]]:
        return grouped((names[-1] for names in self._by_fold.values()), likeness)


class Box:
    """The cards of one kind, from which a setup takes those that it names."""

    def __init__(self, kind: str, cards: Sequence[Any], faults: Faults) -> None:
        self.faults, self.taken = faults, set[int]()
        self._left: dict[str, list[int]] = {}
        for index, card in enumerate(cards):
            self._left.setdefault(card.name, []).append(index)
        self._spellings = CardNames(kind, self._left, faults)

    def take(self, path: str, name: str) -> int | None:
        """The id of the first copy that has not been named yet, or None after a fault."""
        copies = self._left.get(self._spellings.find(path, name))
        if copies:
            self.taken.add(copies[0])
            return copies.pop(0)
        if copies is not None:
            self.faults.add(path, f"{shown(name)} is used more often than the deck has it")
        return None

    def others(self, cards: Sequence[int]) -> list[int]:
        return [card for card in cards if card not in self.taken]

    def take_all(self, path: str, names: Sequence[str]) -> tuple[int, ...]:
        cards = [self.take(f"{path}[{index}]", name) for index, name in enumerate(names)]
        return tuple([card for card in cards if card is not None])


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each name that a player could not tell from an earlier, different one, as `(earlier, later)`."""
    different = [spellings[0] for spellings in grouped(names, fold).values()]
    earlier: dict[str, str] = {}
    for key in (likeness, lambda name: likeness(name.translate(_HOMOGLYPHS))):
        for first, *others in grouped(different, key).values():
            earlier.update(dict.fromkeys(others, first))
    return [(earlier[name], name) for name in different if name in earlier]
