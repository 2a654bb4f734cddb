import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule, run_state_machine_as_test

from bubblegames import IllegalAction, Tick, dropper, fly, king, testing

GAMES = [(king, testing.king_configs()), (fly, testing.fly_configs()), (dropper, testing.dropper_configs())]
each_game = pytest.mark.parametrize(("game", "configs"), GAMES, ids=["king", "fly", "dropper"])


@each_game
@settings(max_examples=15)
@given(data=st.data(), late=st.booleans())
def test_states_go_on_and_actions_are_what_their_strategies_say(game, configs, data, late):
    state = data.draw(testing.states(game, configs, late=late))
    game.validate(state)
    assert game.outcome(state) is None
    assert game.check(state, data.draw(testing.legal_actions(game, state) | testing.ticks())) is None
    for wrong in (testing.illegal_actions, testing.ill_typed_actions):
        with pytest.raises(IllegalAction):
            game.step(state, data.draw(wrong(game, state)))


@each_game
@settings(max_examples=10)
@given(data=st.data())
def test_a_playthrough_is_a_whole_game(game, configs, data):
    record = data.draw(testing.playthroughs(game, configs))
    assert game.outcome(record.replay()) == record.result is not None


def has(kind, test=lambda event: True):
    return lambda record: any(
        isinstance(event, kind) and test(event) for _, step in record.steps() for event in step.events
    )


@pytest.mark.parametrize(
    ("game", "configs", "is_rare"),
    [
        pytest.param(*GAMES[0], has(king.ShopClosed, lambda event: event.reason == "time_up"), id="time up"),
        pytest.param(*GAMES[0], has(king.Finished), id="close shop"),
        pytest.param(*GAMES[0], has(king.CustomerServed), id="customer"),
        pytest.param(*GAMES[0], lambda record: not king.view(record.state, None).display, id="no orders"),
        pytest.param(*GAMES[1], has(fly.Reshuffled), id="empty deck"),
        pytest.param(*GAMES[1], has(fly.Splashed), id="splash"),
        pytest.param(
            fly, fly.Config(), has(fly.PondsterDefeated, lambda e: e.defeated == 3), id="last pondster"
        ),
        pytest.param(*GAMES[2], has(dropper.Popped, lambda event: event.wave >= 2), id="cascade"),
        pytest.param(*GAMES[2], has(dropper.SlagLanded), id="slag"),
    ],
)
def test_playthroughs_reach_the_rare_places(game, configs, is_rare):
    unshrunk = settings(max_examples=100, phases=[Phase.generate])
    assert is_rare(find(testing.playthroughs(game, configs), is_rare, settings=unshrunk))


def test_states_shrink_to_the_deal_of_the_plainest_config():
    state = find(testing.states(fly, testing.fly_configs(extended=False)), lambda state: True)
    assert state == fly.new(fly.Config(), seed=0)


SHORT = settings(max_examples=4, stateful_step_count=15)


@each_game
def test_the_machine_runs_with_a_users_rule_and_invariant(game, configs):
    seen = set()

    class Machine(testing.GameMachine):
        config = configs

        @precondition(lambda self: self.record.result is None)
        @rule()
        def a_frame(self):
            assert self.play(Tick(16)).state == self.state

        @invariant()
        def a_spectator_sees_the_outcome(self):
            seen.add(len(self.record))
            assert game.view(self.state, None).outcome == self.record.result

    Machine.game = game
    run_state_machine_as_test(Machine, settings=SHORT)
    assert len(seen) > 1


def test_a_users_own_initialize_finds_the_game_dealt_and_its_moves_stay():
    class Machine(testing.GameMachine):
        game, config = fly, fly.Config()

        @initialize()
        def open_the_game(self):
            self.play(fly.Reveal(self.state.current))
            self.opened = self.record

        @invariant()
        def the_deal_is_the_one_that_was_opened(self):
            assert self.record.seed == self.opened.seed

    run_state_machine_as_test(Machine, settings=settings(max_examples=8, stateful_step_count=2))


def test_the_machine_finds_a_false_invariant():
    class Machine(testing.GameMachine):
        game, config = fly, fly.Config()

        @invariant()
        def nobody_is_ever_hurt(self):
            assert self.state.hit_points == (10, 10), "ouch"

    with pytest.raises(AssertionError, match="ouch"):
        run_state_machine_as_test(
            Machine, settings=settings(phases=[Phase.generate], report_multiple_bugs=False)
        )
