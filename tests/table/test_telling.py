"""What the table itself does is told, stored and refused as the game's own moves are."""

import itertools
import json
import pickle

import attrs
import bubble_bluff as bluff
import numpy as np
import pytest

from bubblegames import IllegalAction, InvalidInput, Tick, dropper, dumps, fly, house, king, loads, to_data
from bubblegames.record import load_record
from bubblegames.table import SENTENCES, load_table, new_table, update_type
from tests.table.rules import RULED, Window
from tests.table.test_table import DAY, LEVEL, Counting, Spy, actions, open_bluff, play

NAMES = ["Ann", "Ben", "Cy"]


def log(table, since, viewer=None):
    return [phrase.text for phrase in table.update(viewer, since=since.cursor).log]


@attrs.frozen
class Tip(house.Rule):
    dollars: int

    def react(self, event, play):
        if isinstance(event, king.Picked):
            play.do(king.award, event.player, self.dollars)


def test_resigning_seating_and_renaming_are_told():
    start = new_table(dropper, dropper.Config(players=3), seed=1, names=NAMES)
    table = start.seat(2, "easy").seat(2, None).rename(2, " Di\x1b ").resign(0).resign(1)
    assert log(table, start) == [
        "A bot takes over for Cy.",
        "Cy takes the seat.",
        "Cy is now called Di\\x1b.",
        "Ann resigns.",
        "A bot takes over for Ann.",
        "Ben resigns.",
        "Game over: Di\\x1b wins.",
    ]
    update = table.update(1, since=start.cursor)
    assert loads(dumps(update), update_type(dropper)).log == update.log
    assert all(SENTENCES[phrase.key].format(**phrase.args) == phrase.text for phrase in update.log)
    assert (log(table, table), table.update(0).log) == ([], ())
    assert load_table(dropper, dumps(table)).update(None).seats == update.seats


def test_going_away_and_coming_back_are_told_before_the_move():
    start = new_table(dropper, LEVEL, seed=0, names=["Ann"], idle_ms=5_000)
    away = start.wait(5_000)
    assert log(away, start)[0] == "Ann is away, so a bot plays for now."
    assert log(play(away), away)[0] == "Ann is back."


def test_an_undo_names_the_move_to_those_who_saw_it_and_to_those_who_did_not():
    start = new_table(dropper, LEVEL, seed=0, names=["Ann"])
    moved = play(start)
    expected = [f"Ann takes back a move: {log(moved, start)[0]}"]
    assert log(moved.undo(0), moved) == log(moved.undo(0), start) == expected
    assert moved.undo(0).update(0, since=moved.cursor).events is None
    assert log(play(moved.undo(0)), moved) == expected + log(moved, start)


def test_an_undo_does_not_name_a_secret_move():
    lead = play(new_table(open_bluff(), bluff.Config(), seed=3, names=NAMES[:2]))
    assert log(lead.undo(0), lead, 1) == ["Ann takes back a move: Ann: led."]


def test_the_log_names_the_tables_winners_and_not_a_resigned_seat():
    game = house.variant(king, "tips", Tip(500))
    start = new_table(game, king.Config(players=3, time_limit_ms=900), seed=1, names=NAMES)
    start = start.submit(0, king.Pick(0, 0)).submit(0, king.PutBack(0, 0))
    table = start.resign(0).wait(DAY)
    assert (table.record.result.winners, table.outcome.winners) == ((0,), (1, 2))
    assert [line for line in log(table, start) if " win" in line] == ["Game over: Ben, Cy win."]


@pytest.mark.parametrize("seed", range(6))
def test_a_breacher_does_not_win_in_place_of_a_resigned_seat(seed):
    setup = dropper.Setup(scores=[900_000, 500_000, 0], board=dropper.Board.parse("...\nX.."))
    table = new_table(dropper, dropper.Config(players=3, first=1), seed=seed, setup=setup).resign(0)
    table = table.submit(1, dropper.Drop(1, 0))
    assert (table.record.result.winners, table.outcome.winners) == ((0,), (2,))


