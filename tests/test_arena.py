import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import numpy
import pytest

from bubblegames import InvalidInput, Outcome, Tick, arena, bots, dumps, fly, king, loads
from bubblegames.arena._report import difference
from bubblegames.record import new_record


@attrs.frozen
class Listener:
    """Keeps a view up to date from events alone, and passes it on as its memory."""

    remembered: object = None

    def act(self, view, legal, events, /, *, seed):
        assert isinstance(view, king.View)
        assert {action.player for action in legal} == {view.player}
        assert king.redact(events, view.player) == tuple(events)
        if seen := self.remembered:
            for event in events:
                seen = king.advance(seen, event)
            assert seen == view
        return bots.Random().act(view, legal, events, seed=seed)[0], Listener(view)


@attrs.frozen
class Always:
    action: object

    def act(self, view, legal, events, /, *, seed):
        return self.action or legal[0], self


def test_a_bot_gets_its_own_view_and_every_redacted_event_since_it_last_acted():
    assert arena.play(king, king.Config(players=3, picky=True), Listener(), seed=1).result


def test_a_game_of_bots_replays_without_them():
    config = fly.Config()
    record = arena.play(fly, config, fly.bot(config), seed=3)
    assert new_record(fly, config, seed=3).play(*record.inputs).state == record.state
    assert not any(isinstance(given, Tick) for given in record.inputs)


@pytest.mark.parametrize(("game", "config"), [(king, king.Config(time_limit_ms=30_000)), (fly, fly.Config())])
def test_a_record_and_a_report_tell_the_game_that_its_inputs_play(game, config):
    record = arena.play(game, config, "normal", seed=3)
    again = new_record(game, config, seed=3).play(*record.inputs)
    assert (record, record.state, record.undo(5).state) == (again, again.state, again.undo(5).state)
    assert record.events == again.at(len(again)).events
    report = arena.simulate(game, config, "normal", seeds=[3])
    assert report.outcomes == (again.result,)
    assert report.lengths == (sum(type(given) is not Tick for given in record.inputs),)


def test_a_bot_at_a_third_of_the_pace_acts_three_times_as_often():
    config = king.Config(time_limit_ms=600_000, min_ingredients=50)
    record = arena.play(king, config, Always(None), seed=0, pace_ms=(3000, 1000))
    players = [given.player for given in record.inputs if not isinstance(given, Tick)]
    assert players.count(0) == pytest.approx(200, abs=20)
    assert players.count(1) == pytest.approx(600, abs=30)


def test_no_seat_is_first_more_often():
    config = king.Config(players=3, orders_to_close=1, time_limit_ms=5)
    records = [arena.play(king, config, bots.Random(), seed=seed, pace_ms=1) for seed in range(600)]
    firsts = [record.inputs[1].player for record in records]
    assert all(abs(firsts.count(seat) - 200) < 46 for seat in range(3))  # Four standard deviations.


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))]
)
def test_the_report_does_not_depend_on_the_executor(pool):
    config, calls = king.Config(orders_to_close=1), []
    seats = [king.bot(config), bots.Search(king, config, iterations=1)]
    with pool() as executor:
        report = arena.simulate(
            king, config, seats, seeds=25, executor=executor, progress=lambda *call: calls.append(call)
        )
    assert report == arena.simulate(king, config, seats, seeds=range(25))
    assert report.outcomes[17] == arena.play(king, config, seats, seed=17).result
    assert calls == sorted(calls)
    assert calls[-1] == (25, 25)


