import dataclasses
import pickle
import re
import types
from functools import partial, reduce

import attrs
import bubble_bluff as bluff
import pytest

from bubblegames import (
    IllegalAction,
    InvalidInput,
    Refusal,
    Tick,
    dropper,
    dumps,
    fly,
    house,
    king,
    loads,
    testing,
)
from bubblegames.record import load_record, new_record

NO = Refusal("no", None, "Not so.")


@attrs.frozen
class Shout:
    player: int
    loudness: int = 1


@attrs.frozen
class Heard:
    player: int
    count: int


class Shouting(house.Rule[object, object, int]):
    """Anyone may shout, in or out of turn, until there have been two shouts."""

    memory = 0
    actions = (Shout,)
    events = {Heard: "{player} is heard, which makes {count}."}

    def offer(self, seen):
        return [Shout(seen.player)] * (seen.memory < 2)

    def act(self, action, play):
        play.memory += 1
        play.tell(Heard(action.player, play.memory))


class Diary(house.Rule[object, object, tuple[str, ...]]):
    """Remembers the last few events, and when they came."""

    memory = ()
    timed = True

    def react(self, event, play):
        play.memory = (*play.memory[-3:], f"{play.elapsed_ms} {event!r:.60}")


@attrs.frozen
class Silence(house.Rule):
    players: tuple

    def forbid(self, action, seen):
        return NO if seen.player in self.players else None


@pytest.mark.parametrize(
    ("base", "config"),
    [
        (bluff, bluff.Config()),
        (king, king.Config(time_limit_ms=4_000, orders_to_close=1)),
        (fly, fly.Config(timer=1)),
        (dropper, dropper.Config(mode="versus", height=7, rise_ms=900)),
    ],
    ids=["bluff", "king", "fly", "dropper"],
)
def test_any_game_keeps_the_laws_under_rules_that_act_remember_and_keep_time(base, config):
    game = house.variant(house.variant(base, "inner", Shouting()), "outer", Diary())
    testing.check_laws(game, config, max_examples=2)


def test_a_rule_s_action_is_listed_checked_told_and_worded():
    game = house.variant(bluff, "loud", Shouting())
    state = game.new(bluff.Config(), seed=0)
    assert (game.to_act(state), game.legal_actions(state, 1)) == ((0, 1), (Shout(1),))
    assert game.spec.parse(game.view(state, 1), game.legal_actions(state, 1), "shout") == Shout(1)
    after, events = game.step(state, Shout(1))
    assert (events[0], house.memory(after, Shouting), house.memory(state, Shouting)) == (Heard(1, 1), 1, 0)
    heard, noted = (game.spec.narrate(game.view(state, 0), event, names=["Ann", "Bo"]) for event in events)
    assert (heard.text, heard.key, heard.bookkeeping) == ("Bo is heard, which makes 1.", "house.heard", False)
    assert noted.bookkeeping
    codes = [game.check(state, action).code for action in (Shout(0, 2), Shout(2), Shout(True), Heard(0, 0))]
    assert codes == ["not_offered", "no_such_player", "not_offered", "unknown_action"]


def test_forbidding_lapses_only_when_it_leaves_nobody_a_move():
    one, both = (house.variant(king, "quiet", Silence(players)) for players in ((0,), (0, 1)))
    state = one.new(king.Config(), seed=0)
    assert (one.to_act(state), one.legal_actions(state, 0), one.check(state, king.Pick(0, 0))) == (
        (1,),
        (),
        NO,
    )
    with pytest.raises(IllegalAction, match="Not so"):
        one.step(state, king.Pick(0, 0))
    state = both.new(king.Config(), seed=0)
    assert (both.to_act(state), both.check(state, king.Pick(0, 0))) == ((0, 1), None)
    assert both.legal_actions(state, 0) == king.legal_actions(king.new(king.Config(), seed=0), 0)


