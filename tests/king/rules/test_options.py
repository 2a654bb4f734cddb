"""The cost of missing cards, groups of Ingredients, and what house rules may do."""

import itertools
import random
from collections import Counter
from functools import reduce

import attrs

from bubblegames import Tick, dumps, from_data, king, loads, to_data
from bubblegames.king import Awarded, ClockChanged, Complete, Finish, Group, Order
from tests.king.tables import ICED_TEA, MILK_TEA, TO_GO, config, cup, deck, play, seen, table
from tests.refusals import outside, problems

DAY_MS = 86_400_000


def told(before, step):
    """The step's state, once it has kept the laws on events, validity, saves and resampling."""
    king.validate(step.state)
    assert loads(dumps(step.state), king.State) == step.state
    assert loads(dumps(step.events), tuple[king.Event, ...]) == step.events
    view = seen(step.state, 0)
    assert reduce(king.advance, king.redact(step.events, 0), seen(before, 0)) == view
    assert seen(king.resample(before.config, view, seed=1), 0) == view
    return step.state


def test_k15_a_completed_order_pays_for_each_missing_card_and_an_active_one_does_not():
    state = table(config(orders_to_close=1, missing_cost=10), orders=[[cup("Milk Tea", "Tea", "Plum")]])
    end = told(state, king.step(state, Complete(0, MILK_TEA)))
    assert king.outcome(end).scores == (5 - 5 - 2 * 10, 0)
    assert seen(end).shops[0].pile[0].score == king.Score(
        -20, ("Tea",), ("Plum",), ("Milk", "Ice"), penalty=20
    )
    assert "missing Milk, Ice (-$20)" in king.text(seen(end))
    assert "-$20 for missing" in king.svg(seen(end))


def test_k15_a_perfect_order_pays_nothing_and_no_completion_is_refused():
    state = table(
        config(orders_to_close=1, missing_cost=10), orders=[[cup("Iced Tea", "Tea", "Ice"), "To Go"]]
    )
    assert king.outcome(play(state, Complete(0, ICED_TEA))).scores == (20, 0)
    assert king.check(state, Complete(0, TO_GO)) is None
    assert king.score_order(deck().orders[MILK_TEA], ["Tea"], missing_cost=10) == 5 - 20
    assert problems(king.Config, missing_cost=-1) == [outside("missing_cost", 0, 1_000_000, -1)]


def test_recommended_takes_every_keyword_of_config_and_they_win():
    assert king.recommended().missing_cost > 0
    assert king.recommended(players=3, missing_cost=0) == king.Config(players=3)
    assert king.recommended(**attrs.asdict(king.Config(), recurse=False)) == king.Config()


def test_k16_any_member_of_a_group_fills_its_entry():
    cards = attrs.evolve(
        deck(),
        orders=[Order("Float", 30, ["any cold", "Ice"])] * 8,
        groups=[Group("Any Cold", ["ice", "milk"])],
    )
    assert (cards.orders[0].recipe, cards.groups[0].ingredients) == (("Any Cold", "Ice"), ("Ice", "Milk"))
    shops = [[cup("Float", "Ice", "Milk"), cup("Float", "Ice", "Ice")], [cup("Float", "Milk", "Milk")]]
    state = table(king.Config(deck=cards, time_limit_ms=1), orders=shops)
    assert "Any Cold: Ice or Milk" in king.text(seen(state))
    assert "Any Cold: Ice or Milk" in king.svg(seen(state))
    assert king.spec.scores(seen(state)) == (60, 0)
    end = told(state, king.step(state, Tick(1)))
    assert king.outcome(end).scores == (60, 0)
    assert seen(end).shops[1].pile[0].score == king.Score(0, ("Milk",), ("Milk",), ("Ice",))


def test_k16_scoring_finds_the_best_matching():
    dice = random.Random(1)
    for _ in range(300):
        accepts = {name: dice.sample("abcd", dice.randint(1, 3)) for name in "XYZ"}
        recipe, cards = dice.choices("abXYZ", k=4), dice.choices("abcd", k=4)
        best = max(
            sum(card in accepts.get(entry, entry) for entry, card in zip(recipe, order, strict=True))
            for order in itertools.permutations(cards)
        )
        earned = king.score_order(
            Order("Drink", 99, recipe), cards, groups=map(Group, "XYZ", accepts.values())
        )
        assert earned == (99 if best == 4 else 5 * best - 5 * (4 - best))


