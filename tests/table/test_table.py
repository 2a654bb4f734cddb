import pickle

import attrs
import bubble_bluff as bluff
import jsonschema
import pytest

from bubblegames import (
    IllegalAction,
    InvalidInput,
    Outcome,
    Refusal,
    Tick,
    bots,
    dropper,
    dumps,
    fly,
    house,
    king,
    loads,
    schema,
    to_data,
)
from bubblegames.table import Player, load_table, new_table, update_type

DAY = 86_400_000
LEVEL = dropper.Config(mode="campaign", level=dropper.levels()[29])


def actions(table):
    return [given for given in table.record.inputs if not isinstance(given, Tick)]


def play(table, seat=0):
    return table.submit(seat, table.update(seat).legal[0])


@attrs.frozen
class Counting:
    """Remembers how many events it has heard, and chooses by that."""

    heard: int = 0

    def act(self, view, legal, events, /, *, seed):
        heard = self.heard + len(events) + 1
        return legal[heard % min(len(legal), 20)], Counting(heard)


@attrs.define(eq=False)
class Spy:
    calls: list = attrs.Factory(list)

    def act(self, view, legal, events, /, *, seed):
        self.calls.append((view, events, seed))
        return legal[0], self


def test_a_table_refuses_another_seat_s_action_a_bot_s_seat_and_a_tick():
    table = new_table(king, king.Config(players=3), seed=7, bots={2: "easy"})
    for seat, action, code in (
        (0, king.Pick(1, 0), "not_your_seat"),
        (2, king.Pick(2, 0), "bot_seat"),
        (0, Tick(5), "unknown_action"),
        (0, "pick", "unknown_action"),
        (3, king.Pick(3, 0), "no_such_player"),
        (None, king.Pick(0, 0), "no_such_player"),
        (0, king.PutBack(0, 0), "hand_empty"),
    ):
        assert table.check(seat, action).code == code
        with pytest.raises(IllegalAction, match=code):
            table.submit(seat, action)
    assert table.update(2).legal == table.update(None).legal == ()


def test_a_bot_moves_its_pace_after_its_turn_comes():
    table = new_table(dropper, dropper.Config(players=2), seed=7, bots={1: "normal"}, pace_ms=(1, 700))
    assert table.due_ms is None
    table = play(table.wait(5_000))
    assert (table.due_ms, table.wait(699).due_ms) == (700, 1)
    assert (len(actions(table.wait(699))), len(actions(table.wait(700)))) == (1, 2)
    assert table.wait(700).due_ms is None


def test_bots_that_are_due_together_draw_lots():
    tables = (new_table(king, king.Config(), seed=seed, bots={0: Spy(), 1: Spy()}) for seed in range(200))
    assert 72 < sum(actions(table.wait(1_000))[0].player for table in tables) < 128  # Four deviations.


def test_the_clock_stops_where_the_game_ends():
    table = new_table(king, king.Config(players=1, time_limit_ms=5_000), seed=7)
    assert table.wait(DAY) == table.wait(4_999).wait(1) == table.wait(DAY).wait(1)
    assert (table.wait(DAY).record.inputs, table.wait(DAY).due_ms) == ((Tick(5_000),), None)


@pytest.mark.parametrize(("game", "config"), [(king, king.Config()), (fly, fly.Config())])
def test_a_wait_of_centuries_in_which_nothing_happens_takes_a_few_steps(game, config):
    table = new_table(game, config, seed=7)
    assert len(table.wait(10**15).record) <= 1
    assert table.wait(DAY - 1).wait(3 * DAY).record == table.wait(4 * DAY - 1).record


class Shifts(house.Rule[king.State, king.View, None]):
    timed = True

    def forbid(self, action, seen):
        return (
            None if seen.elapsed_ms // 5_000 % 2 == seen.player else Refusal("off", None, "Not your shift.")
        )


def test_a_bot_takes_a_turn_that_comes_and_goes_within_one_wait():
    table = new_table(house.variant(king, "shifts", Shifts()), king.Config(), seed=1, bots={1: "easy"})
    assert len(actions(table.wait(12_000))) == 4  # At 6, 7, 8 and 9 seconds.
    assert table.wait(12_000) == table.wait(6_000).wait(6_000)


def test_a_clock_that_never_stops_has_a_last_day():
    class Stopwatch(house.Rule):
        timed = True

    table = new_table(house.variant(king, "stopwatch", Stopwatch()), king.Config(), seed=1)
    with pytest.raises(InvalidInput, match="at most 3,650 days"):
        load_table(table.record.game, to_data(table) | {"time_ms": 2**53})


def test_a_bot_plays_for_an_idle_person_until_they_next_submit():
    table = new_table(dropper, dropper.Config(), seed=7, idle_ms=30_000, pace_ms=500)
    assert (table.due_ms, actions(table.wait(29_999))) == (30_000, [])
    table = table.wait(31_000)
    assert (len(actions(table)), table.update(0).seats) == (3, (Player("Player 0", None, False, True),))
    table = play(table)
    assert (table.due_ms, table.update(0).seats[0].idle) == (30_000, False)