def test_a_rule_hears_no_secret():
    game = house.variant(king, "diary", Diary())
    state = game.step(game.new(king.Config(), seed=0), king.Pick(0, 5)).state
    assert house.memory(state, Diary) == (f"0 {king.Picked(0, 0, 5, None, None)!r}",)


def test_a_rule_reacts_at_the_very_millisecond_of_a_rise_at_any_frame_rate():
    game = house.variant(dropper, "diary", Diary())
    start = game.new(dropper.Config(mode="endless", rise_ms=700), seed=0)
    whole = game.step(start, Tick(1_600)).state
    assert whole == reduce(lambda state, ms: game.step(state, Tick(ms)).state, [16] * 100, start)
    assert house.memory(whole, Diary)[-1].startswith("1400 FloorRose")


@pytest.mark.parametrize("frames", [[1_600], [16] * 100, [699, 1, 900]])
@pytest.mark.parametrize(
    ("base", "config", "last"),
    [
        (dropper, dropper.Config(mode="endless", rise_ms=700), "1400 FloorRose"),
        (king, king.Config(time_limit_ms=1_599), "1599 GameEnded"),
    ],
    ids=["rise", "end"],
)
def test_a_rule_reacts_to_time_in_a_game_that_does_not_say_what_is_due(base, config, last, frames):
    vague = types.SimpleNamespace(**vars(base) | {"spec": attrs.evolve(base.spec, due_ms=None)})
    game = house.variant(vague, "diary", Diary())
    state = reduce(lambda state, ms: game.step(state, Tick(ms)).state, frames, game.new(config, seed=0))
    assert house.memory(state, Diary)[-1].startswith(last)


def test_time_is_kept_and_told_in_a_game_with_no_clock_but_only_for_a_timed_rule():
    timed, untimed = house.variant(fly, "timed", Diary()), house.variant(fly, "untimed", Shouting())
    state = timed.step(timed.new(fly.Config(), seed=0), Tick(5)).state
    assert timed.step(state, Tick(7)).events == (house.Elapsed(7, 12),)
    state = untimed.new(fly.Config(), seed=0)
    assert untimed.step(state, Tick(7)) == (state, ())


def test_the_game_s_own_tools_read_a_variant_s_views():
    game = house.variant(fly, "loud", Shouting())
    view, plain = game.view(game.new(fly.Config(), seed=3), 0), fly.view(fly.new(fly.Config(), seed=3), 0)
    assert (view.timer, fly.svg(view), game.spec.svg(view)) == (8, fly.svg(plain), fly.svg(plain))


def test_a_variant_s_values_pickle_and_its_saves_are_its_own():
    game = house.variant(fly, "loud", Shouting(), Silence((3,)))
    record = new_record(game, fly.Config(), seed=3).play(fly.Reveal(0), Shout(1))
    for value in (
        game,
        record,
        record.state,
        record.events,
        game.view(record.state, 0),
        game.spec.bot(fly.Config()),
    ):
        assert pickle.loads(pickle.dumps(value)) == value
    assert (
        load_record(game, dumps(record)).replay()
        == loads(dumps(record.state), game.spec.state)
        == record.state
    )
    with pytest.raises(InvalidInput, match='from the game "loud"'):
        load_record(fly, dumps(record))
    with pytest.raises(InvalidInput, match="timer"):
        loads(re.sub(r'("phase": "\w+", "timer": )', r"\1-", dumps(record.state)), game.spec.state)


def rule(**members):
    return type("Mine", (house.Rule,), members)()


class ForFrogs(house.Rule[fly.State, fly.View, None]):
    def offer(self, seen):
        """Like a `forbid` with nothing to say, it falls off its end."""


def test_an_offer_of_none_is_no_offer():
    game = house.variant(house.variant(fly, "inner"), "mine", ForFrogs())
    assert game.legal_actions(game.new(fly.Config(), seed=0), 0) == (fly.Reveal(0),)


