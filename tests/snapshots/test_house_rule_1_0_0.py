import pytest

from bubblegames import Step, fly, testing
from tests.snapshots.programs import house_rule


def verify(game, *more):
    """The example's check, on a few cards that soon bring a hurt frog a victory."""
    deck = fly.Deck(
        items=[fly.Item("Dart", "surface", [fly.Damage(1)], copies=4)],
        events=[fly.PondEvent("Sun", [fly.Shrink()])],
        attacks=[fly.Attack("Nip", "deep", [fly.Hurt(1)])],
        pondsters=[fly.Pondster("Newt", 1, copies=3)],
    )
    testing.check_laws(game, fly.Config(deck=deck), invariants=[house_rule.nobody_goes_hungry, *more])


def last_hit(pondster, hit_points):
    setup = fly.Setup(
        pondster=pondster.name,
        pondster_damage=pondster.hit_points - 1,
        hit_points=hit_points,
        phase="hit",
        damage=1,
    )
    return house_rule.game.step(fly.new(fly.Config(players=4), seed=0, setup=setup), fly.Hit(0, 1))


def test_the_feast_feeds_every_frog_that_has_not_splashed():
    state, events = last_hit(fly.standard_deck().pondsters[0], [2, 0, 9, 10])
    assert state.hit_points == (5, 0, 10, 10)
    assert events[-2:] == (fly.FrogHealed(0, 3, 5), fly.FrogHealed(2, 1, 10))


def test_there_is_no_feast_once_the_game_is_won():
    state, events = last_hit(fly.standard_deck().pondsters[-1], [2, 2, 2, 2])
    assert (state.hit_points, type(events[-1])) == ((2, 2, 2, 2), fly.GameEnded)


def test_the_house_game_keeps_the_laws_and_its_invariant_through_real_feasts():
    heard = []
    verify(house_rule.game, lambda before, action, step: heard.extend(step.events))
    assert any(isinstance(event, fly.FrogHealed) for event in heard)


def test_the_example_verifies_its_rule_and_compares_it(capsys):
    house_rule.main(examples=3, seeds=5)
    assert "with the feast win" in capsys.readouterr().out


def test_the_invariant_fails_without_the_rule():
    with pytest.raises(testing.LawBroken, match="nobody_goes_hungry"):
        verify(fly)


def test_the_kit_catches_a_feast_that_no_event_tells():
    class Silent(house_rule.VictoryFeast):
        def step(self, state, action, /):
            return Step(super().step(state, action).state, fly.step(state, action).events)

    with pytest.raises(testing.LawBroken) as caught:
        verify(Silent())
    assert caught.value.law == 6
