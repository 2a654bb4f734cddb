"""The table for a terminal, and the words that the picture shares."""

from collections.abc import Sequence
from itertools import zip_longest

from bubblegames._core.checks.faults import require
from bubblegames._core.text.phrases import name_of, plural, short_names
from bubblegames._core.text.quoting import columns, printable
from bubblegames.dropper._board import rows_of
from bubblegames.dropper._level import Goal
from bubblegames.dropper._view import LevelView, TowerView, View

_QUEUE_SHOWN = 30
_REASONS = {
    "breach": "The tower is breached.",
    "goal_met": "The goal is met.",
    "out_of_turns": "Out of turns.",
    "last_standing": "One tower stands.",
    "all_breached": "Every tower is breached.",
    "resigned": "The game is resigned.",
}


def text(view: View, /, *, names: Sequence[str] = ()) -> str:
    """The view as lines of text: the towers side by side, then the scores and who is to act."""
    require("view", view, View)
    lines = [printable(title(view))]
    if view.level:
        lines.append(goal(view, view.level))
    lines += filter(None, [options(view)])
    short = short_names(names, len(view.towers), 14)
    panels = [_tower(view, name(view, seat, short), tower) for seat, tower in enumerate(view.towers)]
    widths = [max(map(columns, panel)) + 3 for panel in panels[:-1]]
    for *left, last in zip_longest(*panels, fillvalue=""):
        padded = [part + " " * (width - columns(part)) for part, width in zip(left, widths, strict=True)]
        lines.append("".join([*padded, last]).rstrip())
    for player, score in enumerate(view.scores):
        charges = plural(view.charges[player], "charge")
        lines.append(f"{name(view, player, names)}: {score:,} points, {charges}")
    return "\n".join([*lines, status(view, names)])


def _tower(view: View, owner: str, tower: TowerView) -> list[str]:
    board = tower.board
    lines = [owner] if len(view.towers) > 1 else []
    coming = " ".join(piece.letter for piece in tower.queue[1 : _QUEUE_SHOWN + 1])
    more = " ..." if len(tower.queue) > _QUEUE_SHOWN + 1 else ""
    active = tower.queue[0].value.capitalize() if tower.queue else "empty"
    lines.append(f"Cannon: {active}" + (f", then {coming}{more}" if coming else ""))
    for index, row in enumerate(rows_of(board)):
        cells = f"{' '.join(row)} ".replace(" ! ", "!")
        lines.append(f"| {cells}|" if index else f"! {cells.replace('.', '-')}!")
    lines += ["|" + "#" * (2 * board.width + 1) + "|"] * tower.floor
    lines.append("+" + "-" * (2 * board.width + 1) + "+")
    lines.append("  " + " ".join(str(column % 10) for column in range(board.width)))
    return [*lines, *pressure(view, tower)]


def title(view: View) -> str:
    clock = "" if view.time_ms is None else f", {seconds(view.time_ms)}"
    return f"Bubble Dropper: {view.level.name if view.level else view.mode.value.capitalize()}{clock}"


def options(view: View) -> str:
    """The rules that the table does not show by itself."""
    notes = ["Whoever breaches loses."] * view.breach_loses
    return " ".join(notes + [f"Cannons reload in {seconds(view.reload_ms)}."] * (view.reload_ms > 0))


def goal(view: View, level: LevelView) -> str:
    wanted = {
        Goal.CLEAR: "Clear the board",
        Goal.TARGETS: f"Remove every target ({len(view.towers[0].board.targets)} left)",
        Goal.SCORE: f"Score {level.points or 0:,}",
    }
    par = f", par {level.par}" if level.par else ""
    return f"{wanted[level.goal]}: {plural(view.turns_left or 0, 'turn')} left{par}"


def pressure(view: View, tower: TowerView) -> list[str]:
    if tower.breached:
        return ["Breached"]
    wait = plural(tower.rise_in, "turn") if view.time_ms is None else seconds(tower.rise_in)
    lines = [f"{'Tide' if tower.tides_left else 'Floor'} rises in {wait}"]
    if tower.paused_ms:
        lines.append(f"Frozen for {seconds(tower.paused_ms)}")
    if tower.slag:
        lines.append(f"{tower.slag:,} Slag waiting")
    if tower.reload_in:
        lines.append(f"Loaded in {seconds(tower.reload_in)}")
    if tower.waiting:
        lines.append(f"A drop waits at {tower.waiting.column}")
    return lines


def status(view: View, names: Sequence[str]) -> str:
    if (outcome := view.outcome) is None:
        if view.time_ms is None and view.to_act:
            return f"{name(view, view.to_act[0], names)} to drop."
        return f"{plural(len(view.to_act), 'tower')} standing."
    reason = _REASONS.get(outcome.reason, printable(outcome.reason))
    if view.level:
        return f"{reason} The level is {'won' if outcome.winners else 'lost'}."
    if len(view.scores) == 1:
        return reason
    winners = " and ".join(name(view, player, names) for player in outcome.winners) or "Nobody"
    return f"{reason} {winners} {'share the win' if outcome.winners[1:] else 'wins'}."


def name(view: View, player: int, names: Sequence[str]) -> str:
    you = " (you)" if player == view.player and len(view.scores) > 1 else ""
    return printable(name_of(player, names)) + you


def seconds(ms: int) -> str:
    return f"{ms / 1000:.1f} s"
