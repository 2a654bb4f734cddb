"""Cards in play that wait for a moment (F16)."""

from collections.abc import Iterator
from itertools import groupby

from attrs import evolve

from bubblegames.fly import _effects as fx
from bubblegames.fly._cards import CardKind, Face, Task, lowered
from bubblegames.fly._effects import MAX_AMOUNT, Moment
from bubblegames.fly._events import CardIntervened
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.reach import reached, round_the_table, size, this_item
from bubblegames.fly._rules.unfold import unfolded
from bubblegames.fly._state import MAX_POOL


def notice(game: Draft, moment: Moment, about: int | None = None, amount: int = 0) -> None:
    """It has happened, so it is counted, and each `When` that waits for it joins the queue."""
    if game.config.deck._index.listens:
        for count, (of, adds_amounts) in fx.TALLIED.items():
            if of is moment and count in game.cards.tallies:
                game.tally(game.cards.tallies[count], about, amount if adds_amounts else 1)
        for task in _waiting(game, fx.When, moment, about, amount):
            game.queue(task)


def adjusted(game: Draft, moment: Moment, about: int | None, amount: int) -> int:
    """It is about to happen, so each `Would` that waits for it has its say, while any of it is left."""
    if game.config.deck._index.listens and amount and not game.at_limit:
        for task in list(_waiting(game, fx.Would, moment, about, amount)):
            if amount and not game.at_limit:
                game._asked += 1
                amount = _intervene(game, evolve(task, amount=min(amount, MAX_POOL)), moment)
    return amount


def _intervene(game: Draft, task: Task, moment: Moment) -> int:
    """`More`, `Less` and `Drop` happen at once. Any other deed is a reaction."""
    if not (deeds := list(unfolded(game, task, task.effects))):
        return task.amount
    more, less, levels = (
        sum(size(game, within, deed) * deed.times for within, deed in deeds if isinstance(deed, kind))
        for kind in (fx.More, fx.Less, fx.Drop)
    )
    change = max(min(more, MAX_AMOUNT) - less, -task.amount)
    if moment is Moment.SHRINK and change < 0:  # F18: time that is saved counts as time that has grown.
        change = max(change, game._timer_gained - game.config.timer)
        game._timer_gained -= change
    game.events.append(CardIntervened(task.player, task.card, moment, change))
    drop(game, task, levels)
    later = [(within, deed) for within, deed in deeds if not isinstance(deed, fx.More | fx.Less | fx.Drop)]
    for within, run in groupby(later, key=lambda pair: pair[0]):
        game.queue(evolve(within, effects=tuple(deed for _, deed in run)))
    return task.amount + change


def drop(game: Draft, task: Task, levels: int) -> None:
    """The task's own item goes down, if it is still held."""
    for slot, item in this_item(game, task) if levels else ():
        game.sink(task._owner, item.card, slot, lowered(item.depth, levels))


def _waiting(
    game: Draft, form: type[fx.Ability], moment: Moment, about: int | None, amount: int
) -> Iterator[Task]:
    for kind, card, you in _in_play(game, game.current if about is None else about):
        for ability in card.effects:
            if isinstance(ability, form) and ability.moment is moment and ability.by in (None, game._cause):
                task = Task(kind, card, ability.effects, you, moment, about, min(amount, MAX_POOL))
                if about is None or about in reached(game, task, ability.who):
                    yield task


def _in_play(game: Draft, concerned: int) -> Iterator[tuple[CardKind, Face, int]]:
    """The cards in the order in which they answer, each with its "you": its frog, or the one concerned."""
    cards = game.cards
    for frog in round_the_table(game.current, game.config.players):
        if (hero := game.config._hero(frog)) is not None:
            yield CardKind.HERO, cards.heroes[hero], frog
        for item in filter(None, game._slots[frog]):
            yield CardKind.ITEM, cards.items[item.card], frog
    for pondster in cards.pondsters[game.pondsters_defeated :][:1]:
        yield CardKind.PONDSTER, pondster, concerned
    yield CardKind.ATTACK, cards.attacks[game._attack.card], concerned
    for event in game._event_discards[-1:]:
        yield CardKind.EVENT, cards.events[event], concerned