def first_step(*rules):
    game = house.variant(bluff, "mine", *rules)
    state = game.new(bluff.Config(), seed=0)
    return game.step(state, game.legal_actions(state, 0)[0])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: house.variant("fly", "mine"), "expected a game"),
        (lambda: house.variant(fly, Shouting()), "name"),
        (lambda: house.variant(fly, "mine", Shouting), r"did you mean Shouting\(\)"),
        (lambda: house.variant(fly, "mine", Shouting(), Shouting()), "already has"),
        (lambda: house.variant(fly, "mine", rule(memory=[])), "memory"),
        (lambda: house.variant(fly, "mine", rule(actions=(int,))), "frozen attrs class"),
        (lambda: house.variant(fly, "mine", rule(actions=(Tick,))), "needs a field `player`"),
        (lambda: house.variant(fly, "mine", rule(events={Heard: "{who} is heard."})), "who"),
        (lambda: first_step(rule(forbid=lambda _, action, seen: seen.elapsed_ms)), "timed = True"),
        (lambda: first_step(rule(forbid=lambda _, action, seen: True)), "Refusal or None"),
        (lambda: first_step(rule(offer=lambda _, seen: [Shout(0)])), "not one of its `actions`"),
        (lambda: first_step(rule(offer=lambda _, seen: Shout(0))), "offer must give a list"),
        (lambda: first_step(rule(react=lambda _, event, play: play.do(fly.Gain(1)))), "such as fly.apply"),
        (lambda: house.variant(king, "mine", ForFrogs()), "another game"),
        (lambda: first_step(rule(react=lambda _, event, play: play.tell(Heard(0, 0)))), "own `events`"),
        (
            lambda: first_step(rule(memory=0, react=lambda _, event, play: setattr(play, "memory", "a"))),
            "whole number",
        ),
        (lambda: house.memory(first_step(Shouting()).state, Diary), "not a view or a state"),
        (lambda: house.variant(fly, "mine").to_act(fly.new(fly.Config(), seed=0)), "MineState"),
    ],
)
def test_a_mistake_in_a_rule_is_named(misuse, message):
    with pytest.raises(InvalidInput, match=message):
        misuse()


def test_a_sentence_that_could_not_be_filled_in_is_refused_before_play():
    @attrs.frozen
    class Cheer:
        count: int
        share: float

    def cheering(sentence):
        return house.variant(fly, "cheering", type("Cheers", (house.Rule,), {"events": {Cheer: sentence}})())

    game = cheering("{count:,} cheer, {share}.")
    view = game.view(game.new(fly.Config(), seed=0), 0)
    assert game.spec.narrate(view, Cheer(1000, 0.5)).text == "1,000 cheer, 0.5."
    with pytest.raises(InvalidInput, match="does not fit its sentence"):
        game.spec.narrate(view, Cheer("many", 0.5))
    with pytest.raises(InvalidInput, match="format only an int as a number"):
        cheering("{share:.0%} cheer.")


class Tip(house.Rule):
    __slots__ = ()

    def react(self, event, play):
        if isinstance(event, king.Picked):
            play.do(king.award, 0, sum(self.n) if isinstance(self.n, list) else self.n)


class PlainTip(Tip):
    def __init__(self, n):
        self.n = n


class SlottedTip(Tip):
    __slots__ = ("n",)
    __init__ = PlainTip.__init__


@attrs.frozen
class AttrsTip(Tip):
    n: int = attrs.field(eq=False)


@dataclasses.dataclass(frozen=True, slots=True)
class DataTip(Tip):
    n: int = dataclasses.field(compare=False)


def listed_tip(n):
    return PlainTip([n])


def tipped(game):
    state = game.step(game.new(king.Config(), seed=0), king.Pick(0, 0)).state
    return game.spec.scores(game.view(state, 0))[0]


