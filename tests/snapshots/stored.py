"""Saves as a release wrote them. They are added to, and never written again."""

from pathlib import Path

from bubblegames import dropper, dumps
from bubblegames._core.limits import FORMAT
from bubblegames.table import new_table
from tests.snapshots.playthroughs import played
from tests.variants import OPTIONS, VARIANTS

FOLDER = Path(__file__).parent / "stored"


def saves():
    for name in VARIANTS:
        record = played(name)
        yield f"{name}.record.json", record
        yield f"{name}.state.json", record.at(len(record) // 2).state
    progress = dropper.Progress()
    for level in dropper.levels()[:3]:
        state = dropper.new(dropper.Config(mode="campaign", level=level), seed=0)
        for action in level.solution:
            state = dropper.step(state, action).state
        progress = progress.after(state)
    yield "progress.json", progress


def tables():
    """A table and its state for each option, card and house rule, some way into a game."""
    for name, (game, config) in OPTIONS.items():
        table = new_table(game, config, seed=2026, bots={0: "easy"}, names=["Ann"], idle_ms=2_000).wait(9_500)
        yield f"{name}.table.json", table
        yield f"{name}.state.json", table.record.state


def write():
    folder = FOLDER / f"format-{FORMAT}"
    for name, value in (*saves(), *tables()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not (folder / name).exists():
            (folder / name).write_text(dumps(value) + "\n")
