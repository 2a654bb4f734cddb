import pickle
from pathlib import Path

import pytest

from bubblegames import InvalidInput, Outcome, Tick, dropper, dumps, fly, king, to_data
from bubblegames.scenario import Do, Expect, Scenario, ScenarioFailure, load_scenario

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "scenarios").glob("*.toml"))
START = """
name = "Tea for one"
game = "king"
setup = { orders = [["Bubble Tea"]], spots = ["Pearls", "Pearls", "Ice"] }
[[steps]]
do = "pick"
player = 0
spot = "Pearls"
[[steps]]
"""
PLACE = 'do = "place"\nplayer = 0\nhand = "pearls"\norder = " BUBBLE tea"\n'


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_passes_and_survives_the_wire(path):
    scenario = load_scenario(path.read_bytes(), source=path.name)
    assert len(scenario.run()) > 0
    saves = (to_data(scenario), dumps(scenario), f"\r\n{dumps(scenario)}".encode("utf-8-sig"))
    for copy in (*map(load_scenario, saves), pickle.loads(pickle.dumps(scenario))):
        assert (copy, hash(copy), dumps(copy)) == (scenario, hash(scenario), dumps(scenario))


def test_there_are_at_least_twelve_examples():
    assert len(EXAMPLES) >= 12


def test_names_become_ids():
    order = [order.name for order in king.standard_deck().orders].index("Bubble Tea")
    assert load_scenario(START + PLACE).run().inputs == (king.Pick(0, 0), king.Place(0, 0, order))


def test_of_two_cards_with_one_name_a_step_takes_the_one_that_is_legal():
    record = load_scenario(START + 'do = "pick"\nplayer = 1\nspot = "Pearls"').run()
    assert record.inputs[1] == king.Pick(1, 1)


@pytest.mark.parametrize(
    "expectation",
    [
        'events = ["Placed"]',
        'events = [{ type = "placed", order = "Bubble Tea", card = "Pearls", face_down = false }]',
        'without = ["completed", { type = "placed", player = 1 }]',
        'view.shops.0.orders.0 = { order = "Bubble Tea", cards = ["Pearls"] }',
        'view.seats.0.hands = ["none", "none"]',
        'view.phase = "MAKING"',
        'outcome = "none"',
    ],
)
def test_an_expectation_that_holds(expectation):
    assert len(load_scenario(f"{START}{PLACE}expect.{expectation}").run()) == 2


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (
            PLACE + 'expect.refusal = "card_gone"',
            'expected the refusal "card_gone", but the action was allowed',
        ),
        (
            'do = "pick"\nplayer = 1\nspot = 0',
            'expected the action to be allowed, but got "card_gone" (rule K3)',
        ),
        ('do = "pick"\nplayer = 1\nspot = 0\nexpect.refusal = "x"', 'refusal "x", but got "card_gone"'),
        ('do = "pick"\nplayer = 1\nspot = "Gravel"', 'spot: unknown card "Gravel"'),
        (
            PLACE + 'expect.events = ["picked"]',
            'expected the event { type = "picked" }, but the events were:',
        ),
        (PLACE + 'expect.events = ["placed", "placed"]', "after the ones listed before it"),
        (PLACE + "expect.events = []", "expected no events"),
        (PLACE + 'expect.without = ["placed"]', 'expected no event { type = "placed" }'),
        (PLACE + 'expect.events = [{ order = "Plum Green Tea" }]', "expected the event"),
        (PLACE + "expect.events = [{ face_down = 0 }]", "expected the event"),
        ("expect.view.deck_size = 1", "view.deck_size: expected 1, but it is 23"),
        ("expect.view.seats.5.shop = 1", 'view.seats: expected an entry at position "5", but there are 2'),
        ('expect.view.seats.0.hands.0.card = "Pearls"', 'expected "Pearls", but it is "none"'),
        ("expect.outcome.winners = [0]", 'outcome: expected { winners = [0] }, but it is "none"'),
    ],
)
def test_a_failure_says_which_step_what_was_expected_and_what_happened_and_shows_the_table(step, complaint):
    with pytest.raises(ScenarioFailure) as caught:
        load_scenario(START + step).run()
    message = str(pickle.loads(pickle.dumps(caught.value)))
    assert message.startswith("Tea for one fails at step 2")
    assert complaint in message
    assert "Bubble Tea" in message.partition("\n\n")[2]
    assert caught.value.step == 2


