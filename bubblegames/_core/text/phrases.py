"""Events as sentences, and actions as commands, for a game that has no words of its own too."""

import enum
from collections.abc import Iterator, Mapping, Sequence

import attrs

from bubblegames._core.errors import expected
from bubblegames._core.files.marks import written_as
from bubblegames._core.text.names import snake_case
from bubblegames._core.text.quoting import columns, printable


class Args(Mapping[str, str | int]):
    """A read-only mapping that hashes."""

    def __init__(self, entries: Mapping[str, str | int]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: str) -> str | int:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


written_as(Args, dict[str, str | int], dict, Args)


@attrs.frozen
class Phrase:
    """An event in words. `text` is English, on one line.

    To translate it, look up the stable `key` and fill in `args`, a mapping of names and numbers:
    `catalogue[phrase.key].format(**phrase.args)`. A log may skip a phrase that is mere `bookkeeping`.
    """

    text: str
    key: str
    args: Args = attrs.field(default=Args({}), converter=Args)
    bookkeeping: bool = False


def worded(
    sentences: Mapping[str, str], key: str, /, *, bookkeeping: bool = False, **args: str | int
) -> Phrase:
    """The phrase that a game's table of `sentences` has under this key."""
    plain = {name: printable(str(arg)) if isinstance(arg, str) else arg for name, arg in args.items()}
    return Phrase(sentences[key].format_map(plain), key, plain, bookkeeping)


def name_of(player: int, names: Sequence[str], seat_word: str = "Player") -> str:
    """The name that a front-end gave the seat, or else the game's word for one and its number."""
    if isinstance(names, str) or not isinstance(names, (list, tuple, Sequence)):
        raise expected("names", "a list of the players' names", names)
    if 0 <= player < len(names) and names[player]:
        return str(names[player])
    return f"{seat_word} {player}"


def short_names(names: Sequence[str], players: int, room: int, seat_word: str = "Player") -> list[str]:
    """Each seat's name, cut to `room` columns, so that it leaves a caption room for its other words."""
    short = []
    for player in range(players):
        name = printable(name_of(player, names, seat_word))[: 4 * room]  # Accents take no room.
        while columns(name) > room:
            name = f"{name[:-2]}…"
        short.append(name)
    return short


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], joint: str = "and") -> str:
    """As in `Ann, Ben and Cy`."""
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def plain_narrate(
    view: object, event: object, /, *, names: Sequence[str] = (), seat_word: str = "Player"
) -> Phrase:
    """Any event by its class and fields, as in `Ann: led (card 4).`"""
    args = {name: part if type(part) is int else _spelled(part) for name, part in _given(event).items()}
    sentence = snake_case(type(event).__name__).replace("_", " ")
    if details := ", ".join(f"{name.replace('_', ' ')} {{{name}}}" for name in args if name != "player"):
        sentence += f" ({details})"
    if "player" in args:
        args["player"] = name_of(seat, names, seat_word) if isinstance(seat := args["player"], int) else seat
    sentence = f"{{player}}: {sentence}." if "player" in args else f"{sentence[0].upper()}{sentence[1:]}."
    plain = {name: printable(arg) if isinstance(arg, str) else arg for name, arg in args.items()}
    return Phrase(sentence.format(**plain), snake_case(type(event).__name__), plain)


def plain_command(view: object, action: object, /) -> str:
    """Any action by its class and fields, as in `play 4` or `move row 2 column 3`."""
    parts = _given(action)
    parts.pop("player", None)
    named = attrs.has(cls := type(action)) and len(attrs.fields(cls)) > 2
    words = [f"{name.replace('_', ' ')} " * named + _spelled(part) for name, part in parts.items()]
    return printable(" ".join([snake_case(cls.__name__).replace("_", " "), *words]))


def _given(value: object) -> dict[str, object]:
    """The fields that hold something."""
    fields = attrs.fields(cls) if attrs.has(cls := type(value)) else ()
    return {field.alias: part for field in fields if (part := getattr(value, field.name)) is not None}


def _spelled(value: object) -> str:
    if attrs.has(type(value)):
        return f"({', '.join(f'{name} {_spelled(part)}' for name, part in _given(value).items())})"
    if isinstance(value, tuple | list | frozenset):
        parts = [*map(_spelled, value)]
        return f"[{' '.join(sorted(parts) if isinstance(value, frozenset) else parts)}]"
    return str(value.name).lower() if isinstance(value, enum.Enum) else str(value)
