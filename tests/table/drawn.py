"""Reading a table's text and picture as a person would."""

import re
from xml.etree import ElementTree

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]
_NAME = "|".join(NAMES)
_WINNERS = re.compile(rf"((?:(?:{_NAME})(?:, | and | ))+)(?:wins?|share the win)\b")
_ALL_WIN = re.compile(r"The frogs win|The level is won|\$\d+: ")
_PROMPT = re.compile(rf"(?:{_NAME}) to |to play|^ *> |Making drinks|Equip or discard|standing\.", re.M)


def words_in(svg):
    return " ".join(node.text for node in ElementTree.fromstring(svg).findall(".//{*}text") if node.text)


def winners_drawn(table):
    """The seats that a finished table's text says have won, and those that its picture does."""
    seats = range(len(table.update(None).seats))
    for seat in seats:
        table = table.rename(seat, NAMES[seat])
    return [_winners(words, seats, table) for words in (table.text(None), words_in(table.svg(None)))]


def _winners(words, seats, table):
    assert not _PROMPT.search(words)
    if said := _WINNERS.findall(words):
        return tuple(NAMES.index(name) for name in re.findall(_NAME, " ".join(said)))
    if _ALL_WIN.search(words):
        return tuple(seats)
    # Someone who plays alone for points is shown a score, and no verdict.
    only_a_score = table.record.game.spec.for_points(table.record.config) and table.record.result
    return table.outcome.winners if only_a_score else ()
