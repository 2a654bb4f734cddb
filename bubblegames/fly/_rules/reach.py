"""Whom an effect reaches, and how much it does (F15)."""

from collections.abc import Callable, Sequence
from typing import Final, assert_never

from bubblegames.fly._cards import DROPS_LEFT, CardKind, Tally, Task
from bubblegames.fly._effects import MAX_AMOUNT, TALLIED, Count, Measured, Who
from bubblegames.fly._state import Afloat, Position

# The counts that can be read off the table. The others are `TALLIED`.
_READ: Final[dict[Count, Callable[[Position, Task], int]]] = {
    Count.HIT_POINTS: lambda game, task: game.hit_points[task.player],
    Count.MISSING_HIT_POINTS: lambda game, task: _missing_hit_points(game, task.player),
    Count.ITEMS: lambda game, task: sum(map(bool, game._slots[task.player])),
    Count.TEAM_ITEMS: lambda game, _: sum(bool(item) for slots in game._slots for item in slots),
    Count.BOUGHT_ITEMS: lambda game, _: len(game._bought),
    Count.DISCARDED_ITEMS: lambda game, _: len(game._team_discards),
    Count.FROGS: lambda game, _: game.config.players - game.hit_points.count(0),
    Count.SPLASHED_FROGS: lambda game, _: game.hit_points.count(0),
    Count.TIMER: lambda game, _: game.timer,
    Count.MISSING_TIMER: lambda game, _: game.config.timer - game.timer,
    Count.PONDSTER_HIT_POINTS: lambda game, _: pondster_left(game),
    Count.PONDSTER_DAMAGE: lambda game, _: game.pondster_damage,
    Count.PONDSTERS_DEFEATED: lambda game, _: game.pondsters_defeated,
    Count.DAMAGE: lambda game, _: game.damage,
    Count.DROPS_LEFT: lambda game, task: sum(DROPS_LEFT[item.depth] for _, item in this_item(game, task)),
    Count.AMOUNT: lambda _, task: task.amount,
    Count.COUNTERS: lambda game, task: tallied(game, *counters(game, task)),
    Count.ROLL: lambda _, task: task.roll,
}


def reached(game: Position, task: Task, who: Who, target: int | None = None) -> Sequence[int]:
    """The frogs, in seat order. A tie goes to the first from "you" round the table."""
    you, players = task.player, game.config.players
    match who:
        case Who.CURRENT:
            return (you,)
        case Who.ALL:
            return range(players)
        case Who.OTHERS:
            return [frog for frog in range(players) if frog != you]
        case Who.CHOSEN:
            return (you if target is None else target,)
        case Who.NEXT:
            return ((you + 1) % players,)
        case Who.THAT:
            return (you if task.about is None else task.about,)
        case Who.WEAKEST | Who.STRONGEST:
            afloat = [frog for frog in round_the_table(you, players) if game.hit_points[frog]]
            return sorted(afloat, key=game.hit_points.__getitem__, reverse=who is Who.STRONGEST)[:1]
        case _:
            assert_never(who)


def round_the_table(first: int, players: int) -> list[int]:
    return [*range(first, players), *range(first)]


def size(game: Position, task: Task, deed: Measured) -> int:
    """The deed's amount, as things stand."""
    return deed.amount if deed.per is None else min(deed.amount * counted(game, task, deed.per), MAX_AMOUNT)


def counted(game: Position, task: Task, count: Count) -> int:
    if count not in TALLIED:
        return _READ[count](game, task)
    frogs = (task.player,) if count is Count.HP_LOST_THIS_TURN else range(game.config.players)
    return sum(tallied(game, game.config.deck._index.tallies[count], frog) for frog in frogs)


def tallied(game: Position, blank: Tally, frog: int | None) -> int:
    return sum(tally.number for tally in game._tallies if (tally.id, tally.player) == (blank.id, frog))


def counters(game: Position, task: Task) -> tuple[Tally, int | None]:
    """F21: the tally of the card's counters. Each frog that plays a hero has its own."""
    blank = game.config.deck._index.tallies[task.kind, task.card.id]
    return blank, task._owner if task.kind is CardKind.HERO else None


def _missing_hit_points(game: Position, frog: int) -> int:
    return game.config._full_hit_points(frog) - game.hit_points[frog]


def pondster_left(game: Position) -> int:
    return game.config.deck.pondsters[game.pondsters_defeated].hit_points - game.pondster_damage


def this_item(game: Position, task: Task) -> list[tuple[int, Afloat]]:
    """The item whose task this is, with its slot, if its frog still holds it."""
    own = task.card.id
    return [(slot, item) for slot, item in enumerate(game._slots[task._owner]) if item and item.card == own]


def other_item(game: Position, task: Task, frog: int, lowest: bool) -> tuple[int, Afloat] | None:
    """The frog's highest or `lowest` item, but for the task's own, with its slot. Slot 0 wins a tie."""
    own = task.card.id if task.kind is CardKind.ITEM else None
    others = [(slot, item) for slot, item in enumerate(game._slots[frog]) if item and item.card != own]
    return (min if lowest else max)(others, key=lambda held: DROPS_LEFT[held[1].depth], default=None)