def test_a_timed_king_game_ends_although_somebody_left_holding_a_card():
    table = new_table(king, king.Config(time_limit_ms=1_000), seed=7, idle_ms=5_000)
    table = table.submit(0, king.Pick(0, 0))
    assert (table.wait(4_999).outcome, table.wait(7_000).outcome.reason) == (None, "time_up")


def test_a_bot_that_takes_a_seat_hears_all_that_the_seat_has_seen_and_no_more():
    table = new_table(king, king.Config(), seed=7)
    start, spy = table.update(0).cursor, Spy()
    table = table.submit(0, king.Pick(0, 3)).submit(1, king.Pick(1, 4)).seat(0, spy)
    table.wait(1_000)
    [(view, events, _)] = spy.calls
    assert (view, events) == (table.update(0).view, table.update(0, since=start).events)
    assert [event.card is None for event in events] == [False, True]
    assert table.seat(0, None).update(0).legal


def test_a_bot_s_seeds_are_all_different_and_are_not_the_deal_s():
    spy = Spy()
    for seed in range(5):
        new_table(king, king.Config(), seed=seed, bots={0: spy, 1: spy}).wait(5_000)
    seeds = [seed for _, _, seed in spy.calls]
    assert len(set(seeds)) == 50
    assert min(abs(one - other) for one in seeds for other in {*seeds, 0} - {one}) > 2**32


def test_the_last_side_left_wins_and_the_scores_are_the_public_ones():
    table = new_table(dropper, dropper.Config(players=2), seed=7).resign(0)
    assert table.outcome == table.update(None).outcome == Outcome((1,), (0, 0), "resigned")
    assert (table.update(1).legal, table.due_ms, table.wait(5)) == ((), None, table)
    assert table.check(1, dropper.Drop(1, 0)).code == "game_over"
    with pytest.raises(IllegalAction, match="game_over"):
        table.resign(1)


def test_a_side_is_out_only_when_all_of_it_has_resigned():
    table = new_table(king, king.Config(players=4, teams=True), seed=7).resign(0).resign(2)
    assert (table.outcome, table.resign(0)) == (None, table)
    assert table.check(0, king.Pick(0, 0)).code == "resigned"
    assert {action.player for action in actions(table.wait(1_000))} == {0, 2}
    assert table.resign(3).outcome.winners == (1,)
    with pytest.raises(IllegalAction, match="resigned"):
        table.seat(0, None)


def test_when_every_frog_has_resigned_nobody_wins():
    table = new_table(fly, fly.Config(), seed=7).resign(1)
    assert (table.outcome, table.resign(0).outcome) == (None, Outcome((), (0, 0), "resigned"))


def test_a_resigned_seat_that_a_bot_plays_to_the_best_score_does_not_win():
    setup = dropper.Setup(scores=[900_000, 500_000, 0])
    config = dropper.Config(players=3, height=8, breach_loses=False)
    table = new_table(dropper, config, seed=7, setup=setup, bots={1: "normal", 2: "normal"})
    table = table.resign(0).wait(DAY)
    assert (table.record.result.winners, table.outcome.winners) == ((0,), (1,))


def test_undo_takes_back_one_action_at_a_time_where_nothing_is_hidden():
    start = new_table(dropper, LEVEL, seed=0)
    once = play(start)
    twice = play(once)
    assert (start.can_undo(0), twice.undo(0).record, twice.undo(0).undo(0).record) == (
        False,
        once.record,
        start.record,
    )
    assert twice.undo(0).update(0, since=twice.update(0).cursor).events is None
    assert play(twice.undo(0)).update(0, since=twice.update(0).cursor).events is None
    assert twice.undo(0).update(0, since=once.update(0).cursor).events == ()


def open_bluff():
    """Bubble Bluff between people who trust each other to forget."""
    return type(
        "Open",
        (),
        {
            **{k: staticmethod(v) for k, v in vars(bluff).items() if callable(v)},
            "spec": attrs.evolve(bluff.spec, reveals=lambda events: False),
        },
    )()


def test_undo_also_takes_back_the_bots_moves_and_memories():
    start = new_table(open_bluff(), bluff.Config(), seed=3, bots={1: Counting()})
    later = play(start).wait(1_000)
    assert (len(actions(later)), later.undo(0).record) == (2, start.record)
    assert actions(play(later.undo(0)).wait(9_000)) == actions(play(start).wait(9_000))


def test_undo_is_refused_after_a_secret_after_another_person_and_in_real_time():
    for table in (
        play(new_table(fly, fly.Config(), seed=7)),
        play(new_table(bluff, bluff.Config(), seed=7)),
        play(play(new_table(open_bluff(), bluff.Config(), seed=7)), 1),
        new_table(dropper, dropper.Config(mode="endless", nudges=True), seed=7).submit(0, dropper.Nudge(0)),
    ):
        assert not table.update(0).can_undo
        with pytest.raises(IllegalAction, match="cannot_undo"):
            table.undo(0)


