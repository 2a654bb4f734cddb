"""What any release stored opens as the same game."""

import io
import json
import pickle
from functools import cache

import attrs
import pytest

from bubblegames import InvalidInput, dropper, dumps, dumps_toml, fly, king, loads, loads_toml, to_data
from bubblegames.record import Record, load_record
from bubblegames.scenario import ScenarioFailure, load_scenario
from bubblegames.table import Table, load_table
from tests.snapshots.stored import FOLDER
from tests.variants import GAMES, OPTIONS

FIRST, SECOND = FOLDER / "format-1", FOLDER / "format-1" / "1.1.0"
SEEN = json.loads((SECOND / "eventful/seen.json").read_text())
# The changelog's correction: in this one seat 0, which breached, won in place of a seat that had resigned.
SEEN["dropper-breach-loses"]["outcome"]["winners"] = [2]


def each(pattern):
    paths = sorted(FOLDER.rglob(pattern))
    return pytest.mark.parametrize("path", paths, ids=[str(path.relative_to(FOLDER)) for path in paths])


def game_of(path):
    name = path.name.split(".")[0]
    return OPTIONS[name][0] if name in OPTIONS else GAMES[name.split("-")[0]]


def state_beside(path):
    text = path.with_name(f"{path.name.split('.')[0]}.state.json").read_text()
    return loads(text, game_of(path).spec.state), json.loads(text)


def assert_holds(new, old):
    """Today's data has all that was stored, and may have more keys."""
    if isinstance(old, dict):
        for key in old.keys() - {"format"}:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


