"""Which card a name in a scenario means, however it was typed or pasted."""

import re
from collections.abc import Callable, Iterable, Iterator

from bubblegames._core.files.documents import to_data
from bubblegames._core.text.names import fold, likeness, nearest

# A game may have names that are not in its config, so only a near miss of one that is counts as a typo.
_NEAR_MISS = 0.8
_NUMBER = re.compile(r"#\s*(\d{1,9})\s*$")


class Names:
    """The names in a config."""

    def __init__(self, config: object) -> None:
        self._declared = {fold(name): name for name in _names_in(to_data(config))}
        self._alike = set(map(likeness, self._declared.values()))
        self._meant: dict[str, str | None] = {}

    def means(self, typed: str, name: str, key: Callable[[str], str] = likeness) -> bool:
        """Whether `typed` is a spelling of `name`. One card's own name never means another card."""
        if typed == name or fold(typed) == fold(name):
            return True
        return key(typed) == key(name) and not {fold(typed), fold(name)} <= self._declared.keys()

    def numbers(self, typed: str, known: Iterable[tuple[str, int]]) -> list[int]:
        """Those of the `known` numbers that go by this name. `Pearls #57` is only the Pearls at 57."""
        pairs = list(known)
        meant = {name for name in {name for name, _ in pairs} if self.means(typed, name)}
        if meant or not (mark := _NUMBER.search(typed)):
            return [number for name, number in pairs if name in meant]
        plain, chosen = typed[: mark.start()], int(mark[1])
        return [number for name, number in pairs if number == chosen and self.means(plain, name)]

    def misspelt(self, typed: str) -> str | None:
        """The name of which `typed` is a near miss, if it is no name itself."""
        if typed not in self._meant:
            known = not self._alike.isdisjoint(map(likeness, (typed, _NUMBER.sub("", typed))))
            self._meant[typed] = None if known else nearest(typed, self._declared.values(), _NEAR_MISS)
        return self._meant[typed]


def _names_in(data: object) -> Iterator[str]:
    """Whatever stands under a key "name", at any depth."""
    if isinstance(data, dict) and isinstance(name := data.get("name"), str):
        yield name
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _names_in(part)