def test_a_cursor_is_good_for_a_thousand_actions():
    table = new_table(king, king.Config(), seed=7)
    cursor = table.update(1).cursor
    for _ in range(500):
        table = table.submit(0, king.Pick(0, 0)).submit(0, king.PutBack(0, 0))
    assert len(table.update(1, since=cursor).phrases) == 1_000
    assert table.submit(0, king.Pick(0, 0)).update(1, since=cursor).events is None
    assert new_table(king, king.Config(), seed=7).update(1, since=table.update(1).cursor).events is None
    assert pickle.loads(pickle.dumps(table)) == table


def test_the_work_of_a_move_does_not_grow_with_the_game():
    steps = []
    counting = type("Counting", (), {name: staticmethod(getattr(king, name)) for name in king.__all__})()
    counting.spec, counting.step = king.spec, lambda *both: steps.append(both) or king.step(*both)
    table, costs = new_table(counting, king.Config(time_limit_ms=DAY), seed=7), set()
    for _ in range(100):
        steps.clear()
        cursor = table.update(0).cursor
        table = table.wait(16).submit(0, king.Pick(0, 0)).wait(16).submit(0, king.PutBack(0, 0))
        table.update(0, since=cursor)
        costs.add(len(steps))
    assert len(costs) == 1


@pytest.mark.parametrize("game", [king, fly, dropper, bluff])
def test_an_update_is_json_with_a_schema_and_names_the_players(game):
    config = game.Config() if game is bluff else game.Config(players=2)
    table = new_table(game, config, seed=7, bots={1: "normal"}, names=[" 小明 "])
    update = play(table).wait(3_000).update(0, since=table.update(0).cursor)
    unnamed = "Frog 1" if game is fly else "Player 1"
    assert update.seats == (Player("小明", None, False, False), Player(unnamed, "normal", False, False))
    assert any("小明" in phrase.text for phrase in update.phrases)
    assert loads(dumps(update), update_type(game)) == update
    jsonschema.validate(to_data(update), schema(update_type(game)))


def test_a_bot_of_one_s_own_is_passed_again_and_gets_its_memory_back():
    table = new_table(king, king.Config(), seed=7, bots={0: bots.Random(), 1: Counting()}).wait(5_500)
    table = table.seat(0, "normal")
    loaded = load_table(king, dumps(table), bots={1: Counting()})
    assert (loaded, hash(loaded), loaded.wait(9_000)) == (table, hash(table), table.wait(9_000))
    assert loaded.update(None).seats[1].bot == "custom"
    with pytest.raises(InvalidInput, match=r"save.json: bots: expected the bots of the seats \[1\]"):
        load_table(king, dumps(table), source="save.json")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"type": "undo", "time_ms": 0, "seat": 0}, "cannot_undo"),
        ({"type": "resignation", "time_ms": -1, "seat": 0}, "time_ms"),
        ({"type": "seating", "time_ms": 0, "seat": 9, "bot": None}, "player"),
        (
            {"type": "move", "time_ms": 0, "by": "bot", "action": {"type": "draw", "player": 0}},
            "reveal_first",
        ),
    ],
)
def test_a_save_that_cannot_have_happened_says_where(entry, message):
    with pytest.raises(InvalidInput, match=rf"journal\[0\].*{message}"):
        load_table(fly, to_data(new_table(fly, fly.Config(), seed=7)) | {"journal": [entry]})


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda table: new_table(fly, fly.Config(), seed=0, bots={2: "easy"}), "bots"),
        (lambda table: new_table(fly, fly.Config(), seed=0, bots=["easy"]), "bots"),
        (lambda table: new_table(fly, fly.Config(), seed=0, bots={1: "eazy"}), 'did you mean "easy"'),
        (lambda table: new_table(fly, fly.Config(), seed=0, names="Ann"), "names"),
        (lambda table: new_table(fly, fly.Config(), seed=0, names=["A", "B", "C"]), "names"),
        (lambda table: new_table(fly, fly.Config(), seed=0, names=["A" * 201]), "200 characters"),
        (lambda table: new_table(fly, fly.Config(), seed=0, pace_ms=[5]), "pace_ms"),
        (lambda table: new_table(fly, fly.Config(), seed=0, idle_ms=0), "idle_ms"),
        (lambda table: table.wait(-1), "ms"),
        (lambda table: table.wait(0.5), "ms"),
        (lambda table: table.update(2), "player"),
        (lambda table: table.update(0, since=3), "cursor"),
        (lambda table: table.seat(0, bots.Random), "expected a bot"),
        (lambda table: load_table(king, dumps(table)), "from the game"),
        (lambda table: loads(dumps(table), type(table)), "load_table"),
    ],
)
def test_misuse_says_what_is_wrong(misuse, message):
    with pytest.raises(InvalidInput, match=message):
        misuse(new_table(fly, fly.Config(), seed=7))


def test_a_table_saved_under_other_rules_keeps_their_revision():
    saved = to_data(play(new_table(fly, fly.Config(), seed=7))) | {"rules": fly.spec.rules + 1}
    table = play(load_table(fly, saved))
    assert to_data(table)["rules"] == saved["rules"]
    with pytest.raises(InvalidInput, match="no result to confirm"):
        table.record.replay()
