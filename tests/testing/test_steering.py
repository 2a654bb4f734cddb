"""What `check_laws` reaches, what it reports, and that it repeats and hides nothing."""

import types

import attrs
import bubble_bluff as bluff
import numpy as np
import pytest
from hypothesis import strategies as st

from bubblegames import InvalidInput, bots, dropper, fly, king, testing
from bubblegames.record import new_record
from tests.benchmarks.seeded_faults import TUNED

RARE = ("king: a_customer_leaves", "dropper: a_cascade", "dropper: a_bank_shot_ends_the_game")
POND = fly.Deck(
    items=[
        fly.Item("Dart", "surface", [fly.Damage(1)], copies=4),
        fly.Item("Baker's Crown", "deep", [fly.Damage(1)], cost=999),
    ],
    events=[fly.PondEvent("Sun", [fly.Shrink()])],
    attacks=[fly.Attack("Nip", "deep", [fly.Hurt(1)])],
    pondsters=[fly.Pondster("Newt", 1), fly.Pondster("Pike", 999), fly.Pondster("Nessie", 1)],
)


@pytest.mark.parametrize("fault", [fault for fault in TUNED if fault.name in RARE], ids=lambda it: it.name)
def test_the_default_run_reaches_a_rare_moment(fault):
    game, invariants = fault.seeded()
    with pytest.raises(testing.LawBroken) as caught:
        testing.check_laws(game, fault.config, invariants=invariants)
    record = caught.value.record
    assert fault.moment(record.undo().state, record.at(len(record)))


@pytest.fixture(scope="module")
def coverage():
    return testing.check_laws(fly, fly.Config(deck=POND, timer=3), max_examples=2)


def test_the_report_says_what_play_reached_and_what_it_never_did(coverage):
    assert coverage.games == 2
    assert {"Dart", "Newt", "Nip", "Pike", "Sun"} <= set(coverage.cards.reached)
    assert "Nessie" in coverage.cards.missed
    assert coverage.endings == testing.Reach(("timer_ran_out",), ("pondsters_defeated",))
    assert {"reveal", "use", "hit", "end_turn"} <= set(coverage.actions.reached)
    assert {"splashed", "item_popped"} <= set(coverage.events.missed)
    assert {"not_your_turn", "game_over"} <= set(coverage.refusals.reached)
    assert coverage.refusals.missed
    assert "endings: 1 of 2; never pondsters_defeated" in str(coverage)


def test_a_user_can_require_what_must_be_reached(coverage):
    coverage.require(
        fly.Hit, "Pondster Defeated", "timer_ran_out", "game_over", "pike", (fly.ItemUsed, "Dart")
    )
    with pytest.raises(testing.NotReached) as caught:
        coverage.require("Nessie", fly.Splashed, "Darts", (fly.ItemUsed, "Baker’s Crown"))
    assert str(caught.value).splitlines()[:4] == [
        'Play never reached "Nessie".',
        'Play never reached "splashed".',
        'Play never reached "Darts"; did you mean "Dart"?',
        'Play never reached the event "item_used" with the card "Baker\'s Crown".',
    ]
    with pytest.raises(InvalidInput, match="expected a name"):
        coverage.require(["Dart"])


def test_a_crash_under_only_some_configs_is_never_swallowed():
    def bot(config):
        return {}["no bot"] if config.timer % 2 == 0 else bots.Random()

    game = types.SimpleNamespace(**vars(fly) | {"spec": attrs.evolve(fly.spec, bot=bot)})
    with pytest.raises(testing.LawBroken, match=r"^Your bot raised KeyError .*no bot"):
        testing.check_laws(game, st.integers(1, 10).map(lambda timer: fly.Config(deck=POND, timer=timer)))


def test_a_crash_that_happens_only_once_is_a_failure():
    for survived in (3, 30, 90):
        lives = iter([{0: 0}] * survived + [{}])

        def step(state, action, lives=lives):
            next(lives, {0: 0})[0]
            return bluff.step(state, action)

        with pytest.raises(testing.LawBroken, match="KeyError"):
            testing.check_laws(types.SimpleNamespace(**vars(bluff) | {"step": step}), bluff.Config())


def steps_checked(seed):
    steps = []
    testing.check_laws(bluff, bluff.Config(), invariants=[steps.append], max_examples=np.int8(1), seed=seed)
    return steps


def test_a_seed_decides_every_step_and_the_first_deal_too():
    first = steps_checked(1)
    assert first == steps_checked(np.int64(1))
    assert len({first[0], steps_checked(2)[0], bluff.new(bluff.Config(), seed=0)}) == 3


def test_an_invariant_fails_by_returning_numpys_false():
    with pytest.raises(testing.LawBroken, match="returned False"):
        testing.check_laws(bluff, bluff.Config(), invariants=[lambda state: np.sum(state.table.scores) == 0])


@pytest.mark.parametrize(
    "call",
    [
        lambda: testing.check_record(None),
        lambda: testing.check_record(new_record(fly, fly.Config(), seed=0), invariants=len),
        lambda: testing.check_laws(None, fly.Config()),
        lambda: testing.check_laws(fly, king.Config()),
        lambda: testing.check_laws(fly, fly.Config(), setup=dropper.Setup()),
        lambda: testing.check_laws(fly, fly.Config(), max_examples=True),
        lambda: testing.check_laws(fly, fly.Config(), seed=-1),
        lambda: testing.check_laws(fly, fly.Config(), invariants=[max]),
        lambda: testing.states(None, fly.Config()),
        lambda: testing.legal_actions(None, None),
        lambda: testing.illegal_actions(bluff, None),
        lambda: testing.ill_typed_actions(bluff, bluff.Config()),
    ],
)
def test_a_wrong_argument_is_invalid_input(call):
    with pytest.raises(InvalidInput):
        call()
