"""The values that users build are lenient about what they are given."""

import weakref

import attrs
import numpy as np
import pytest

from bubblegames._core.values import lenient, while_unchanged


@attrs.frozen(field_transformer=lenient)
class Hand:
    player: int
    cards: tuple[tuple[int, ...], ...] = ()
    open: bool = attrs.field(default=False, kw_only=True)


def test_lists_become_tuples_and_any_integer_an_int():
    hand = Hand(np.int64(1), [[np.uint8(2)], (3,)])
    assert repr(hand) == "Hand(player=1, cards=((2,), (3,)), open=False)"
    assert Hand(0, iter([[1]])) == Hand(0, ((1,),))


@pytest.mark.parametrize("odd", [True, 1.0, "1", None, np.True_])
def test_anything_else_is_kept_for_a_check_to_report(odd):
    hand = Hand(odd, odd)
    assert hand.player is hand.cards is odd


def test_a_result_is_reused_for_the_very_same_arguments_only():
    listed = while_unchanged(lambda *parts: [*parts])
    one, true = (1,), (True,)
    assert listed(one, 2) is listed(one, 2)
    assert listed(true, 2)[0] is true
    # Each argument is dropped at once, so that its id is free for the next.
    assert all(listed([number]) == [[number]] for number in range(1_000))


def test_reused_results_are_not_kept_for_ever():
    same, first = while_unchanged(lambda part: part), set()
    kept = weakref.ref(same(first))
    del first
    for number in range(1_000):
        same([number])
    assert kept() is None
