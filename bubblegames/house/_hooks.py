"""A variant's `Spec`: the game's own hooks, with the rules' actions and events beside the game's."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import chain, islice, repeat
from operator import or_
from typing import Any, Final, Self

import attrs

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import POLL_MS, AnySpec, with_names
from bubblegames._core.errors import expected, invalid
from bubblegames._core.rng import Rng
from bubblegames._core.seating import AnyBot
from bubblegames._core.text.phrases import Phrase, plain_command, plain_narrate, worded
from bubblegames._core.text.quoting import printable, shown
from bubblegames.house._rule import DieRolled, Elapsed, Remembered, described
from bubblegames.house._values import Parts

_SENTENCES: Final = {
    "house.remembered": "The house rules take note.",
    "house.elapsed": "{ms} ms pass.",
    "house.die_rolled": "A die with {sides} sides shows {number}.",
}
_A_MINUTE: Final = 60_000


def spec_of(variant: Parts, to_act: Callable[[Any], tuple[int, ...]]) -> AnySpec:
    base, hooks = variant.base.spec, _Hooks(variant)
    events = [kind for kind in variant.own_events if variant.timed or kind is not Elapsed]
    return attrs.evolve(
        base,
        name=variant.name,
        state=variant.states.cls,
        view=variant.views.cls,
        action=reduce(or_, variant.own_actions, base.action),
        event=reduce(or_, events, base.event),
        players=partial(hooks.of_config, base.players),
        real_time=partial(hooks.of_config, base.real_time),
        sides=partial(hooks.of_config, base.sides),
        names=partial(hooks.of_state, base.names),
        ending=partial(hooks.of_state, base.ending),
        mentions=partial(hooks.of_state, base.mentions),
        cannot_win=partial(hooks.of_state, base.cannot_win),
        awaited=partial(hooks.awaited, to_act),
        house_rules=tuple(map(described, variant.rules)),
        text=partial(hooks.drawn, base.text),
        svg=base.svg and partial(hooks.drawn, base.svg),
        scores=hooks.scores,
        bot=base.bot and partial(hooks.bot, base.bot),
        skilled_bot=partial(hooks.bot, base.skilled_bot),
        due_ms=hooks.due_ms,
        reveals=hooks.reveals,
        narrate=hooks.narrate,
        command=hooks.command,
        all_actions=base.all_actions and hooks.all_actions,
        encode=base.encode and hooks.encode,
    )


@attrs.frozen
class _AdaptedBot:
    """The game's own bot at a table with house rules. It takes their actions only when it has no other."""

    _variant: Parts
    bot: AnyBot

    def act(
        self, view: object, legal: Sequence[Any], events: Sequence[object], /, *, seed: int
    ) -> tuple[Any, Self]:
        variant, action, bot = self._variant, None, self.bot
        plain, known = variant.views.plain(view), _without("legal", legal, variant.own_actions)
        if not legal:
            raise invalid("legal", "there is no action to choose from")
        if known:
            action, bot = bot.act(plain, known, _without("events", events, variant.own_events), seed=seed)
        if action not in known:
            action = Rng(seed, "house bot").choice(known or legal)[0]
        return action, attrs.evolve(self, bot=bot)