@pytest.mark.parametrize("tip", [PlainTip, SlottedTip, AttrsTip, DataTip, listed_tip])
def test_only_equal_rules_make_the_same_variant(tip):
    small, large = (house.variant(king, "tip", tip(n)) for n in (10, 99))
    assert (tipped(small), tipped(large)) == (10, 99)
    assert house.variant(king, "tip", tip(10)) is pickle.loads(pickle.dumps(small)) is small
    assert house.variant(king, "tip", tip(10.0)) is not small


def test_rules_that_differ_in_a_closure_or_in_their_class_make_other_variants():
    def tip(n):
        return rule(react=lambda _, event, play: Tip.react(PlainTip(n), event, play))

    small, large = (house.variant(king, "tip", tip(n)) for n in (10, 99))
    assert (tipped(small), tipped(large)) == (10, 99)
    cls = type(rule())
    untimed = house.variant(fly, "clock", cls())
    cls.timed = True
    games = untimed, house.variant(fly, "clock", cls())
    assert [game.step(game.new(fly.Config(), seed=0), Tick(5)).events for game in games] == [
        (),
        (house.Elapsed(5, 5),),
    ]


def test_a_rule_that_is_changed_afterwards_leaves_its_variant_alone():
    tip = PlainTip([10])
    first = house.variant(king, "tip", tip)
    tip.n.append(5)
    second = house.variant(king, "tip", tip)
    tip.n = 99
    assert (tipped(first), tipped(second), tipped(house.variant(king, "tip", tip))) == (10, 15, 99)


def test_specs_that_differ_in_a_hook_are_unequal():
    assert attrs.evolve(king.spec, sides=lambda config: ((0, 1),)) != king.spec == attrs.evolve(king.spec)


@pytest.mark.parametrize("base", [king, fly, dropper])
@pytest.mark.parametrize("junk", [None, 3, [3], {"a": 1}])
def test_a_variant_s_hooks_refuse_nonsense(base, junk):
    game, config = house.variant(base, "loud", Shouting(), Diary()), base.Config()
    spec, state = game.spec, game.new(config, seed=0)
    view, legal, bot = game.view(state, 0), game.legal_actions(state, 0), spec.bot(config)
    alone = ["players", "real_time", "sides", "bot", "text", "svg", "scores", "due_ms", "reveals", "ending"]
    for hook, *args in [
        *[(getattr(spec, name), junk) for name in alone],
        (spec.names, junk, 0, "slot"),
        (spec.skilled_bot, config, junk),
        (spec.narrate, junk, Heard(0, 1)),
        (spec.narrate, view, junk),
        (spec.command, junk, Shout(0)),
        (spec.command, view, junk),
        (spec.parse, view, legal, junk),
        (spec.all_actions, junk, 0),
        (spec.encode, config, junk, 0),
        (spec.encode, config, view, junk),
        (partial(bot.act, seed=0), junk, [Shout(0)], ()),
        (partial(bot.act, seed=0), view, None, ()),
        (partial(bot.act, seed=0), view, (), ()),
        (partial(bot.act, seed=0), view, legal, None),
    ]:
        with pytest.raises(InvalidInput):
            hook(*args)


@attrs.frozen
class Tapped:
    player: int
    times: int


@pytest.mark.parametrize(
    ("members", "advice"),
    [
        ({"actions": Tapped}, "must be a list of classes"),
        ({"actions": ([Tapped],)}, "must be a frozen attrs class"),
        ({"events": [Tapped]}, "a dict of their sentences"),
        ({"events": {Tapped: "{times[0]}"}}, "may name only its fields"),
    ],
)
def test_actions_and_events_in_the_wrong_form_are_invalid_input(members, advice):
    with pytest.raises(InvalidInput, match=advice):
        house.variant(king, "tapping", type("Tapping", (house.Rule,), members)())


def test_an_action_that_a_rule_lists_twice_does_not_clash_with_itself():
    game = house.variant(king, "tapping", type("Tapping", (house.Rule,), {"actions": (Tapped, Tapped)})())
    assert isinstance(Tapped(0, 1), game.spec.action)