def test_a_viewer_sees_and_hears_only_their_own_cards():
    pick = {"player": 0, "spot": "Pearls"}
    own = Expect(
        viewer=0, events=[{"card": "Pearls"}], view={"seats": {"0": {"hands": {"0": {"card": "Pearls"}}}}}
    )
    others = Expect(viewer=1, events=[{"type": "picked", "card": None}])
    scenario = Scenario(
        king, king.Config(), Do(king.Pick, **pick, expect=own), Do(king.Pick, **pick, expect=others)
    )
    assert len(scenario.run()) == 2


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ('do = "pik"', 'steps[1].do: unknown action "pik"; did you mean "pick"?'),
        (
            'do = "pick"\nplayer = 0\nspot = "Perls"',
            'steps[1].spot: unknown card "Perls"; did you mean "Pearls"?',
        ),
        ('expect.without = [{ card = "Perls" }]', 'without[0].card: unknown card "Perls"; did you mean'),
        ('expect.without = [{ player = "0" }]', "a number is written without quotes"),
        ('expect.without = [{ reason = "time_upp" }]', 'did you mean "time_up"?'),
        ('do = "pick"\nplayer = 0', "steps[1].spot: this key is missing"),
        ('do = "pick"\nplayer = true\nspot = 1', "steps[1].player: expected a whole number"),
        ('do = "pick"\nplayer = 0\nspot = 1979-05-27', "steps[1]: "),
        ("player = 0", "steps[1].do: this key is missing"),
        ('expect.refusal = "card_gone"', "only a step that does something can be refused"),
        ('expect.without = ["placd"]', 'steps[1].expect.without[0].type: unknown type "placd"; did you mean'),
        ('expect.without = [{ type = "placed", crd = 1 }]', 'unknown key "crd"; did you mean "card"?'),
        ("expect.view.seats.first = 1", "the key must be a position"),
        ("expect.viewer = 2", "steps[1].expect.viewer: must be a whole number from 0 to 1"),
        ("expect.veiw = {}", 'unknown key "veiw"; did you mean "view"?'),
    ],
)
def test_a_typo_is_found_on_loading(step, problem):
    with pytest.raises(InvalidInput) as caught:
        load_scenario(START + step, source="tea.toml")
    assert str(caught.value).startswith("tea.toml: ")
    assert problem in str(caught.value)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('game = "os"', 'game: unknown game "os"'),
        ('game = "fly"\nconfig.players = 9', "config.players: "),
        ('game = "fly"\nsetup.pondster = "Nessie"', "setup.pondster: unknown"),
        ('game = "fly"\nformat = 3', "needs a newer bubblegames"),
    ],
)
def test_a_bad_start_is_found_on_loading(text, problem):
    with pytest.raises(InvalidInput, match=problem):
        load_scenario(text)


def test_a_bad_config_does_not_hide_a_bad_step():
    with pytest.raises(InvalidInput) as caught:
        load_scenario('game = "fly"\nconfig.players = 9\nsteps = [{ do = "revael", player = 0 }]')
    assert [problem.path for problem in caught.value.problems] == ["config.players", "steps[0].do"]


def test_the_end_looks_a_name_up_where_the_card_was_at_the_time():
    placed = '[{ type = "placed", hand = "Pearls" }]'
    assert len(load_scenario(f"{START}{PLACE}[expect]\nevents = {placed}").run()) == 2
    with pytest.raises(ScenarioFailure, match="expected no event"):
        load_scenario(f"{START}{PLACE}[expect]\nwithout = {placed}").run()


def test_a_held_card_goes_by_its_name():
    assert len(load_scenario(START + 'expect = { viewer = 0, view.seats.0.hands.0 = "Pearls" }').run()) == 1


def test_an_expectation_must_be_an_expect():
    with pytest.raises(InvalidInput, match="expect: expected an Expect"):
        Do(Tick(1), expect={"refusal": "no"})


def test_a_scenario_in_python_is_the_one_in_toml():
    written = Scenario(
        fly, fly.Config(), fly.Reveal(0), Do(Tick(5), note="Wait", expect=Expect(events=[])), seed=3, name="A"
    )
    typed = """
        game = "fly"
        name = "A"
        seed = 3
        steps = [{ do = "reveal", player = 0 }, { do = "tick", ms = 5, note = "Wait", expect.events = [] }]
    """
    assert load_scenario(typed) == written


def test_the_end_sees_every_event_and_a_board_is_matched_as_text():
    level = dropper.Level("Three", dropper.Board.parse("F..", height=3), [dropper.Piece.FIRE] * 2, "clear")
    steps = (
        Do(dropper.Drop(0, 1), expect=Expect(view={"towers": [{"board": "...\n...\n f f ."}]})),
        dropper.Drop(0, 2),
    )
    config, happened = (
        dropper.Config(mode="campaign", level=level),
        [dropper.Dropped, dropper.Dropped, "popped"],
    )
    won = Expect(events=happened, outcome={"winners": [0], "scores": [300 + 1000]})
    assert Scenario(dropper, config, *steps, expect=won).run().result.winners == (0,)
    with pytest.raises(ScenarioFailure, match="fails at the end") as caught:
        Scenario(dropper, config, *steps, expect=Expect(outcome=Outcome((), (1300,), "lost"))).run()
    assert caught.value.step is None
