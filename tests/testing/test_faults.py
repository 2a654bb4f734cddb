"""The kit can fail: real games, each with one deliberate fault, are caught within ten examples."""

import itertools
import pickle
import random
import types

import attrs
import bubble_bluff as bluff
import pytest

from bubblegames import IllegalAction, Refusal, Step, Tick, dumps, fly, king
from bubblegames.record import load_record
from bubblegames.testing import LawBroken, check_laws, check_record

FAULTS = []


def fault(law, game, member, config=None):
    def register(replacement):
        faulty = types.SimpleNamespace(**vars(game) | {member: replacement})
        FAULTS.append(pytest.param(law, faulty, config or game.Config(), id=replacement.__name__))

    return register


@fault(1, king, "new")
def a_deal_from_global_random_state(config, *, seed, setup=None):
    return king.new(config, seed=random.getrandbits(64))


calls = itertools.count()


@fault(1, fly, "step")
def a_step_that_counts_its_calls(state, action):
    state, events = fly.step(state, action)
    return Step(state, events * (1 + next(calls) % 2) if isinstance(action, fly.EndTurn) else events)


@fault(2, king, "legal_actions")
def one_pick_left_off_the_list(state, player):
    return tuple(action for action in king.legal_actions(state, player) if action != king.Pick(1, 57))


@fault(2, fly, "legal_actions")
def a_kind_of_action_left_off_the_list(state, player):
    return tuple(action for action in fly.legal_actions(state, player) if not isinstance(action, fly.Hit))


@fault(2, fly, "legal_actions")
def every_shop_hit_left_off_the_list(state, player):
    return tuple(
        action for action in fly.legal_actions(state, player) if getattr(action, "shop", None) is None
    )


@fault("crash", king, "check")
def a_crash_on_a_large_index(state, action):
    spot = getattr(action, "spot", 0)
    return [king.check(state, action)][type(spot) is int and spot > 200]


@fault("crash", fly, "check")
def a_crash_on_another_games_action(state, action):
    return [fly.check(state, action)][isinstance(action, king.Pick)]


@fault(1, bluff, "outcome")
def an_outcome_that_changes(state):
    return (ended := bluff.outcome(state)) and attrs.evolve(ended, scores=(next(calls), 0))


@fault(2, fly, "legal_actions")
def an_illegal_action_on_the_list(state, player):
    legal = fly.legal_actions(state, player)
    return (*legal, fly.EndTurn(player)) if legal and state.phase == "equip" else legal


@fault(2, king, "check")
def true_taken_for_one(state, action):
    return None if action in king.legal_actions(state, 1) else king.check(state, action)


@fault(2, fly, "step")
def a_step_that_ignores_a_refusal(state, action):
    try:
        return fly.step(state, action)
    except IllegalAction:
        return Step(state, ())


@fault(3, fly, "outcome")
def a_loss_that_is_never_announced(state):
    return fly.outcome(state) if state.timer else None


@fault(3, king, "to_act")
def a_player_left_out_of_to_act(state):
    return king.to_act(state)[:1]


@fault(3, bluff, "check")
def ticks_after_the_end(state, action):
    return None if action == Tick(0) else bluff.check(state, action)


@fault(3, bluff, "step")
def a_game_that_never_ends(state, action):
    after = bluff.step(state, action)
    return after if isinstance(action, Tick) or len(state.table.shown) < 4 else Step(state, ())


@fault(4, fly, "step")
def a_lost_card(state, action):
    state, events = fly.step(state, action)
    lost = isinstance(action, fly.Discard)
    return Step(attrs.evolve(state, team_discards=state._team_discards[:-1]) if lost else state, events)


@fault(5, king, "view")
def a_view_that_leaks_the_deck(state, player):
    return attrs.evolve(king.view(state, player), rating=str(state._deck[:1]))


@fault(5, king, "check")
def a_refusal_that_leaks_a_card(state, action):
    refusal = king.check(state, action)
    if refusal and refusal.code == "hands_full" and type(action.spot) is int and action.spot in range(105):
        return Refusal(refusal.code, refusal.rule, f"No hand for {state._stock[action.spot]}.")
    return refusal


def refusing_as(check):
    def step(state, action):
        if refusal := check(state, action):
            raise IllegalAction(refusal)
        return king.step(state, action)

    return step


