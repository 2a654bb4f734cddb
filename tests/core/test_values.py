"""`frozen`, which is lenient about what it is given, and `fast`, which is not."""

import pickle

import attrs
import numpy as np
import pytest

from bubblegames import dumps, loads, schema
from bubblegames._core.fast import evolve, fast
from bubblegames._core.values import ADDED, frozen


@frozen(cache_hash=True)
class Hand:
    player: int
    _cards: tuple[tuple[int, ...], ...] = ()
    open: bool = attrs.field(default=False, kw_only=True, metadata=ADDED)


def test_lists_become_tuples_and_any_integer_an_int():
    hand = Hand(np.int64(1), [[np.uint8(2)], (3,)])
    assert repr(hand) == "Hand(player=1, _cards=((2,), (3,)), open=False)"
    assert Hand(0, iter([[1]])) == Hand(0, ((1,),))


@pytest.mark.parametrize("odd", [True, 1.0, "1", None, np.True_])
def test_anything_else_is_kept_for_a_check_to_report(odd):
    hand = Hand(odd, odd)
    assert hand.player is hand._cards is odd


def test_an_added_field_is_written_only_when_it_is_not_at_its_default():
    assert dumps(Hand(1)) == '{"type": "hand", "player": 1, "cards": []}'
    assert loads(dumps(Hand(1, open=True)), Hand).open
    assert schema(Hand)["$defs"]["Hand"]["required"] == ["type", "player"]


def test_a_pickle_that_lacks_an_added_field_gets_its_default():
    old = Hand.__new__(Hand)
    old.__setstate__({"player": 1, "_cards": ()})
    assert old == Hand(1)


def test_a_fast_value_is_an_ordinary_one():
    for made, real in (
        (fast(Hand)(1), Hand(1)),
        (fast(Hand)(1, cards=((2,),), open=True), Hand(1, [[2]], open=True)),
    ):
        assert (type(made), made, hash(made)) == (Hand, real, hash(real))
        assert pickle.loads(pickle.dumps(made)) == real
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            made.player = 2


def test_a_fast_evolve_changes_only_what_it_is_given():
    hand = Hand(1, [[2]], open=True)
    assert evolve(hand, cards=()) == Hand(1, [], open=True)
    assert hash(evolve(hand, open=False)) == hash(Hand(1, [[2]]))
    assert hand == Hand(1, [[2]], open=True)
    with pytest.raises(TypeError):
        evolve(hand, closed=True)


def test_fast_converts_nothing_and_keeps_keywords_as_keywords():
    assert fast(Hand)(1, [2])._cards == [2]
    with pytest.raises(TypeError):
        fast(Hand)(1, (), True)
