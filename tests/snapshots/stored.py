"""Saves as a release wrote them. They are added to, and never written again."""

from pathlib import Path

from bubblegames import dropper, dumps
from bubblegames._core.limits import FORMAT
from tests.snapshots.playthroughs import played
from tests.variants import VARIANTS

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


def write():
    folder = FOLDER / f"format-{FORMAT}"
    folder.mkdir(parents=True, exist_ok=True)
    for name, value in saves():
        if not (folder / name).exists():
            (folder / name).write_text(dumps(value) + "\n")