FAULTS[-1].values[1].step = refusing_as(FAULTS[-1].values[1].check)


@fault(5, king, "resample")
def a_resample_that_ignores_its_seed(config, view, *, seed):
    return king.resample(config, view, seed=0)


@fault(5, fly, "resample")
def a_resample_that_only_renews_the_random_stream(config, view, *, seed):
    return attrs.evolve(fly.resample(config, view, seed=0), rng=fly.resample(config, view, seed=seed)._rng)


@fault(6, fly, "step")
def an_event_left_out(state, action):
    state, events = fly.step(state, action)
    return Step(state, tuple(event for event in events if not isinstance(event, fly.FrogHurt)))


@fault(6, king, "redact")
def an_event_that_leaks_a_card_going_back(events, player):
    seen = king.redact(events, player)
    return tuple(
        whole if isinstance(whole, king.Returned) else part for whole, part in zip(events, seen, strict=True)
    )


@fault(7, king, "step", king.Config(players=1))
def a_clock_that_rounds_each_tick(state, action):
    legal_tick = isinstance(action, Tick) and king.check(state, action) is None
    return king.step(state, Tick(action.ms // 10 * 10) if legal_tick else action)


@attrs.frozen
class Forgetful(bluff.State):
    """A state with a field that is not saved."""

    parity: int = attrs.field(init=False, default=0)


def remembering(state, parity):
    state = Forgetful(state.config, state.table, state.hands, state.lead)
    object.__setattr__(state, "parity", parity)
    return state


def forgetful_step(state, action):
    after, events = bluff.step(state, action)
    return Step(remembering(after, int(after.table.led)), events)


FAULTS.append(
    pytest.param(
        8,
        types.SimpleNamespace(
            **vars(bluff)
            | {
                "spec": attrs.evolve(bluff.spec, state=Forgetful),
                "new": lambda config, **deal: remembering(bluff.new(config, **deal), 0),
                "step": forgetful_step,
                "resample": lambda config, view, *, seed: remembering(
                    bluff.resample(config, view, seed=seed), int(view.table.led)
                ),
            }
        ),
        bluff.Config(),
        id="a_save_that_forgets_a_field",
    )
)


@pytest.mark.parametrize(("law", "game", "config"), FAULTS)
def test_the_kit_names_the_broken_law_and_its_record_fails_again(law, game, config, monkeypatch):
    monkeypatch.setattr("bubblegames.testing._shrinking._BUDGET", 10_000)
    if game.spec.name == "bluff":
        for module in ("_check", "_explorer", "_inspector"):
            monkeypatch.setattr(f"bubblegames.testing.{module}.ENDLESS", 50)
    headline = "^Your game raised IndexError" if law == "crash" else f"^Law {law} "
    with pytest.raises(AssertionError, match=headline) as caught:
        check_laws(game, config, max_examples=10)
    assert caught.value.law == law
    with pytest.raises(LawBroken, match=headline):
        check_record(load_record(game, dumps(caught.value.record)))


def test_every_law_has_a_fault():
    assert {case.values[0] for case in FAULTS} == {*range(1, 9), "crash"}


def test_a_failure_is_shrunk_to_the_inputs_that_it_needs():
    def nobody_puts_back(before, action, step):
        assert not isinstance(action, king.PutBack), "a card went back"

    with pytest.raises(
        LawBroken, match="nobody_puts_back is broken: AssertionError: a card went back"
    ) as caught:
        check_laws(king, king.Config(players=4), invariants=[nobody_puts_back])
    *picks, put_back = caught.value.record.inputs
    # A card in the second hand needs one in the first.
    assert [type(pick) for pick in picks] == [king.Pick] * (put_back.hand + 1)
    assert f"{picks[-1]}\n  {put_back}" in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).record == caught.value.record
    check_record(caught.value.record)


def test_an_invariant_of_a_state_fails_by_returning_false():
    with pytest.raises(LawBroken, match="returned False") as caught:
        check_laws(fly, fly.Config(), invariants=[lambda state: state.timer == 8])
    assert caught.value.record.state.timer < 8


def test_an_invariant_of_another_shape_is_refused():
    with pytest.raises(ValueError, match=r"invariants\[0\]: expected a function of \(state\)"):
        check_laws(fly, fly.Config(), invariants=[lambda before, after: True])
