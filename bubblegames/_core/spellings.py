"""Finding a card by its name, however that was typed or pasted."""

from collections.abc import Iterable
from typing import Final

from bubblegames._core.faults import Faults
from bubblegames._core.words import fold, unknown

_SUGGESTIONS: Final = 20


class Spellings:
    """Finds the declared name for a name as somebody typed it."""

    def __init__(self, kind: str, names: Iterable[str], faults: Faults) -> None:
        self._kind = kind
        self._declared = {fold(name): name for name in names}
        self._faults = faults
        self._misses = 0

    def find(self, path: str, typed: str) -> str:
        """The declared name. For an unknown one, this notes the fault and gives an empty string."""
        if declared := self._declared.get(fold(typed)):
            return declared
        # A suggestion costs a pass over every name, so a hopeless file gets only the first few.
        self._misses += 1
        known = self._declared.values() if self._misses <= _SUGGESTIONS else ()
        self._faults.add(path, unknown(self._kind, typed, known))
        return ""