def test_a_request_that_is_sent_twice_is_played_once_and_a_rival_refuses_nothing():
    start = new_table(king, king.Config(), seed=7)
    table = start.submit(1, king.Pick(1, 9)).wait(50).submit(0, king.Pick(0, 1), at=start.cursor)
    with pytest.raises(IllegalAction, match="stale"):
        table.submit(0, king.Pick(0, 2), at=start.cursor)
    assert table.check(0, king.Pick(0, 2), at=table.cursor) is None
    assert {table.check(0, king.Pick(0, 2), at=at).code for at in ("0.0.0", "99.0")} == {"stale"}
    twice = play(play(new_table(dropper, LEVEL, seed=0)))
    with pytest.raises(IllegalAction, match="stale"):
        twice.undo(0, at=twice.cursor).undo(0, at=twice.cursor)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_an_update_pickles_with_its_phrases(protocol):
    table = new_table(king, king.Config(), seed=7)
    update = table.submit(0, king.Pick(0, 10)).update(0, since=table.cursor)
    assert pickle.loads(pickle.dumps(update, protocol)) == update


def test_parse_gives_the_real_refusal_of_a_command_that_is_not_allowed_now():
    table = new_table(king, king.Config(), seed=7).submit(1, king.Pick(1, 10))
    assert table.parse(0, "Pick 11") == king.Pick(0, 11)
    with pytest.raises(IllegalAction, match="card_gone"):
        table.parse(0, "pick 10")
    for text in ("put back", "place"):  # Whichever hand is meant, it is empty.
        with pytest.raises(IllegalAction, match="hand_empty"):
            table.parse(0, text)
    with pytest.raises(InvalidInput, match="dance"):
        table.parse(0, "dance")
    with pytest.raises(IllegalAction, match="not_your_turn"):
        new_table(fly, fly.Config(), seed=7).parse(1, "reveal")


def test_an_outcome_is_final_between_people_and_not_for_one_alone():
    def lost(**seats):
        setup = dropper.Setup(board=dropper.Board.parse("...\nX.."))
        game = attrs.evolve(dropper.spec, reveals=lambda events: False)
        game = type("Open", (), {k: staticmethod(v) for k, v in vars(dropper).items()} | {"spec": game})()
        return new_table(game, dropper.Config(players=2), seed=1, setup=setup, **seats).submit(
            0, dropper.Drop(0, 0)
        )

    with pytest.raises(IllegalAction, match="result stands"):
        lost().undo(0)
    assert lost(bots={1: "easy"}).undo(0).outcome is None


def test_an_undone_move_earns_no_time():
    table = new_table(dropper, LEVEL, seed=0, idle_ms=30_000)
    assert play(table.wait(20_000)).wait(9_000).undo(0).due_ms == 1_000


def test_someone_who_may_act_out_of_turn_is_not_idle():
    game, config = RULED["croak"]
    table = new_table(game, config, seed=1, idle_ms=60_000, bots={0: "normal"}, pace_ms=100_000).wait(99_000)
    assert table.update(1).legal
    assert (actions(table), table.update(1).seats[1].idle) == ([], False)


def test_a_bot_takes_a_short_and_rare_turn_however_the_wait_is_cut():
    start = new_table(
        house.variant(king, "rare", Window(600_000, 2_050)), king.Config(), seed=1, bots={1: "easy"}
    )
    cut = start
    for _ in range(601):
        cut = cut.wait(1_001)
    assert (len(actions(cut)), cut) == (1, start.wait(601 * 1_001))


def test_a_wait_and_its_update_cost_the_same_however_long_nobody_has_acted():
    ticks = []
    game = type("Counting", (), {name: staticmethod(getattr(dropper, name)) for name in dropper.__all__})()
    game.spec, game.step = dropper.spec, lambda state, tick: ticks.append(tick) or dropper.step(state, tick)
    table = new_table(game, dropper.Config(mode="endless"), seed=1, idle_ms=DAY)
    for _ in range(300):
        cursor, table = table.cursor, table.wait(16)
        table.update(0, since=cursor)
    assert sum(tick.ms for tick in ticks) <= 2 * 300 * 16
    assert table.record.inputs == (Tick(300 * 16),)


def test_with_no_pace_bots_play_until_a_person_is_due_and_a_stand_in_waits_before_each_turn():
    table = new_table(
        fly, fly.Config(players=3), seed=1, bots={0: "easy", 1: "easy"}, pace_ms=0, idle_ms=9_000
    )
    table = table.wait(0)
    assert table.update(2).legal == (fly.Reveal(2),)
    later = table.wait(9_000)
    assert (later.update(2).legal, later.update(2).seats[2].idle) == ((fly.Reveal(2),), True)
    assert (actions(later).count(fly.Reveal(2)), later.due_ms) == (1, 9_000)
    with pytest.raises(InvalidInput, match=r"pace_ms.*real time"):
        new_table(king, king.Config(), seed=1, pace_ms=0)


