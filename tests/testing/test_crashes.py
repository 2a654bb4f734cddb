"""An error in a user's code is told as that, with its place, and not as a broken law."""

import inspect
import json
import types

import attrs
import bubble_bluff as bluff
import pytest

from bubblegames import fly, house, testing


def crash(*_arguments, **_keywords):
    return json.loads("{")


PLACE = (
    f"raised JSONDecodeError at {__file__}, line {inspect.getsourcelines(crash)[1] + 1}, in crash: Expecting"
)


def replaced(**members):
    return types.SimpleNamespace(**vars(bluff) | members)


def hooked(**hooks):
    return replaced(spec=attrs.evolve(bluff.spec, **hooks))


def failure(game, config=None, **options):
    with pytest.raises(testing.LawBroken) as caught:
        testing.check_laws(game, config, **options)
    return caught.value


@pytest.mark.parametrize("method", ["forbid", "offer", "react"])
def test_a_rule_that_raises_is_named_with_its_own_line(method):
    rule = type("Faulty", (house.Rule,), {method: lambda self, *_: crash()})
    error = failure(house.variant(bluff, "faulty", rule()))
    assert str(error).startswith(f"Your rule {PLACE}")
    assert (error.law, type(error.__cause__)) == ("crash", json.JSONDecodeError)
    with pytest.raises(testing.LawBroken, match=r"^Your rule raised JSONDecodeError"):
        testing.check_record(error.record)


def test_a_rule_that_misuses_an_operation_is_blamed_and_not_the_operation():
    class Clumsy(house.Rule):
        def react(self, event, play):
            play.do(fly.apply, "a potion")

    message = str(failure(house.variant(fly, "clumsy", Clumsy()), fly.Config()))
    assert message.startswith(f"Your rule raised InvalidInput at {__file__}")


@pytest.mark.parametrize(
    "member",
    [
        "new",
        "to_act",
        "legal_actions",
        "check",
        "step",
        "view",
        "redact",
        "advance",
        "resample",
        "outcome",
        "validate",
    ],
)
def test_a_game_that_raises_has_broken_no_law(member):
    assert str(failure(replaced(**{member: crash}))).startswith(f"Your game {PLACE}")


@pytest.mark.parametrize(
    ("culprit", "game", "invariants"),
    [
        ("invariant <lambda>", bluff, [lambda state: crash()]),
        ("hook spec.narrate", hooked(narrate=crash), []),
        ("hook spec.awaited", hooked(awaited=crash), []),
        ("game", hooked(players=crash), []),
        ("game", hooked(real_time=crash), []),
        ("bot", hooked(bot=crash), []),
        ("bot", hooked(bot=lambda config: types.SimpleNamespace(act=crash)), []),
    ],
)
def test_an_invariant_a_hook_or_a_bot_that_raises_is_named(culprit, game, invariants):
    error = failure(game, invariants=invariants)
    assert str(error).startswith(f"Your {culprit} {PLACE}")
    game.validate(error.record.replay())


def test_a_state_without_a_hash_breaks_a_law_and_is_no_crash():
    def new(config, **deal):
        state = bluff.new(config, **deal)
        return attrs.evolve(state, hands=[*state.hands])

    assert failure(replaced(new=new)).law == 1


def test_a_sound_rule_that_cannot_be_pickled_passes():
    class Local(house.Rule):
        def __init__(self):
            self.count = lambda tricks: tricks + 1

        memory = 0

        def react(self, event, play):
            play.memory = self.count(play.memory)

    game = house.variant(bluff, "local", Local())
    assert testing.check_laws(game, max_examples=2).games == 2
    testing.check_record(failure(game, invariants=[lambda state: not any(state.table.scores)]).record)
