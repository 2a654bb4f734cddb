"""What a game's events say about its cards, for the arena to count."""

from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from bubblegames._core.text.names import snake_case

# A card's pile, its name, what happened, for which player, and how much.
Mention: TypeAlias = tuple[str, str, str, int | None, int]
COUNTED: Final = ("dealt", "offered", "taken", "used")
_VERBS: Final = {verb: verb for verb in COUNTED} | {"bought": "taken", "played": "used"}


def plain_mentions(_state: object, events: Sequence[object], /) -> Iterator[Mention]:
    """Each event with a `card`. Its class's name ends in one of the verbs, or says what the card did."""
    for event in events:
        if (card := getattr(event, "card", None)) is not None:
            words = snake_case(type(event).__name__).split("_")
            verb = _VERBS.get(words[-1])
            what, amount = (verb, 1) if verb else (" ".join(words), getattr(event, "amount", 0))
            yield "card", str(getattr(card, "name", card)), what, getattr(event, "player", None), amount
