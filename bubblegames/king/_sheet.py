"""How a spreadsheet's cell lists Ingredients: `Black Tea, Milk, 2 x Pearls`."""

import re
from collections.abc import Iterable
from typing import Final

from bubblegames._core.errors import invalid
from bubblegames._core.files.sheets.cells import Notation
from bubblegames._core.files.sheets.rows import quoted
from bubblegames._core.text.quoting import shown

_SEPARATORS: Final = ",;+\n、，；"
_ENTRY: Final = re.compile(
    rf'\s*+(?:"((?:[^"]|"")*+)"\s*+|([^"{_SEPARATORS}][^{_SEPARATORS}]*+))?(?:[{_SEPARATORS}]|\Z)'
)
_SEVERAL: Final = re.compile(r"([1-9][0-9]?) ?[x×*] (.+)|(.+) [x×*] ?([1-9][0-9]?)", re.IGNORECASE)
_LONGEST: Final = 50_000


def _read(cell: str) -> list[str]:
    names, position = list[str](), 0
    while position < len(cell):
        if len(cell) > _LONGEST or not (entry := _ENTRY.match(cell, position)):
            raise invalid("", f"expected names between commas, not {shown(cell[position:])}")
        enclosed, bare, position = entry[1], " ".join((entry[2] or "").split()), entry.end()
        if several := _SEVERAL.fullmatch(bare):
            names += [several[2] or several[3]] * int(several[1] or several[4])
        elif enclosed or bare:
            names.append(bare or enclosed.replace('""', '"'))
    return names


def _write(names: Iterable[str]) -> str:
    def written(name: str) -> str:
        is_plain = not re.search(f'["{_SEPARATORS}]|^[-–—]$', name) and not _SEVERAL.fullmatch(name)
        return name if is_plain else quoted(name)

    return ", ".join(map(written, names))


NOTATIONS: Final = {"recipe": Notation(_read, _write)}
