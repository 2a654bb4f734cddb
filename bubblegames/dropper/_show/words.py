"""Events as sentences, and actions as commands."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, assert_never

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames._core.errors import misfit
from bubblegames._core.text.commands import Command, Part, parse_command, require_action
from bubblegames._core.text.names import snake_case
from bubblegames._core.text.phrases import Phrase, name_of, worded
from bubblegames.dropper import _events as events
from bubblegames.dropper._actions import Action, Drop, Nudge, Swap
from bubblegames.dropper._sight.advance import require_event
from bubblegames.dropper._view import View

SENTENCES: Final[Mapping[str, str]] = MappingProxyType(
    {
        "dropper.dropped": "{player} drops a {piece} bubble, which rests in column {column}.",
        "dropper.dropped.bank": "{player} banks a {piece} bubble off the wall into column {column}.",
        "dropper.dropped.punch": "{player} drops a {piece} bubble, which punches out {count} bubbles.",
        "dropper.dropped.punch.one": "{player} drops a {piece} bubble, which punches out a bubble.",
        "dropper.drop_queued": "{player} aims from column {column}, and waits for the cannon to load.",
        "dropper.popped": "{count} bubbles pop.",
        "dropper.popped.cascade": "Cascade! {count} more bubbles pop, for {multiplier} times their points.",
        "dropper.burned": "Fire burns away {count} pieces of Slag.",
        "dropper.burned.one": "Fire burns away a piece of Slag.",
        "dropper.swept": "Spark sweeps away {count} bubbles.",
        "dropper.swept.one": "Spark sweeps away a bubble.",
        "dropper.froze": "Frost freezes {count} bubbles in place.",
        "dropper.froze.one": "Frost freezes a bubble in place.",
        "dropper.avalanched": "Avalanche! {count} bubbles are cut off.",
        "dropper.avalanched.one": "Avalanche! A bubble is cut off.",
        "dropper.fell": "{count} bubbles fall.",
        "dropper.fell.one": "A bubble falls.",
        "dropper.scored.pops": "{player} scores {points}, and has {score}.",
        "dropper.scored.combos": "{player} scores {points} more for the cascade, and has {score}.",
        "dropper.scored.avalanches": "{player} scores {points} for the avalanche, and has {score}.",
        "dropper.scored.clears": "{player} clears the board for {points}, and has {score}.",
        "dropper.scored.breaches": "{player} loses {points} for the breach, and has {score}.",
        "dropper.awarded": "{player} is awarded {points}, and has {score}.",
        "dropper.awarded.penalty": "{player} is fined {points}, and has {score}.",
        "dropper.charged": "{player} has {count} charges.",
        "dropper.charged.one": "{player} has a charge.",
        "dropper.swapped": "{player} swaps the {preview} bubble for the {active} one.",
        "dropper.swapped.cancel": "{player} calls off the drop, and swaps to the {active} bubble.",
        "dropper.nudged": "{player} shakes the tower, and forfeits the turn.",
        "dropper.nudged.real_time": "{player} shakes the tower, which rises at once.",
        "dropper.bag_opened": "Bag {number} is opened.",
        "dropper.loaded": "A {piece} bubble is loaded.",
        "dropper.turn_ended": "It is {player}'s turn.",
        "dropper.turn_ended.last": "The last turn is over.",
        "dropper.clock_ran": "The clock reaches {time_ms} ms.",
        "dropper.clock_paused": "Frost holds back {player}'s floor.",
        "dropper.floor_rose": "The floor rises.",
        "dropper.floor_rose.own": "{player}'s floor rises.",
        "dropper.tide_rose": "The tide brings a row of bubbles.",
        "dropper.tide_rose.own": "The tide brings {player} a row of bubbles.",
        "dropper.slag_sent": "{player} sends {amount} Slag to {target}.",
        "dropper.slag_landed": "{amount} Slag lands in the tower.",
        "dropper.slag_landed.own": "{amount} Slag lands in {player}'s tower.",
        "dropper.breached": "The tower is breached, and {player} pays for it.",
        "dropper.breached.own": "{player}'s tower is breached.",
        "dropper.game_ended.goal_met": "The goal is met: {winners} wins the level with a score of {score}.",
        "dropper.game_ended.out_of_turns": "No turns are left, so the level is lost.",
        "dropper.game_ended.level_breached": "The breach loses the level.",
        "dropper.game_ended.solo": "The breach ends the game, with a score of {score}.",
        "dropper.game_ended.breach": "The breach ends the game: {winners} wins with {score}.",
        "dropper.game_ended.breach.tie": "The breach ends the game in a tie at {score}: {winners}.",
        "dropper.game_ended.last_standing": "{winners} wins, with the last tower standing.",
        "dropper.game_ended.all_breached": "Every tower is breached: {winners} wins with {score}.",
        "dropper.game_ended.all_breached.tie": "Every tower is breached, with a tie at {score}: {winners}.",
    }
)
_BOOKKEEPING: Final = events.BagOpened | events.Loaded | events.TurnEnded | events.ClockRan
_Args = dict[str, str | int]


def narrate(view: View, event: events.Event, /, *, names: Sequence[str] = ()) -> Phrase:
    """The event as a sentence. `view` is the one just before it, and `names` are the players', by seat."""
    require_event(view, event)
    name_of(0, names)  # Bad names are refused also for an event that needs none.
    try:
        case, args = _case(view, event, names)
        key = f"dropper.{snake_case(type(event).__name__)}{case}"
        if args.get("count") == 1:
            key += ".one"
        return worded(SENTENCES, key, bookkeeping=isinstance(event, _BOOKKEEPING), **args)
    except LookupError:
        raise misfit(event) from None


