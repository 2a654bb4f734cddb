"""The kit, pointed at our own games."""

import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from bubblegames import Outcome, Tick, arena, bots, schema, testing, to_data
from bubblegames.record import record_type
from tests.variants import GAMES, OPTIONS, VARIANTS, combinations

EVERY_VARIANT = VARIANTS | OPTIONS
COMBINATIONS = [
    pytest.param(game, config, id=f"{game.spec.name}-{i}") for i, (game, config) in enumerate(combinations())
]


@pytest.mark.parametrize("name", EVERY_VARIANT)
def test_the_laws_hold_in_each_variant(name):
    testing.check_laws(*EVERY_VARIANT[name], max_examples=3 if name in VARIANTS else 2)


@pytest.mark.parametrize(("game", "config"), COMBINATIONS)
def test_the_laws_hold_in_every_combination(game, config):
    testing.check_laws(game, config, max_examples=1)


@pytest.mark.parametrize("name", GAMES)
def test_the_laws_hold_with_generated_decks_and_levels(name):
    testing.check_laws(GAMES[name], max_examples=15)


@pytest.mark.parametrize(("game", "config"), COMBINATIONS)
def test_random_play_reaches_an_outcome(game, config):
    report = arena.simulate(game, config, bots.Random(), seeds=5)
    assert [len(outcome.scores) for outcome in report.outcomes] == [game.spec.players(config)] * 5


@pytest.mark.parametrize("name", EVERY_VARIANT)
def test_a_real_game_fits_the_schema(name):
    game, config = EVERY_VARIANT[name]
    spec, record = game.spec, arena.play(game, config, game.spec.skilled_bot(config, "normal"), seed=1)
    steps = list(record.steps())
    states = [step.state for _, step in (*steps[:: len(steps) // 3 + 1], steps[-1])]
    events = {type(event): event for _, step in steps for event in step.events}.values()
    for hint, values in (
        (record_type(game), [record]),
        (spec.setup, [spec.setup()]),
        (spec.state, states),
        (spec.view, [game.view(state, viewer) for state in states for viewer in (0, None)]),
        (spec.action | Tick, {type(given): given for given, _ in steps}.values()),
        (spec.event, [*events, *game.redact(tuple(events), None)]),
        (Outcome, [record.result]),
    ):
        validator = jsonschema.Draft202012Validator(schema(hint))
        assert [error.message for value in values for error in validator.iter_errors(to_data(value))] == []


def test_law_1_holds_under_any_hash_seed():
    script = "from tests.snapshots.playthroughs import *; print(*map(playthrough, VARIANTS))"
    outputs = {
        subprocess.run(
            [sys.executable, "-X", "utf8", "-c", script],
            cwd=Path(__file__).parent.parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
