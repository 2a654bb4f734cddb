import json

import pytest

from bubblegames import dropper, dumps, loads, to_data
from bubblegames.record import load_record
from bubblegames.table import load_table
from tests.snapshots import playthroughs, reference, stored, surface
from tests.variants import ADDED_VARIANTS, GAMES, VARIANTS

RECORDS = sorted(stored.FOLDER.glob("format-*/*.record.json"))


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_plays_as_its_playthrough_says(name):
    committed = (playthroughs.FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert playthroughs.playthrough(name) == committed, "if the change is meant, run `make snapshots`"


def test_nothing_public_is_removed_or_changed():
    promised = surface.lines_of(surface.FILE) + surface.lines_of(surface.ADDED)
    assert surface.broken(promised, surface.surface()) == []


@pytest.mark.parametrize(
    ("old", "new", "is_break"),
    [
        ("f(a, /, *, b=1)", "f(a, /, *, c=None, b=1)", False),
        ("f(a)", "f(a, b=2)", False),
        ("f(a)", "f(a, *, b)", True),
        ("f(a, b=1)", "f(a, c=0, b=1)", True),
        ("f(a, b=1)", "f(a, b=2)", True),
        ("f(a, b=1)", "f(a, *, b=1)", True),
        ("f(a)", "f(a, /)", True),
        ("f(a)", "g(a)", True),
        ('schema A: {"enum": ["x"]}', 'schema A: {"enum": ["x", "y"]}', False),
        ('schema A: {"enum": ["x", "y"]}', 'schema A: {"enum": ["x"]}', True),
        ('schema A: {"required": ["x"]}', 'schema A: {"required": ["x", "y"]}', True),
        ('schema A.x: {"type": "string"}', 'schema A.x: {"type": "integer"}', True),
    ],
)
def test_the_snapshot_tells_an_addition_from_a_break(old, new, is_break):
    assert surface.broken([old], [new]) == [old] * is_break


def test_everything_public_is_in_the_snapshot():
    promised = {*surface.lines_of(surface.FILE), *surface.lines_of(surface.ADDED)}
    assert [line for line in surface.surface() if line not in promised] == [], "run `make snapshots`"


def test_the_api_reference_is_current():
    assert reference.reference() == reference.FILE.read_text(encoding="utf-8"), "run `make snapshots`"


def test_every_variant_has_a_stored_record():
    assert {path.name.split(".")[0] for path in RECORDS} >= set(VARIANTS)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_record_replays_and_its_stored_state_plays_on_to_the_same_end(path):
    game = GAMES[path.name.split("-")[0]]
    record = load_record(game, path.read_bytes())
    assert game.outcome(record.replay()) == record.result is not None
    text = path.with_name(path.name.replace("record", "state")).read_text()
    state = loads(text, game.spec.state)
    assert (to_data(record), to_data(state)) == (json.loads(path.read_text()), json.loads(text))
    for given in record.inputs[len(record) // 2 :]:
        state = game.step(state, given).state
    assert state == record.state


@pytest.mark.parametrize("name", ADDED_VARIANTS)
def test_a_stored_table_opens_at_its_stored_state(name):
    game, folder = ADDED_VARIANTS[name][0], stored.FOLDER / "format-1" / "1.1.0"
    table, state = ((folder / f"{name}.{kind}.json").read_text() for kind in ("table", "state"))
    assert load_table(game, table).record.state == loads(state, game.spec.state)
    assert to_data(load_table(game, table)) == json.loads(table)


def test_a_stored_campaign_goes_on_at_its_fourth_level():
    progress = loads((stored.FOLDER / "format-1" / "progress.json").read_bytes(), dropper.Progress)
    assert progress.next_level(dropper.levels()) == dropper.levels()[3]


@pytest.mark.parametrize("name", ["dropper-standard", "dropper-tide", "dropper-campaign", "dropper-endless"])
def test_a_single_tower_state_is_under_2_kb(name):
    assert max(len(dumps(step.state)) for _, step in playthroughs.played(name).steps()) < 2000
