"""What release 1.0.0 sent to front-ends: views and events, one JSON document a line.

The files were written by that release, and are never written again.
"""

import hashlib

from bubblegames import dumps
from bubblegames.record import load_record
from tests.snapshots.stored import FOLDER
from tests.variants import GAMES

FORMAT_1 = FOLDER / "format-1"
NAMES = sorted(path.name.split(".")[0] for path in FORMAT_1.glob("*.sent.jsonl"))


def stored_record(name):
    return load_record(GAMES[name.split("-")[0]], (FORMAT_1 / f"{name}.record.json").read_bytes())


def messages(name):
    """Three views each for player 0 and a spectator, every event, and a digest of all that anyone is sent."""
    record = stored_record(name)
    game, steps = record.game, [record.at(0), *(step for _, step in record.steps())]
    moments = steps[0], steps[len(steps) // 2], steps[-1]
    views = [game.view(state, viewer) for state, _ in moments for viewer in (0, None)]
    events = [event for step in steps for event in game.redact(step.events, 0)]
    digest = hashlib.sha256()
    for state, happened in steps:
        for viewer in (*range(record.config.players), None):
            digest.update(dumps([game.view(state, viewer), game.redact(happened, viewer)]).encode())
    return [*views, *events, digest.hexdigest()]