class _Hooks:
    def __init__(self, variant: Parts) -> None:
        self._variant, self._base = variant, variant.base.spec

    def of_config(self, hook: Callable[..., Any], config: object, /, *more: object) -> Any:
        require("config", config, self._base.config)
        return hook(config, *more)

    def of_state(self, hook: Callable[..., Any], state: object, /, *more: object) -> Any:
        return hook(self._variant.states.plain(state), *more)

    def scores(self, view: object, /) -> tuple[int, ...]:
        return self._base.scores(self._variant.views.plain(view))

    def drawn(self, draw: Callable[..., str], view: object, /, *, names: Sequence[str] = ()) -> str:
        return with_names(draw, self._variant.views.plain(view), names)

    def awaited(self, to_act: Callable[[Any], tuple[int, ...]], state: object) -> tuple[int, ...]:
        """An action that a rule offers out of turn holds nobody up."""
        players = to_act(state)
        in_turn = self.of_state(self._base.awaited or self._variant.base.to_act, state)
        return tuple(player for player in players if player in in_turn) or players

    def bot(self, make: Callable[..., AnyBot], config: object, /, *skill: str) -> AnyBot:
        return _AdaptedBot(self._variant, self.of_config(make, config, *skill))

    def due_ms(self, state: Any) -> int | None:
        plain = self._variant.states.plain(state)
        due = self._base.due_ms(plain)
        polled = self._variant.is_polled and self._variant.base.to_act(plain)
        return min(due or POLL_MS, POLL_MS) if polled else due

    def reveals(self, events: Sequence[object]) -> bool:
        """Rules react only to what is public, so of their own events only a roll shows anything new."""
        told = _without("events", events, self._variant.own_events)
        return DieRolled in map(type, events) or (bool(told) and self._base.reveals(told))

    def narrate(self, view: object, event: Any, /, *, names: Sequence[str] = ()) -> Phrase:
        view = self._variant.views.plain(view)
        if type(event) not in self._variant.own_events:
            return self._base.narrate(view, event, names=names)
        if isinstance(event, Remembered):
            return worded(_SENTENCES, "house.remembered", bookkeeping=True)
        if isinstance(event, Elapsed):
            return worded(_SENTENCES, "house.elapsed", bookkeeping=True, ms=event.ms)
        if isinstance(event, DieRolled):
            return worded(_SENTENCES, "house.die_rolled", sides=event.sides, number=event.number)
        plain = plain_narrate(view, event, names=names, seat_word=self._base.seat_word)
        args = dict.fromkeys(attrs.fields_dict(type(event)), "") | dict(plain.args)
        for field, part in attrs.asdict(event, recurse=False).items():
            if attrs.has(type(part)) and isinstance(name := getattr(part, "name", None), str):
                args[field] = printable(name)  # A card.
        key = f"house.{plain.key}"
        try:
            return Phrase(self._variant.sentences[type(event)].format(**args), key, args)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise invalid("event", f"{shown(event)} does not fit its sentence") from None

    def command(self, view: object, action: object) -> str:
        spell = plain_command if type(action) in self._variant.own_actions else self._base.command
        return spell(self._variant.views.plain(view), action)

    def all_actions(self, config: object, player: int) -> tuple[Any, ...]:
        assert self._base.all_actions
        own = (action for rule in self._variant.rules for action in rule.all_actions(player))
        return (*self._base.all_actions(config, player), *own)

    def encode(self, config: object, view: Any, player: int) -> "array[float]":
        """The game's numbers, the time, and as many of each memory's numbers as it has at the deal."""
        assert self._base.encode
        plain = self._variant.views.plain(view)
        numbers = [view.house_elapsed_ms / _A_MINUTE] * self._variant.timed
        for rule, remembered in zip(self._variant.rules, view.house_memories, strict=True):
            numbers += islice(chain(_numbers(remembered), repeat(0)), len(list(_numbers(rule.memory))))
        squeezed = array("f", [number / (1 + abs(number)) for number in numbers])
        return self._base.encode(config, plain, player) + squeezed


def _without(path: str, values: Sequence[object], kinds: Sequence[type]) -> tuple[Any, ...]:
    if not isinstance(values, Sequence):
        raise expected(path, "a sequence", values)
    return tuple(value for value in values if type(value) not in kinds)


def _numbers(remembered: Any) -> Iterator[float]:
    if attrs.has(type(remembered)):
        remembered = attrs.astuple(remembered, recurse=False)
    if isinstance(remembered, tuple):
        for part in remembered:
            yield from _numbers(part)
    elif isinstance(remembered, int | float):
        yield remembered
    else:
        yield len(remembered) if isinstance(remembered, frozenset) else -1 if remembered is None else 0