def _case(view: View, event: events.Event, names: Sequence[str]) -> tuple[str, _Args]:
    """Which of an event's sentences fits, and what goes in it."""
    # An event that names no player is about the one who owns its tower, if anyone does.
    who: _Args = {"player": name_of(getattr(event, "player", getattr(event, "tower", 0)), names)}
    own, owner = (".own", who) if view.time_ms is not None else ("", {})
    match event:
        case events.Dropped(piece=piece, punched=punched) if punched:
            return ".punch", {**who, "piece": piece, "count": len(punched)}
        case events.Dropped(piece=piece, rest=rest):
            return ".bank" if event.bounces else "", {**who, "piece": piece, "column": rest.column}
        case events.DropQueued():
            return "", {**who, "column": event.drop.column}
        case events.Popped() if event.wave > 1:
            return ".cascade", {"count": len(event.cells), "multiplier": event.multiplier}
        case events.Popped() | events.Burned() | events.Swept() | events.Froze() | events.Avalanched():
            return "", {"count": len(event.cells)}
        case events.Fell():
            return "", {"count": len(event.falls)}
        case events.Scored():
            return f".{event.line}", {**who, "points": abs(event.points), "score": event.score}
        case events.Awarded():
            return ".penalty" * (event.points < 0), {**who, "points": abs(event.points), "score": event.score}
        case events.Charged():
            return "", {**who, "count": event.charges}
        case events.Swapped():
            case = ".cancel" if view.towers[event.tower].waiting else ""
            return case, {**who, "active": event.active, "preview": event.preview}
        case events.Nudged():
            return ".real_time" if own else "", who
        case events.BagOpened():
            return "", {"number": event.bag.number}
        case events.Loaded():
            return "", {"piece": event.piece}
        case events.TurnEnded(next_player=following):
            return (".last", {}) if following is None else ("", {"player": name_of(following, names)})
        case events.ClockRan():
            return "", {"time_ms": event.time_ms}
        case events.ClockPaused():
            return "", who
        case events.FloorRose() | events.TideRose():
            return own, owner
        case events.SlagSent():
            return "", {**who, "amount": event.amount, "target": name_of(event.tower, names)}
        case events.SlagLanded():
            return own, {**owner, "amount": len(event.cells)}
        case events.Breached():
            return own, who
        case events.GameEnded():
            return _ending(view, event.outcome, names)
        case _:
            assert_never(event)


def _ending(view: View, outcome: Outcome, names: Sequence[str]) -> tuple[str, _Args]:
    if view.level and not outcome.winners:
        return ".level_breached" if outcome.reason == "breach" else f".{outcome.reason}", {}
    if len(view.scores) == 1 and not view.level:
        return ".solo", {"score": outcome.scores[0]}
    winners = ", ".join(name_of(winner, names) for winner in outcome.winners)
    tie = ".tie" if len(outcome.winners) > 1 else ""
    return f".{outcome.reason}{tie}", {"winners": winners, "score": outcome.scores[outcome.winners[0]]}


def command(view: View, action: Action, /) -> str:
    """The action as a person would type it: `drop 3`, `drop 3 left 2`, `drop 3 right 1`, `swap`, `nudge`."""
    require("view", view, View)
    require_action(action, Action)
    match action:
        case Drop(_, column, slope):
            parts = [Part("{}", column, also="in column")]
            if slope:
                side = "left" if slope < 0 else "right"
                parts += [Part("{}", side, needed=True), Part("{}", abs(slope), needed=True)]
            return Command("drop", *parts)
        case Swap():
            return Command("swap")
        case Nudge():
            return Command("nudge")
        case _:
            assert_never(action)


def parse(view: View, legal: Sequence[Action], text: str, /) -> Action:
    """The one of `legal` that a typed command means. Raises `InvalidInput`, with the nearest commands."""
    return parse_command(command, view, legal, text, kinds=Action)
