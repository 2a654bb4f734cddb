"""The kit checks a spec's own hooks, and no others."""

import types

import attrs
import bubble_bluff as bluff
import pytest

from bubblegames import Step, fly, king, testing

PLAYS = [tuple(bluff.Play(player, card) for card in range(1, 10)) for player in (0, 1)]
TIMED = king.Config(players=1, time_limit_ms=1000, orders_to_close=1)


def hooked(game, **hooks):
    return types.SimpleNamespace(**vars(game) | {"spec": attrs.evolve(game.spec, **hooks)})


@pytest.mark.parametrize(
    ("hook", "function", "complaint"),
    [
        ("reveals", lambda events: False, "something that was hidden"),
        ("sides", lambda config: ((0,),), "each seat once"),
        ("sides", lambda config: ((0, 1),), "split one of the sides"),
        ("scores", lambda view: view.table.scores[:1], "for each seat"),
        ("due_ms", lambda state: 0.5, "neither None nor a whole number"),
        ("narrate", lambda view, event, names=(): str(event), "is not a Phrase"),
        ("awaited", lambda state: (0,), "is not some of to_act"),
        ("awaited", lambda state: (), "is not some of to_act"),
        ("cannot_win", lambda state: (0, 1), "are not all losers"),
        ("reasons", ("resigned",), "'three_tricks' is not listed"),
        ("command", lambda view, action: "play", "are both 'play'"),
        ("all_actions", lambda config, player: PLAYS[player][:-1], "is not listed"),
    ],
)
def test_a_wrong_hook_is_named(hook, function, complaint):
    with pytest.raises(testing.LawBroken, match=f"^The hook spec.{hook} is broken: .*{complaint}") as caught:
        testing.check_laws(hooked(bluff, **{hook: function}), bluff.Config())
    with pytest.raises(testing.LawBroken, match=f"^The hook spec.{hook}"):
        testing.check_record(caught.value.record)


@pytest.mark.parametrize("late", [lambda state: None, lambda state: state.time_left_ms + 1])
def test_due_ms_may_not_sleep_through_the_end_of_the_clock(late):
    with pytest.raises(testing.LawBroken, match=r"spec\.due_ms is broken: .*ShopClosed"):
        testing.check_laws(hooked(king, due_ms=late), TIMED)


def test_narrate_must_take_the_names_that_a_table_gives_it():
    game = hooked(bluff, narrate=lambda view, event: bluff.spec.narrate(view, event))
    with pytest.raises(testing.LawBroken, match=r"spec\.narrate.*'names'"):
        testing.check_laws(game, bluff.Config())


def test_right_hooks_pass():
    game = hooked(
        bluff,
        reveals=lambda events: any(isinstance(event, bluff.Trick) for event in events),
        sides=lambda config: ((1,), (0,)),
        scores=lambda view: view.table.scores,
        due_ms=lambda state: None,
        awaited=bluff.to_act,
        cannot_win=lambda state: tuple({0, 1} - {*bluff.outcome(state).winners}),
        reasons=("three_tricks",),
        command=lambda view, action: f"card {action.card}",
        all_actions=lambda config, player: PLAYS[player],
    )
    testing.check_laws(game, bluff.Config()).require(bluff.Trick, "three_tricks")


@attrs.frozen
class Croaked:
    player: int


def test_a_house_game_does_not_answer_for_hooks_that_it_inherited():
    def step(state, action):
        state, events = fly.step(state, action)
        return Step(state, (Croaked(action.player), *events) if isinstance(action, fly.Draw) else events)

    game = hooked(fly, name="croaking", event=fly.Event | Croaked)
    game.step, game.redact = step, lambda events, player: tuple(events)
    game.advance = lambda view, event: view if isinstance(event, Croaked) else fly.advance(view, event)
    testing.check_laws(game, fly.Config(timer=1), max_examples=1).require(Croaked)
