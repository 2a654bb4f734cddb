"""From a card's parts to the deeds that they come to (F15, F20, F21, F22)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve

from bubblegames.fly import _effects as fx
from bubblegames.fly._cards import CardKind, Tally, Task
from bubblegames.fly._events import CardRolled
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.reach import counted, reached, tallied
from bubblegames.fly._state import OVER


def unfolded(
    game: Draft, task: Task, effects: Iterable[fx.Effect], target: int | None = None
) -> Iterator[tuple[Task, fx.Deed]]:
    """Each deed, with the task as it stands there. A part is looked at when its turn comes, until a win."""
    for effect in effects:
        if game.phase is OVER or isinstance(effect, fx.Ability):
            continue
        if isinstance(effect, fx.Repeatable):
            yield task, effect
        elif isinstance(effect, fx.OneOf):
            game.queue(evolve(task, effects=(effect,), continued=True))
        elif not isinstance(effect, fx.Once):
            here = _rolled(game, task, effect.sides) if isinstance(effect, fx.Roll) else task
            for within, inner in _opened(game, here, effect, target):
                yield from unfolded(game, within, inner, target)
        elif acts(game, task, [effect], target):
            game.tally(*_once(game, task, effect), 1)
            yield from unfolded(game, task, effect.effects, target)


def acts(game: Draft, task: Task, effects: Iterable[fx.Effect], target: int | None = None) -> bool:
    """Whether they would come to any deed or roll, as things stand. This changes nothing."""
    return any(
        isinstance(effect, fx.Repeatable | fx.Roll)
        or any(acts(game, *opened, target) for opened in _opened(game, task, effect, target))
        for effect in effects
        if not isinstance(effect, fx.Ability)
    )


def open_options(game: Draft, task: Task) -> list[int]:
    """F22: the empty option and those that would act. If a house rule has left none, then all."""
    found = [number for number, option in enumerate(task.options) if not option or acts(game, task, option)]
    return found or list(range(len(task.options)))


def _opened(
    game: Draft, task: Task, part: fx.If | fx.ForEach | fx.Once | fx.OneOf, target: int | None
) -> Sequence[tuple[Task, tuple[fx.Part, ...]]]:
    """What the part lets happen now. A frog that is still to be chosen may be any."""
    if isinstance(part, fx.If):
        return [(task, part._branch(partial(counted, game, task)))]
    if isinstance(part, fx.OneOf):
        return [(task, fx.inner(part))]
    if isinstance(part, fx.Once):
        return [] if tallied(game, *_once(game, task, part)) else [(task, part.effects)]
    who = fx.Who.ALL if part.who is fx.Who.CHOSEN and target is None else part.who
    frogs = reached(game, task, who, target)
    return [(evolve(task, player=frog, about=frog, holder=task._owner), part.effects) for frog in frogs]


def _once(game: Draft, task: Task, once: fx.Once) -> tuple[Tally, int | None]:
    """F21: its tally, which is the card's. A hero's, and one inside a `ForEach`, is each frog's own."""
    each_frog = task.kind is CardKind.HERO or task.holder is not None
    return game.cards.tallies[task.kind, task.card.id, task.moment, once], task.player if each_frog else None


def _rolled(game: Draft, task: Task, sides: int) -> Task:
    below, game._rng = game._rng.below(sides)
    game.events.append(CardRolled(task.player, task.card, sides, below + 1))
    return evolve(task, roll=below + 1)
