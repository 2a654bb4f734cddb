"""Commands as people type them, and finding the action that one means.

A game builds each `Command` from parts, so that every typed word is read in one role. Of a command that is
plain text only the verb is known, and all the rest must be typed.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Final, NamedTuple, Self, TypeAlias, TypeVar, get_args

import attrs

from bubblegames._core.errors import IllegalAction, Refusal, expected, invalid
from bubblegames._core.limits import MAX_COMMAND_LENGTH
from bubblegames._core.text.names import likeness, snake_case
from bubblegames._core.text.phrases import listed
from bubblegames._core.text.quoting import printable, shown

ViewT = TypeVar("ViewT")
T = TypeVar("T")
Words: TypeAlias = tuple[str, ...]
DeckNames: TypeAlias = Mapping[str, Collection[str]]
"""The name of every card of a deck, by kind. Empty where the deck is not known."""

_SUGGESTED: Final = 4
_LARGEST_NUMBER: Final = 10**18
_WORD: Final = re.compile(r"[-#]?\d+|[^\s\d()#,:_]+")


class Card(NamedTuple):
    """A card in a command, which shows it as `text`. It may be typed by `name`, by an alias or by both."""

    kind: str
    name: str
    text: str
    aliases: tuple[str, ...] = ()


class Part(NamedTuple):
    """What follows a verb: a number, a keyword or a card, in a `template` such as `on {}`.

    The template's words and those of `also` label the value. The label of a part that is not `labelled` may
    be left out, and so may a whole part that is not `needed`. One that is not `written` may still be typed.
    """

    template: str
    value: int | str | Card
    also: str = ""
    labelled: bool = False
    needed: bool = False
    written: bool = True


class Command(str):
    """A command's text, which knows its parts. `deck(config)` names the cards; the config may be None."""

    __slots__ = ("deck", "parts", "verb")
    verb: str
    parts: tuple[Part, ...]
    deck: Callable[[Any], DeckNames] | None

    def __new__(cls, verb: str, *parts: Part, deck: Callable[[Any], DeckNames] | None = None) -> Self:
        text = verb
        for part in parts:
            if part.written:
                value = part.value.text if isinstance(part.value, Card) else part.value
                text += ("" if part.template[0] == "," else " ") + part.template.format(value)
        command = super().__new__(cls, printable(text))
        command.verb, command.parts, command.deck = verb, parts, deck
        return command

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def require_action(action: Any, kinds: Any) -> None:
    """Refuse what is not one of a game's actions, with numbers that a command can hold."""
    if not isinstance(action, kinds):
        raise expected("action", "an action of this game", action)
    for field in attrs.fields(type(action)):
        number = getattr(action, field.name)
        if number is not field.default and (type(number) is not int or abs(number) > _LARGEST_NUMBER):
            raise invalid("action", f"its {field.name} cannot be {shown(number)}")


def parse_command(
    command: Callable[[ViewT, T], str],
    view: ViewT,
    legal: Sequence[T],
    text: str,
    *,
    kinds: object = None,
    config: object = None,
    others: Iterable[T] = (),
    check: Callable[[T], Refusal | None] = lambda _: None,
) -> T:
    """The one of `legal` that `text` means. If it fits only `others`, their refusal by `check` is raised.

    `kinds` is the union of the game's actions, whose names are never read as short for another's. With the
    `config`, the names of any deck's cards may be cut short.
    """
    if not isinstance(text, str) or len(text) > MAX_COMMAND_LENGTH:
        raise invalid(
            "", f"a command is text of at most {MAX_COMMAND_LENGTH:,} characters, not {shown(text)}"
        )
    if not isinstance(legal, Sequence) or isinstance(legal, str):
        raise expected("legal", "the legal actions", legal)
    offered = [(command(view, action), action) for action in legal]
    meant = _meant(text, offered, kinds, config)
    if len(meant) > 1:
        raise invalid("", f"{shown(text)} could mean {_listed([known for known, _ in meant])}")
    if meant:
        return meant[0][1]
    meant = _meant(text, [(command(view, action), action) for action in others], kinds, config)
    if len(refusals := {check(action) for _, action in meant}) == 1 and (refusal := refusals.pop()):
        raise IllegalAction(refusal)
    if not offered:
        raise invalid("", "there is nothing that you can do now")
    typed = _pairs(text)
    nearest = sorted(
        (known for known, _ in offered),
        key=lambda known: -len(typed & (own := _pairs(known))) / len(typed | own),
    )
    cause = f"you cannot {shown(text)} now" if _words(text) else "no command was typed"
    raise invalid("", f"{cause}; try {_listed(nearest[:_SUGGESTED])}")


def _meant(text: str, offered: list[tuple[str, T]], kinds: object, config: object) -> list[tuple[str, T]]:
    """The commands that fit best: exactly, or but for case and spaces, or abbreviated."""
    if exact := [each for each in offered if each[0] == text]:
        return exact
    deck = next((known.deck for known, _ in offered if isinstance(known, Command) and known.deck), None)
    for typed in dict.fromkeys([_words(text), _words(text.rstrip().rstrip(".!"))]):
        if same := [each for each in offered if _is_same(typed, _words(each[0]))]:
            return same
        reader, named = _Reader(typed, deck(config) if deck else {}), _kind_named(typed, kinds)
        if short := [each for each in offered if named in (None, type(each[1])) and reader.fits(*each)]:
            return short
    return []


