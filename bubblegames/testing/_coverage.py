"""What play reached, and what it never did."""

import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.contract import AnyGame, Step, Tick
from bubblegames._core.errors import BubbleGamesError, Refusal, expected
from bubblegames._core.text.names import fold_keyword, nearest, snake_case
from bubblegames._core.text.quoting import printable, shown
from bubblegames.testing._contrast import inside
from bubblegames.testing._hooks import home_of
from bubblegames.testing._options import all_options, options_set

_WIDTH = 100
_PARTS_SHOWN = 12


class NotReached(BubbleGamesError, AssertionError):
    """Play never reached something that `Coverage.require` asks for."""


@attrs.frozen
class Reach:
    """The names that play `reached`, and those that it `missed`, in alphabetical order."""

    reached: tuple[str, ...]
    missed: tuple[str, ...]


@attrs.frozen
class Coverage:
    """What `check_laws` reached, in so many whole `games` and checked `steps`. Print it for a summary.

    Actions and events go by their names in a scenario, refusals by code and endings by reason. A card is
    reached when an event names it. `options` are what the configs set: `teams`, `mode=versus`, `deck.strike`.
    """

    games: int
    steps: int
    actions: Reach
    events: Reach
    refusals: Reach
    endings: Reach
    cards: Reach
    options: Reach
    _card_events: tuple[tuple[str, str], ...] = attrs.field(repr=False)

    def require(self, *wanted: type | str | tuple[type | str, str]) -> None:
        """Raise `NotReached`, an `AssertionError`, unless play reached all of these.

        Each is a name from the report, the class of an action, an event or an effect, or an event with a
        card that it must have named, as in `(fly.ItemUsed, "Bullfrog Drum")`.
        """
        __tracebackhide__ = True
        if unmet := [complaint for wish in wanted if (complaint := self._complaint(wish))]:
            raise NotReached("\n".join([*unmet, "", str(self)]))

    def _parts(self) -> dict[str, Reach]:
        return {name: part for name, part in attrs.asdict(self, recurse=False).items() if type(part) is Reach}

    def _complaint(self, wish: object) -> str | None:
        reached = [name for part in self._parts().values() for name in part.reached]
        known = [*reached, *(name for part in self._parts().values() for name in part.missed)]
        match wish:
            case (type() | str() as event, str() as card):
                pair = _meant(event, known), _meant(card, known)
                words = f"the event {shown(pair[0])} with the card {shown(pair[1])}"
                return None if pair in self._card_events else f"Play never reached {words}."
            case type() | str():
                if (name := _meant(wish, known)) in reached:
                    return None
                meant = None if name in known else nearest(name, known)
                hint = f"; did you mean {shown(meant)}?" if meant else "."
                return f"Play never reached {shown(name)}{hint}"
        raise expected("wanted", "a name, a class, or an event and a card's name", wish)

    def __str__(self) -> str:
        lines = [f"Games: {self.games:,}. Steps checked: {self.steps:,}."]
        for title, part in self._parts().items():
            if total := len(part.reached) + len(part.missed):
                missed = _abridged(part.missed) if part is self.options else part.missed
                never = f"; never{' set' * (part is self.options)} {', '.join(missed)}" if missed else ""
                line = printable(f"{title}: {len(part.reached)} of {total}{never}")
                lines.append(textwrap.fill(line, _WIDTH, subsequent_indent="  "))
        return "\n".join(lines)


class Tally:
    """A `Coverage` in the making."""

    def __init__(self) -> None:
        self.games = self.steps = self.close_looks = 0
        self.refusals: set[str] = set()
        self._actions: set[type] = set()
        self._events: set[type] = set()
        self._endings: set[str] = set()
        self._named: set[tuple[type, str]] = set()
        self._options: set[str] = set()
        self.cards: set[str] = set()

    def add_config(self, config: object) -> None:
        """A card is a value with a name, in a list, anywhere in a config."""
        self._options.update(path[-1] for path in options_set(config))
        lists = (part for part in inside(config) if isinstance(part, tuple))
        names = (getattr(card, "name", None) for cards in lists for card in cards if attrs.has(type(card)))
        self.cards.update(name for name in names if isinstance(name, str))

    def add_step(self, game: AnyGame, given: object, step: Step[Any, Any]) -> None:
        self._actions.add(type(given))
        if outcome := game.outcome(step.state):
            self._endings.add(outcome.reason)
        for event in step.events:
            self._events.add(type(event))
            if self.cards:
                self._named.update((type(event), name) for name in _names_in(event) if name in self.cards)

    def coverage(self, game: AnyGame) -> Coverage:
        spec = game.spec
        return Coverage(
            games=self.games,
            steps=self.steps,
            actions=_reach(map(_word, self._actions - {Tick}), map(_word, shapes.members(spec.action))),
            events=_reach(map(_word, self._events), map(_word, shapes.members(spec.event))),
            refusals=_reach(self.refusals, _refusal_codes(spec.config)),
            endings=_reach(self._endings, spec.reasons),
            cards=_reach((card for _, card in self._named), self.cards),
            options=_reach(self._options, all_options(spec.config)),
            card_events=tuple(sorted({(_word(event), card) for event, card in self._named})),
        )


def _reach(reached: Iterable[str], known: Iterable[str]) -> Reach:
    met = set(map(str, reached))
    return Reach(tuple(sorted(met)), tuple(sorted(set(known) - met)))


def _word(kind: object) -> str:
    return snake_case(getattr(kind, "__name__", str(kind)))


def _abridged(options: tuple[str, ...]) -> list[str]:
    """All the config's own options, and the first of its cards' parts."""
    parts = [name for name in options if "." in name]
    more = [f"and {len(parts) - _PARTS_SHOWN} more"] * (len(parts) > _PARTS_SHOWN)
    return [*(name for name in options if name not in parts), *parts[:_PARTS_SHOWN], *more]


def _meant(wish: type | str, known: list[str]) -> str:
    """The known name that is meant. An exact match wins, and the end of just one option will do."""
    word = str(wish) if isinstance(wish, str) else _word(wish)
    alike = [name for name in known if fold_keyword(name) == fold_keyword(word)]
    ending = [name for name in known if name.endswith((f".{word}", f"={word}"))]
    return word if word in known else next(iter(alike or ending * (len(ending) == 1)), word)


def _refusal_codes(config: type) -> Iterator[str]:
    """The codes of the `Refusal` constants in the game's module and in its private submodules."""
    home = home_of(config)
    for name, module in list(sys.modules.items()):
        if name == home or name.startswith(f"{home}._"):
            yield from (value.code for value in vars(module).values() if type(value) is Refusal)


def _names_in(value: object) -> Iterator[str]:
    """The cards that a value may name. What a card's own face mentions, such as a recipe, is not played."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _names_in(part)
    else:
        for field in getattr(type(value), "__attrs_attrs__", ()):
            part = getattr(value, field.name)
            name = getattr(part, "name", None) if attrs.has(type(part)) else None
            yield from [name] if isinstance(name, str) else _names_in(part)
