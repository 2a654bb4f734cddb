"""The kit does not accuse a game for rolling dice in the open, or for bookkeeping that nobody can see."""

import types

import attrs
import pytest

from bubblegames import Game, IllegalAction, Outcome, Refusal, Rng, Spec, Step, Tick, house, king
from bubblegames.record import new_record
from bubblegames.testing import LawBroken, check_laws, check_record


@attrs.frozen
class Race:
    rolls_dice: bool


@attrs.frozen
class Track:
    total: int
    moves: int
    rng: Rng | None


@attrs.frozen
class Seen:
    total: int


@attrs.frozen
class Roll:
    player: int


@attrs.frozen
class Rolled:
    dice: tuple[int, int]


def outcome(state):
    return Outcome((0,), (state.total,), "home") if state.total >= 30 else None


def check(state, action):
    tick = isinstance(action, Tick) and type(action.ms) is int and 0 <= action.ms <= 86_400_000
    legal = tick or (action == Roll(0) and type(action.player) is int)
    return None if legal and not outcome(state) else Refusal("no", None, "No.")


def step(state, action):
    if refusal := check(state, action):
        raise IllegalAction(refusal)
    if isinstance(action, Tick):
        return Step(state, ())
    pips, rng = state.rng.below(36) if state.rng else (7, None)
    dice = (pips // 6 + 1, pips % 6 + 1)
    return Step(Track(state.total + sum(dice), state.moves + 1, rng), (Rolled(dice),))


def resample(config, view, *, seed):
    return Track(view.total, 0, Rng(seed) if config.rolls_dice else None)


RACE = types.SimpleNamespace(
    spec=Spec(
        name="race",
        rules=1,
        players=lambda _: 1,
        config=Race,
        setup=Seen,
        state=Track,
        view=Seen,
        action=Roll,
        event=Rolled,
    ),
    new=lambda config, *, seed, setup=None: resample(config, Seen(0), seed=seed),
    to_act=lambda state: () if outcome(state) else (0,),
    legal_actions=lambda state, player: () if outcome(state) else (Roll(0),),
    check=check,
    step=step,
    view=lambda state, player: Seen(state.total),
    redact=lambda events, player: tuple(events),
    advance=lambda view, event: Seen(view.total + sum(event.dice)),
    resample=resample,
    outcome=outcome,
    validate=lambda state: None,
)


@pytest.mark.parametrize("rolls_dice", [True, False])
def test_an_innocent_game_passes(rolls_dice):
    totals = set()
    check_laws(RACE, Race(rolls_dice), invariants=[lambda state: totals.add(state.total)], max_examples=40)
    assert max(totals) >= 30


def test_a_timed_rule_may_allow_a_move_between_two_looks_at_the_clock():
    class LateStart(house.Rule):
        timed = True

        def forbid(self, action, seen):
            if isinstance(action, king.Complete) and seen.elapsed_ms < 50:
                return Refusal("too_early", None, "Not yet.")
            return None

    game = house.variant(king, "late_start", LateStart())
    record = new_record(game, king.Config(), seed=0).play(Tick(1))
    assert game.spec.due_ms(record.state) > 50
    check_record(record)
    # A game of one's own that does the same has a wrong `due_ms`.
    own = types.SimpleNamespace(**{name: getattr(game, name) for name in vars(Game) if name[0] != "_"})
    with pytest.raises(LawBroken, match="already changes the legal actions"):
        check_record(new_record(own, king.Config(), seed=0).play(Tick(1)))