def test_loading_asks_no_bot_and_one_with_a_memory_is_shown_the_game_when_it_is_due():
    class Watched(Counting):
        def act(self, *given, seed):
            asked.append(seed)
            action, after = Counting.act(self, *given, seed=seed)
            return action, Watched(after.heard)

    asked = []
    table = new_table(king, king.Config(), seed=7, bots={0: Spy(), 1: Watched()}).wait(5_500)
    asked.clear()
    loaded = load_table(king, dumps(table), bots={0: (spy := Spy()), 1: Watched()})
    assert (asked, spy.calls) == ([], [])
    assert actions(loaded.wait(500))[-2:] == actions(table.wait(500))[-2:]
    assert len(spy.calls) == 1


def test_rows_are_short_and_one_that_is_missing_or_repeated_is_named():
    tables = [new_table(king, king.Config(), seed=7, bots={1: "easy"})]
    for spot in range(2):
        tables.append(tables[-1].wait(700).submit(0, king.Pick(0, spot)).wait(20))
    rows = [later.row(earlier.cursor) for earlier, later in itertools.pairwise(tables)]
    assert max(map(len, rows)) < 400
    assert load_table(king, dumps(tables[0]), rows=rows) == tables[-1]
    assert load_table(king, dumps(tables[1]), rows=rows[1:]) == tables[-1]
    for wrong in (rows[1:], [rows[0], *rows]):
        with pytest.raises(InvalidInput, match=r"rows\[\d\].*missing or repeated"):
            load_table(king, dumps(tables[0]), rows=wrong)


@pytest.mark.parametrize("other", [house.variant(king, "king", Tip(100)), king])
def test_a_save_does_not_open_under_other_house_rules(other):
    game = house.variant(king, "king", Tip(10))
    table = new_table(game, king.Config(), seed=1)
    assert load_table(house.variant(king, "king", Tip(10)), dumps(table)) == table
    for load, save in ((load_table, table), (load_record, table.record)):
        with pytest.raises(InvalidInput, match=r"other house rules: Tip\(dollars=10\); this game has"):
            load(other, dumps(save))


def test_a_save_does_not_open_once_a_house_rules_code_plays_it_otherwise(monkeypatch):
    game = house.variant(king, "tips", Tip(10))
    saved = dumps(new_table(game, king.Config(), seed=1).submit(0, king.Pick(0, 0)))
    monkeypatch.setattr(Tip, "react", lambda *_: None)
    with pytest.raises(InvalidInput, match="a house rule has changed"):
        load_table(game, saved)


def test_an_undo_of_format_1_replays_with_the_time_that_it_gave():
    table = play(new_table(dropper, LEVEL, seed=0, idle_ms=30_000).wait(20_000)).undo(0)
    old = {key: part for key, part in to_data(table).items() if key not in ("house_rules", "bots", "digest")}
    old = json.loads(json.dumps(old | {"format": 1}).replace(', "fresh_time": false', ""))
    assert (table.due_ms, load_table(dropper, old).due_ms) == (10_000, 30_000)


def test_an_array_as_the_player_is_refused():
    table = new_table(king, king.Config(), seed=1)
    for seat, action in ((0, king.Pick(np.arange(2), 0)), (np.arange(2), king.Pick(0, 0))):
        with pytest.raises(IllegalAction, match="no_such_player"):
            table.submit(seat, action, at=table.cursor)


def test_rows_of_waits_are_refused_out_of_order():
    dealt = new_table(fly, fly.Config(), seed=1)
    early, late = dealt.wait(5), dealt.wait(10)
    with pytest.raises(InvalidInput, match=r"rows\[1\].*out of order"):
        load_table(fly, dumps(dealt), rows=[late.row(early.cursor), early.row(dealt.cursor)])


def test_a_name_that_the_seat_has_is_no_news_and_an_invisible_one_is_blank():
    table = new_table(fly, fly.Config(), seed=1, names=["Ann", "\u200b "])
    assert table.rename(0, " Ann") == table
    assert table.update(0).seats[1].name == "Frog 1"
