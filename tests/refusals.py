"""How the library says no, as plain values that a test can compare."""

import pytest

from bubblegames import IllegalAction, InvalidInput


def refused_by(game, state, action):
    """The refusal's code and rule, once `check` and `step` have agreed on it."""
    refusal = game.check(state, action)
    with pytest.raises(IllegalAction) as caught:
        game.step(state, action)
    assert caught.value.refusal == refusal
    return refusal.code, refusal.rule


def problems(function, *arguments, **keywords):
    """The faults that the call is refused with."""
    with pytest.raises(InvalidInput) as caught:
        function(*arguments, **keywords)
    return [str(problem) for problem in caught.value.problems]


def outside(path, low, high, value):
    return f"{path}: must be a whole number from {low} to {high}, not {value}"