@each("*.record.json")
def test_a_stored_record_replays_and_its_stored_state_plays_on_to_the_same_end(path):
    game, (state, data) = game_of(path), state_beside(path)
    record = load_record(game, path.read_bytes())
    assert game.outcome(record.replay()) == record.result is not None
    assert_holds([to_data(record), to_data(state)], [json.loads(path.read_text()), data])
    for given in record.inputs[len(record) // 2 :]:
        state = game.step(state, given).state
    assert state == record.state


@each("*.table.json")
def test_a_stored_table_opens_at_its_stored_state(path):
    table, (state, data) = load_table(game_of(path), path.read_bytes()), state_beside(path)
    assert table.record.state == state
    stored, again = json.loads(path.read_text()), to_data(table)
    if stored["format"] == 1:  # Its journal began with the bots of the deal.
        seated = [
            {"type": "seating", "time_ms": 0, "seat": seat, "bot": bot}
            for seat, bot in enumerate(again["bots"])
            if bot
        ]
        assert again["bots"] == [seat.bot for seat in table.history(None)[0].seats]
        assert again["journal"][0]["time_ms"] or again["journal"][0]["type"] != "seating"
        again["journal"][:0] = seated
    assert_holds([again, to_data(state)], [stored, data])
    assert load_table(game_of(path), dumps(table)) == table


@each("eventful/*.table.json")
def test_a_stored_table_keeps_its_outcome_and_seats_and_takes_its_old_cursors(path):
    table, seen = load_table(game_of(path), path.read_bytes()), SEEN[path.name.split(".")[0]]
    assert_holds(to_data([table.outcome, table.update(None).seats]), [seen["outcome"], seen["seats"]])
    assert {table.update(0, since=cursor).view for cursor in seen["cursors"]} == {table.update(0).view}


@each("*.sent.jsonl")
def test_the_views_and_events_that_were_sent_can_be_read(path):
    game = game_of(path)
    record = load_record(game, path.with_name(path.name.replace("sent.jsonl", "record.json")).read_bytes())
    lines = path.read_text().splitlines()
    assert loads(lines[0], game.View) == game.view(record.at(0).state, 0)
    told = [event for _, step in record.steps() for event in game.redact(step.events, 0)]
    assert [loads(line, game.Event) for line in lines[6:-1]] == told


def test_a_stored_campaign_goes_on_at_its_fourth_level():
    progress = loads((FIRST / "progress.json").read_bytes(), dropper.Progress)
    assert progress.next_level(dropper.levels()) == dropper.levels()[3]


def test_a_save_is_format_2_and_has_every_field():
    data = to_data(dropper.new(dropper.Config(), seed=1))
    assert data["format"] == 2
    assert data["config"].keys() == attrs.fields_dict(dropper.Config).keys()


def test_a_dropper_game_of_format_1_keeps_the_options_that_it_was_played_with():
    data = json.loads((FIRST / "dropper-standard.record.json").read_text())
    assert data["config"].keys().isdisjoint({"nudges", "breach_loses"})
    for version, options in ((1, (True, False)), (2, (False, True))):
        config = load_record(dropper, data | {"format": version, "house_rules": []}).config
        assert (config.nudges, config.breach_loses) == options
    config = load_record(dropper, data | {"config": {"Nudges": False, "breach_loses": True}}).config
    assert (config.nudges, config.breach_loses) == (False, True)
    with pytest.raises(InvalidInput, match="format 3 needs a newer bubblegames"):
        load_record(dropper, data | {"format": 3})


def test_a_scenario_with_no_format_is_format_1_if_a_release_wrote_it_as_json():
    text = (SECOND / "dropper-nudge.scenario.json").read_text()
    for scenario in (load_scenario(text), load_scenario(json.loads(text))):
        assert scenario.run().result.winners == (1,)
        assert load_scenario(dumps(scenario)) == load_scenario(dumps_toml(scenario)) == scenario
        assert to_data(scenario)["format"] == 2


def test_a_typed_scenario_with_no_format_gets_todays_defaults_and_is_told_what_to_add():
    text = (SECOND / "dropper-nudge.scenario.toml").read_text()
    with pytest.raises(ScenarioFailure, match="add `format = 1` at its top, or `nudges = true` and"):
        load_scenario(text).run()
    assert load_scenario(f"format = 1\n{text}").run().result.winners == (1,)
    with pytest.raises(ScenarioFailure) as unrelated:
        load_scenario('game = "dropper"\n[[steps]]\ndo = "drop"\nplayer = 0\ncolumn = 99').run()
    assert "format" not in str(unrelated.value)


@pytest.mark.parametrize(
    ("name", "cls"),
    [("fly-expansion.deck", fly.Deck), ("king-groups.deck", king.Deck), ("generated.level", dropper.Level)],
)
def test_a_stored_deck_or_level_is_the_same_in_each_kind_of_file(name, cls):
    value = loads(text := (SECOND / f"{name}.json").read_text(), cls)
    assert_holds(to_data(value), json.loads(text))
    assert loads_toml((SECOND / f"{name}.toml").read_bytes(), cls) == value == unpickled(SECOND)[name]
    assert cls is dropper.Level or cls.from_csv((SECOND / f"{name}.csv").read_bytes()) == value


class Code:
    """Stands in for the specs, bots and tools' results in a file of pickles, which are not stored data."""

    def __init__(self, *args): ...

    def __setstate__(self, state): ...


class DataOnly(pickle.Unpickler):
    def find_class(self, module, name):
        if name == "Spec" or any(part in module for part in ("bot", "_solver", "arena", "testing")):
            return Code
        is_hook = name.lstrip("_").islower() and module.split(".")[1:2] in (["king"], ["fly"], ["dropper"])
        return Code if is_hook or name in ("_never", "_no_names") else super().find_class(module, name)


@cache
def unpickled(folder):
    values = DataOnly(io.BytesIO((folder / "values.pickle").read_bytes())).load()
    return {name: value for name, value in values.items() if not isinstance(value, Code)}


@pytest.mark.parametrize("folder", [FIRST, SECOND], ids=["1.0.0", "1.1.0"])
def test_a_pickled_value_is_whole(folder):
    for name, value in unpickled(folder).items():
        if name.startswith(tuple(GAMES)) and attrs.has(type(value)) and not isinstance(value, Record | Table):
            again = loads(dumps(value), type(value))
            assert (again, hash(again), repr(again)) == (value, hash(value), repr(value)), name


def test_the_pickles_of_1_0_0_hold_what_it_wrote_of_them():
    values = unpickled(FIRST)
    for name, text in json.loads((FIRST / "values.written.txt").read_text()).items():
        if name.startswith(tuple(GAMES)) and name in values:
            assert_holds(to_data(values[name]), json.loads(text))
    assert values["scenario.Scenario"].run().inputs == (fly.Reveal(0),)


@each("*.sent.jsonl")
def test_a_pickled_state_plays_on_to_its_pickled_records_end(path):
    name = path.name.split(".")[0]
    record, state = unpickled(FIRST)[f"{name} record"], unpickled(FIRST)[f"{name} step"].state
    assert record == load_record(record.game, (FIRST / f"{name}.record.json").read_bytes())
    for given in record.inputs[len(record) // 2 :]:
        state = record.game.step(state, given).state
    assert state == record.replay()


@each("eventful/*.table.json")
def test_the_pickles_of_a_table_are_the_table_that_was_saved(path):
    table, name = load_table(game_of(path), path.read_bytes()), path.name.split(".")[0]
    pickled = [unpickled(SECOND)[f"{name} {kind}"] for kind in ("table", "record", "state", "view")]
    assert pickled == [table, table.record, table.record.state, table.update(0).view]


def test_a_pickled_scenario_and_progress_are_those_that_were_saved():
    values = unpickled(SECOND)
    assert values["scenario"] == load_scenario((SECOND / "dropper-nudge.scenario.json").read_bytes())
    assert values["progress"] == loads((FIRST / "progress.json").read_bytes(), dropper.Progress)