def test_k16_a_group_has_a_name_of_its_own_and_known_ingredients():
    groups = [Group("ice", ["Tea"]), Group("None", []), Group("Nested", ["None"])]
    found = problems(attrs.evolve, deck(), groups=groups, customers=[king.Customer("Ann", "Nested")])
    assert Counter(problem.partition(":")[0] for problem in found) == Counter(
        ["groups[0].name", "groups[1].ingredients", "groups[2].ingredients[0]", "customers[0].wants"]
    )


def test_k16_a_fault_says_what_a_group_or_a_recipe_lacks():
    faulty = {"orders": [Order("Float", 30, ["Any Clod"])], "groups": [Group("Any Cold", [])]}
    assert problems(attrs.evolve, deck(), **faulty) == [
        'orders[0].recipe[0]: unknown ingredient "Any Clod"; did you mean "Any Cold"?',
        "groups[0].ingredients: a group needs at least one Ingredient",
    ]


def test_k16_groups_of_the_wrong_type_are_one_fault():
    assert problems(attrs.evolve, deck(), groups=7) == ["groups: expected a list, not 7"]


def test_score_order_names_a_faulty_option():
    assert problems(king.score_order, deck().orders[ICED_TEA], [], groups=7, missing_cost=-1) == [
        "groups: expected a list, not 7",
        outside("missing_cost", 0, 1_000_000, -1),
    ]


def test_k17_a_tip_is_public_and_counts_for_the_whole_shop():
    state = table(config(players=4, teams=True, time_limit_ms=1))
    step = king.award(state, 3, 10)
    assert step.events == (Awarded(3, 1, 10),)
    tipped = told(state, step)
    assert king.spec.scores(seen(tipped)) == king.outcome(play(tipped, Tick(1))).scores == (0, 0, 10, 10)
    assert "$10 in tips" in king.text(seen(tipped))
    assert told(tipped, king.award(tipped, 2, -10)) == state
    assert king.award(state, 0, 0) == (state, ())


def test_k17_an_award_after_the_end_tells_the_end_anew():
    over = play(table(config(time_limit_ms=1)), Tick(1))
    step = king.award(over, 0, -5)
    assert king.outcome(told(over, step)).winners == (1,)
    assert step.events == (Awarded(0, 0, -5), *king.spec.ending(step.state))
    assert [type(event) for event in step.events[1:]] == [king.ShopScored, king.ShopScored, king.GameEnded]
    assert king.spec.ending(table()) == ()


def test_k17_time_is_added_up_to_a_day_and_taken_off_down_to_close_shop():
    state = table(config(time_limit_ms=1000), hands=[["Ice"]])
    longer = king.add_time(state, DAY_MS)
    assert longer.events == (ClockChanged(DAY_MS - 1000, DAY_MS),)
    assert king.add_time(told(state, longer), 1) == (longer.state, ())
    step = king.add_time(state, -5000)
    assert step.events == (ClockChanged(-1000, 0), king.ShopClosed(king.Reason.TIME_UP, None))
    closing = told(state, step)
    assert king.add_time(closing, 1000) == (closing, ())
    assert king.award(closing, 0, 5).events == (Awarded(0, 0, 5),)
    assert king.outcome(play(closing, Finish(0))).reason == "time_up"
    assert type(king.add_time(table(config(time_limit_ms=1)), -1).events[-1]) is king.GameEnded


def test_k17_a_shops_tips_may_reach_their_limit_but_not_pass_it():
    nearly = from_data(to_data(table()) | {"awarded": [10**12 - 1, 0]}, king.State)
    assert seen(told(nearly, king.award(nearly, 0, 1))).shops[0].awarded == 10**12
    assert problems(king.award, nearly, 0, 2) == [
        "dollars: a shop's tips and fines come to at most $1,000,000,000,000"
    ]


def test_operations_refuse_what_would_not_load():
    assert problems(king.add_time, table(), 1) == [
        "state: this game has no clock; set time_limit_ms in its config"
    ]
    assert problems(king.award, table(), 0, 1.0) == [outside("dollars", -1_000_000, 1_000_000, 1.0)]
    assert problems(king.add_time, table(), DAY_MS + 1) == [outside("ms", -DAY_MS, DAY_MS, DAY_MS + 1)]
    assert problems(king.award, table(), 2, 1) == [outside("player", 0, 1, 2)]
    data = to_data(table())
    richest = from_data(data | {"awarded": [10**12, 0]}, king.State)
    assert "come to at most" in problems(king.award, richest, 0, 1)[0]
    for awarded in ([5], [0, 0], [10**12 + 1, 0]):
        assert problems(from_data, data | {"awarded": awarded}, king.State)[0].startswith("awarded")
