"""Nothing that a player is given depends on a card that they cannot see."""

from collections import Counter

import attrs
import pytest

from bubblegames import king
from bubblegames.king import Complete, Finish, Pick, Place, PutBack, Send, Serve
from tests.king.tables import (
    ICED_TEA,
    MILK_TEA,
    STOCK,
    TO_GO,
    active,
    config,
    cup,
    deck,
    held,
    lying,
    play,
    seen,
    table,
)
from tests.refusals import problems


def everything_given(state, player):
    """The view in every form, and the answer to every action that the player might try."""
    view = seen(state, player)
    tries = [
        *(Pick(player, spot) for spot in range(14)),
        *(kind(player, hand) for kind in (PutBack, Serve) for hand in range(2)),
        *(kind(player, hand, target) for kind in (Place, Send) for hand in range(2) for target in range(4)),
        *(Complete(player, order, take) for order in range(4) for take in (None, *range(18))),
        Finish(player),
    ]
    answers = [king.check(state, action) for action in tries]
    return (
        repr(view),
        king.text(view),
        king.svg(view),
        answers,
        king.legal_actions(state, player),
        king.to_act(state),
    )


def resamples(state, viewer, count=24):
    return [king.resample(state.config, seen(state, viewer), seed=seed) for seed in range(count)]


def on_delivery(state):
    """The cards on To Go, as scoring shows them."""
    state = play(state, king.Complete(0, TO_GO))
    for player in king.to_act(state):
        state = play(state, Finish(player))
    return seen(state).shops[0].pile[0].cards


def test_k6_secrets_do_not_leak_by_a_side_door():
    def world(seed, delivered, other_hand):
        return table(
            config(picky=True, master=True, min_ingredients=1),
            seed,
            orders=[["Iced Tea", cup("To Go", *delivered)], ["Milk Tea", "Double Ice"]],
            display=["Drink 5", "Drink 6", "Drink 7"],
            hands=[["Ice"], other_hand],
        )

    right, wrong = world(1, ["Milk", "Ice"], ["Tea"]), world(2, ["Plum", "Tea"], ["Critic"])
    assert everything_given(right, 0) == everything_given(wrong, 0)
    assert seen(right) == seen(wrong)


def test_k13_nothing_given_depends_on_a_recipe_or_a_price():
    others = [attrs.evolve(order, price=95, recipe=["Plum"]) for order in deck().orders]
    games = [king.Config(master=True, deck=cards) for cards in (deck(), attrs.evolve(deck(), orders=others))]
    states = [table(game, hands=[["Ice", "Tea"]]) for game in games]
    for action in (Place(0, 0, ICED_TEA), Place(0, 1, ICED_TEA), Complete(0, ICED_TEA)):
        states, told = zip(*(king.step(state, action) for state in states), strict=True)
        assert told[0] == told[1]
        assert everything_given(states[0], 0) == everything_given(states[1], 0)


def test_k4_only_the_holder_is_told_a_cards_face():
    told = [king.Picked(1, 1, 5, "Critic", "Plum"), king.Returned(1, 1, 5, "Critic")]
    public = king.Placed(1, 0, 1, MILK_TEA, "Ice", False)
    assert king.redact([*told, public], 1) == (*told, public)
    for viewer in (0, 5, None):
        hidden = (king.Picked(1, 1, 5, None, None), king.Returned(1, 1, 5, None), public)
        assert king.redact([*told, public], viewer) == hidden


def test_a_resample_deals_everything_hidden_afresh_and_keeps_the_rest():
    shop = [cup("Iced Tea", "Tea"), cup("To Go", "Milk", "Ice")]
    state = table(config(orders_to_close=1), orders=[shop], hands=[["Ice"], ["Milk", "Plum"]])
    guesses = resamples(state, 0, 60)
    assert {tuple(held(guess, 0)) for guess in guesses} == {("Ice", None)}
    for hidden in (
        {held(guess, 1)[0] for guess in guesses},
        {held(guess, 1)[1] for guess in guesses},
        {lying(guess)[0] for guess in guesses},
        {on_delivery(guess)[1] for guess in guesses},
    ):
        assert hidden == set(STOCK)
    assert len({active(play(guess, Complete(0, ICED_TEA)))[0] for guess in guesses}) > 5
    assert resamples(state, 0, 2) == guesses[:2]


def test_a_seed_gives_the_resample_that_it_gave_in_release_1_0_0():
    game = king.Config()
    faces = lying(king.resample(game, seen(king.new(game, seed=0), 0), seed=1))
    assert [faces[spot] for spot in range(4)] == ["Pearls", "Honey", "Lemon", "Green Tea"]


def test_k12_a_resample_keeps_a_waiting_customers_ingredient_to_be_had():
    shop = [cup("To Go", *["Ice"] * 3, *["Milk"] * 3, "Tea", "Tea")]
    state = table(
        config(picky=True, orders_to_close=1), orders=[shop], waiting=[[], ["Critic", "Twin", "Student"]]
    )
    for viewer in (0, 1, None):
        assert {tuple(sorted(lying(guess).values())) for guess in resamples(state, viewer, 8)} == {
            ("Ice", "Plum")
        }


def test_k12_the_copy_in_the_viewers_own_hand_is_enough():
    shop = [cup("To Go", *["Ice"] * 3, *["Milk"] * 3, "Tea", "Tea")]
    state = table(config(picky=True), orders=[shop], hands=[[], ["Ice"]], waiting=[[], ["Student"]])
    assert {"Ice" in lying(guess).values() for guess in resamples(state, 1)} == {True, False}


def test_k12_a_resample_knows_that_a_departed_customers_ingredient_lies_on_a_delivery():
    game = config(picky=True, orders_to_close=1)
    state = table(game, orders=[[cup("To Go", "Ice")]], hands=[["Plum"]], waiting=[[], ["Critic"]])
    guesses = [on_delivery(guess) for guess in resamples(play(state, Place(0, 0, TO_GO)), 1)]
    assert {cards.index("Plum") for cards in guesses} == {0, 1}


def test_k12_a_resample_may_put_a_customer_in_either_hand_but_not_in_both_or_on_an_order():
    shop = [cup("To Go", *["Ice"] * 4, *["Milk"] * 3, "Tea")]
    state = table(config(picky=True), orders=[shop], hands=[["Tea", "Critic"], ["Plum", "Twin"]])
    in_hand = Counter(
        tuple(card.wants is not None for card in seen(guess, player).seats[player].hands)
        for guess in resamples(state, None)
        for player in (0, 1)
    )
    assert set(in_hand) == {(True, False), (False, True)}


def test_k12_a_resample_moves_customers_among_the_spots_and_after_close_shop_out_of_every_hand():
    state = table(config(picky=True, orders_to_close=1), hands=[[], ["Ice", "Tea"]], served=[["Student"]])
    guesses = resamples(play(state, Complete(0, ICED_TEA)), 0)
    assert {card for guess in guesses for card in held(guess, 1)} == set(STOCK)
    assert len({spot for guess in guesses for spot, card in lying(guess).items() if card == "Critic"}) > 5


@pytest.mark.parametrize(
    "other",
    [
        {"players": 3},
        {"picky": True},
        {"master": True},
        {"orders": 9},
        {"stock": {"Plum": 1, "Ice": 1, "Tea": 1, "Milk": 1}},
    ],
)
def test_a_view_of_another_config_cannot_be_resampled(other):
    view = seen(table(hands=[["Ice"]]), 0)
    assert problems(king.resample, config(**other), view, seed=0) == [
        "view: no game of this config has such a view"
    ]