def _kind_named(typed: Words, kinds: object) -> type | None:
    """The class of action with the longest name that the typed words begin with."""
    verbs = {_verb(kind): kind for kind in get_args(kinds) if isinstance(kind, type)}
    return verbs.get(max((verb for verb in verbs if typed[: len(verb)] == verb), key=len, default=()))


def _verb(kind: type) -> Words:
    return _words(snake_case(kind.__name__))


class _Reader:
    """Reads typed words as an abbreviation. Each method gives the places at which a reading may go on."""

    def __init__(self, typed: Words, deck: DeckNames) -> None:
        self._typed = typed
        self._deck = {kind: {*map(_words, names)} for kind, names in deck.items()}
        self._names = set[Words]().union(*self._deck.values())
        self._completed: dict[tuple[str, Words, int], Words | None] = {}

    def fits(self, command: str, action: object) -> bool:
        if isinstance(command, Command):
            return any(self._rest_fits(at, command.parts) for at in self._after_verb(_words(command.verb)))
        verb, words = _verb(type(action)), _words(command.replace("#", " "))
        verb = verb if words[: len(verb)] == verb else ()
        rests = (" ".join(self._typed[at:]).replace("#", "") for at in self._after_verb(verb))
        # The verb alone will do where it cannot be the whole command of another action of that class.
        fields = getattr(action, "__attrs_attrs__", ())
        numeric = fields and all(field.type in (int, "int") for field in fields)
        wanted = words[len(verb) :]
        bare = verb and numeric and len(_numbers(wanted)) == len(wanted)
        return any(_words(rest) == wanted or (bare and not rest) for rest in rests)

    def _after_verb(self, verb: Words) -> Iterator[int]:
        if not verb or self._typed[:1] == ("".join(verb),):
            yield min(len(verb), 1)
        for count in range(1, len(verb) + 1):
            if _begins(self._typed[:count], verb) and count <= len(self._typed):
                yield count

    def _rest_fits(self, at: int, parts: Sequence[Part], skipped: bool = False, guard: bool = False) -> bool:
        """A whole word of its label must say which part is meant if one was `skipped`, or as a `guard`."""
        if not parts:
            return at == len(self._typed)
        part, rest = parts[0], parts[1:]
        if not part.needed and self._rest_fits(at, rest, skipped or not part.labelled, guard):
            return True
        label = _words(f"{part.template.partition('{')[0]} {part.also}")
        for start in range(at + (part.labelled or skipped or guard), at + len(label) + 1):
            words = self._typed[at:start]
            if _is_among(words, label) and (not (skipped or guard) or {*words} <= {*label}):
                # In an unknown deck, any word after a name could be more of another card's name.
                unsure = isinstance(part.value, Card) and not self._deck
                if any(self._rest_fits(end, rest, guard=unsure) for end in self._after(start, part.value)):
                    return True
        return False

    def _after(self, start: int, value: int | str | Card) -> Iterator[int]:
        typed = self._typed
        if not isinstance(value, Card):
            if start < len(typed) and _is_short_for(typed[start], str(value)):
                yield start + 1
            return
        name = _words(value.name)
        ends = [end for end in range(start + 1, start + len(name) + 1) if self._is_name(start, end, value)]
        yield from ends
        for alias in map(_words, value.aliases):
            yield from (at + len(alias) for at in (start, *ends) if typed[at : at + len(alias)] == alias)

    def _is_name(self, start: int, end: int, card: Card) -> bool:
        typed = self._typed
        if end > len(typed):
            return False
        if (key := (card.kind, typed[start:], end - start)) not in self._completed:
            self._completed[key] = self._complete(*key)
        return self._completed[key] == _words(card.name)

    def _complete(self, kind: str, rest: Words, count: int) -> Words | None:
        """The name that the first words stand for. It depends on the deck, and never on the position."""
        words = rest[:count]
        if any(len(name) > count and rest[: len(name)] == name for name in self._names):
            return None
        if words in self._names or not self._deck:
            return words
        names = [name for name in self._deck[kind] if _begins(words, name)]
        names = names or [name for name in self._deck[kind] if _is_among(words, name)]
        return names[0] if len(names) == 1 else None


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    return tuple(_WORD.findall(likeness(text)))


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(f" {' '.join(_words(text))} "))


def _is_same(typed: Words, words: Words) -> bool:
    """`putback` is `put back`, but `drop 31` is not `drop 3 1`."""
    return "".join(typed) == "".join(words) and _numbers(typed) == _numbers(words)


def _numbers(words: Words) -> list[str]:
    return [word for word in words if word[-1].isdecimal()]


def _is_short_for(short: str, word: str) -> bool:
    """A word may be cut short, and a number may not."""
    return word == short if word[-1].isdecimal() else word.startswith(short)


def _begins(typed: Words, words: Words) -> bool:
    return len(typed) <= len(words) and all(map(_is_short_for, typed, words))


def _is_among(typed: Words, words: Words) -> bool:
    rest = iter(words)
    return all(any(_is_short_for(short, word) for word in rest) for short in typed)


def _listed(commands: list[str]) -> str:
    quoted = [f'"{known}"' for known in commands[:_SUGGESTED]]
    more = [f"{len(commands) - _SUGGESTED} more"] if len(commands) > _SUGGESTED else []
    return listed(quoted + more, "or")