def test_a_report_has_the_textbook_intervals():
    outcomes = [Outcome((0,), (4, 0), "won")] * 8 + [Outcome((), (-1, 0), "lost")] * 2
    report = arena.Report(tuple(outcomes), (10, 20) * 5)
    # Wilson's interval for 8 of 10, and for 0 of 10.
    assert attrs.astuple(report.win_rates[0]) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert attrs.astuple(report.win_rates[1]) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    # The sample variance is 40 / 9, so the standard error is 2 / 3.
    assert attrs.astuple(report.scores[0]) == pytest.approx((3, 3 - 1.96 * 2 / 3, 3 + 1.96 * 2 / 3), abs=1e-3)
    assert (report.length.mean, report.reasons) == (15, (("won", 8), ("lost", 2)))
    assert "seat 0: wins 80.0% (49.0% to 94.3%)" in str(report)
    assert loads(dumps(report), arena.Report) == report


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        ([bots.Random()], {}, "one for each of the 2 players"),
        (bots.Random, {}, "expected a bot"),
        (bots.Random(), {"pace_ms": 0}, "pace_ms"),
        (bots.Random(), {"seeds": 0}, "seeds"),
        (bots.Random(), {"seeds": [-1]}, "seed"),
        (Always(None), {"max_actions": 50}, "not over after 50"),
        (Always(Tick(5)), {}, "not this seat's"),
        ([Always(king.Pick(1, 0)), Always(king.Pick(0, 0))], {}, "not this seat's"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(seats, options, message):
    with pytest.raises(InvalidInput, match=message):
        arena.simulate(king, king.Config(), seats, **{"seeds": 1} | options)


@pytest.mark.parametrize(
    "options",
    [{"executor": 4}, {"executor": ThreadPoolExecutor}, {"progress": True}, {"seeds": 2**64}, {"seeds": 1.0}],
)
def test_a_bad_option_is_invalid_input(options):
    with pytest.raises(InvalidInput, match=next(iter(options))):
        arena.simulate(fly, fly.Config(), bots.Random(), **{"seeds": 1} | options)


def test_a_skill_and_numpy_s_integers_do_for_a_bot_and_ints():
    config = fly.Config(timer=2)
    report = arena.simulate(fly, config, "Normal", seeds=numpy.arange(3), pace_ms=numpy.int32(1000))
    assert report == arena.simulate(fly, config, fly.bot(config), seeds=numpy.int64(3))


def test_compare_plays_each_contender_on_the_same_seeds():
    configs = {"short": fly.Config(timer=1), "long": fly.Config(timer=3), "again": fly.Config(timer=1)}
    comparison = arena.compare(fly, configs, bots.Random(), seeds=12)
    short, long = (arena.simulate(fly, configs[name], bots.Random(), seeds=12) for name in ("short", "long"))
    assert comparison["long"].report == long
    assert comparison["long"].length.mean == pytest.approx(long.length.mean - short.length.mean)
    assert comparison["long"].length.low > 0
    assert comparison["again"].length == arena.Estimate(0, 0, 0)
    assert "long, against short:" in str(comparison)
    assert loads(dumps(comparison), arena.Comparison) == comparison


def test_a_difference_of_rates_has_agresti_and_min_s_interval():
    def report(wins):
        return arena.Report(tuple(Outcome((0,) * won, (0,), "end") for won in wins), (1,) * len(wins))

    # Half a game a cell makes 5.5 gains and 1.5 losses in 20, so 0.2 +- 1.96 * sqrt((0.35 - 0.04) / 20).
    new, old = report([1] * 5 + [0] + [1] * 12), report([0] * 5 + [1] + [1] * 12)
    assert attrs.astuple(difference("new", new, old).win_rates[0]) == pytest.approx(
        (4 / 18, -0.044, 0.444), abs=1e-3
    )


@pytest.mark.parametrize(
    ("config", "seats", "message"),
    [
        (fly.Config(), "normal", "two or more names"),
        ({"a": fly.Config(), "b": fly.Config()}, {"a": "easy", "c": "hard"}, "an entry for each"),
        ({"a": fly.Config(), "b": king.Config()}, "normal", "b.config"),
    ],
)
def test_contenders_that_cannot_be_compared_say_why(config, seats, message):
    with pytest.raises(InvalidInput, match=message):
        arena.compare(fly, config, seats, seeds=1)


def test_what_is_no_contenders_name_is_refused():
    comparison = arena.compare(fly, fly.Config(timer=1), {"a": "easy", "b": "normal"}, seeds=1)
    with pytest.raises(InvalidInput, match="unknown contender"):
        comparison[[]]
