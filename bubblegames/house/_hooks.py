"""A variant's `Spec`: the game's own hooks, with the rules' actions and events beside the game's."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, islice, repeat
from operator import or_
from typing import TYPE_CHECKING, Any, Final, Self

import attrs
from attrs import frozen

from bubblegames._core.contract import POLL_MS, Spec
from bubblegames._core.rng import Rng
from bubblegames._core.seating import AnyBot
from bubblegames._core.text.phrases import Phrase, plain_command, plain_narrate, worded
from bubblegames.house._rule import Elapsed, Remembered, overrides

if TYPE_CHECKING:
    from bubblegames.house._variant import Variant

_SENTENCES: Final = {"house.remembered": "The house rules take note.", "house.elapsed": "{ms} ms pass."}
_A_MINUTE: Final = 60_000


def spec_of(variant: Variant) -> Spec[Any, Any, Any, Any, Any, Any]:
    base, hooks = variant.base.spec, _Hooks(variant)
    events = [kind for kind in variant.own_events if variant.timed or kind is not Elapsed]
    return attrs.evolve(
        base,
        name=variant.name,
        state=variant.states.cls,
        view=variant.views.cls,
        action=reduce(or_, variant.own_actions, base.action),
        event=reduce(or_, events, base.event),
        names=hooks.names,
        text=hooks.text,
        svg=base.svg and hooks.svg,
        bot=base.bot and hooks.bot,
        skilled_bot=hooks.skilled_bot,
        scores=hooks.scores,
        due_ms=hooks.due_ms,
        reveals=hooks.reveals,
        narrate=hooks.narrate,
        command=hooks.command,
        ending=hooks.ending,
        all_actions=base.all_actions and hooks.all_actions,
        encode=base.encode and hooks.encode,
    )


@frozen
class _Guest:
    """The game's own bot at a table with house rules. It takes their actions only when it has no other."""

    _variant: Variant
    bot: AnyBot

    def act(
        self, view: object, legal: Sequence[Any], events: Sequence[object], /, *, seed: int
    ) -> tuple[Any, Self]:
        variant, action, bot = self._variant, None, self.bot
        known = tuple(each for each in legal if type(each) not in variant.own_actions)
        if known:
            heard = tuple(event for event in events if type(event) not in variant.own_events)
            action, bot = bot.act(variant.views.plain("view", view), known, heard, seed=seed)
        if action not in known:
            action = Rng(seed, "house bot").choice(known or legal)[0]
        return action, attrs.evolve(self, bot=bot)


class _Hooks:
    def __init__(self, variant: Variant) -> None:
        self._variant, self._base = variant, variant.base.spec

    def _state(self, state: object) -> object:
        return self._variant.states.plain("state", state)

    def _view(self, view: object) -> object:
        return self._variant.views.plain("view", view)

    def names(self, state: object, player: int | None, field: str) -> Iterable[tuple[str, int]]:
        return self._base.names(self._state(state), player, field)

    def text(self, view: object) -> str:
        return self._base.text(self._view(view))

    def svg(self, view: object) -> str:
        assert self._base.svg
        return self._base.svg(self._view(view))

    def bot(self, config: object) -> AnyBot:
        assert self._base.bot
        return _Guest(self._variant, self._base.bot(config))

    def skilled_bot(self, config: object, skill: str) -> AnyBot:
        return _Guest(self._variant, self._base.skilled_bot(config, skill))

    def scores(self, view: object) -> tuple[int, ...]:
        return self._base.scores(self._view(view))

    def due_ms(self, state: Any) -> int | None:
        """A timed rule may allow something at any moment, so whoever waits should look again soon."""
        due = self._base.due_ms(self._state(state))
        decides = any(
            rule.timed and (overrides(rule, "forbid") or overrides(rule, "offer"))
            for rule in self._variant.rules
        )
        return min(due or POLL_MS, POLL_MS) if decides and not self._variant.outcome(state) else due

    def reveals(self, events: Sequence[object]) -> bool:
        """Rules react only to what is public, so their own events show nothing new."""
        told = tuple(event for event in events if type(event) not in self._variant.own_events)
        return bool(told) and self._base.reveals(told)

    def narrate(self, view: object, event: Any, /, *, names: Sequence[str] = ()) -> Phrase:
        if type(event) not in self._variant.own_events:
            return self._base.narrate(self._view(view), event, names=names)
        if isinstance(event, Remembered):
            return worded(_SENTENCES, "house.remembered", bookkeeping=True)
        if isinstance(event, Elapsed):
            return worded(_SENTENCES, "house.elapsed", bookkeeping=True, ms=event.ms)
        plain = plain_narrate(view, event, names=names, seat_word=self._base.seat_word)
        args = dict.fromkeys(attrs.fields_dict(type(event)), "") | dict(plain.args)
        key = f"house.{plain.key}"
        return Phrase(self._variant.sentences[type(event)].format(**args), key, args)

    def command(self, view: object, action: object) -> str:
        own = type(action) in self._variant.own_actions
        return plain_command(view, action) if own else self._base.command(self._view(view), action)

    def ending(self, state: object) -> tuple[object, ...]:
        return self._base.ending(self._state(state))

    def all_actions(self, config: object, player: int) -> tuple[Any, ...]:
        assert self._base.all_actions
        own = (action for rule in self._variant.rules for action in rule.all_actions(player))
        return (*self._base.all_actions(config, player), *own)

    def encode(self, config: object, view: Any, player: int) -> array[float]:
        """The game's numbers, the time, and as many of each memory's numbers as it has at the deal."""
        assert self._base.encode
        numbers = [view.house_elapsed_ms / _A_MINUTE] * self._variant.timed
        for rule, remembered in zip(self._variant.rules, view.house_memories, strict=True):
            numbers += islice(chain(_numbers(remembered), repeat(0)), len(list(_numbers(rule.memory))))
        squeezed = array("f", [number / (1 + abs(number)) for number in numbers])
        return self._base.encode(config, self._view(view), player) + squeezed


def _numbers(remembered: object) -> Iterator[float]:
    if isinstance(remembered, tuple) or attrs.has(type(remembered)):
        parts = remembered if isinstance(remembered, tuple) else attrs.astuple(remembered, recurse=False)  # type: ignore[arg-type]
        for part in parts:
            yield from _numbers(part)
    elif isinstance(remembered, int | float):
        yield remembered
    else:
        yield len(remembered) if isinstance(remembered, frozenset) else -1 if remembered is None else 0
