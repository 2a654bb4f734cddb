"""The table's own laws, in every variant, with resignations, takeovers and undo."""

from functools import reduce
from types import SimpleNamespace

import attrs
import bubble_bluff as bluff
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bubblegames import Game, dumps
from bubblegames.table import load_table, new_table
from tests.table.drawn import winners_drawn
from tests.table.rules import RULED
from tests.variants import OPTIONS, VARIANTS

EVERY = {**VARIANTS, **OPTIONS, **RULED, "bluff": (bluff, bluff.Config())}
numbers = st.integers(0, 999)
waits = st.sampled_from([0, 1, 16, 399, 400, 1_000, 2_500, 6_000])


def in_another_world(table, viewer, seed):
    """The table with every card that the viewer cannot see dealt afresh."""
    record, now = table.record, table._now
    state = record.game.resample(record.config, record.game.view(record.state, viewer), seed=seed)
    return attrs.evolve(table, now=attrs.evolve(now, record=attrs.evolve(record, state=state)))


def without_bots(game):
    members = {name: getattr(game, name) for name in dir(Game) if not name.startswith("_")}
    return SimpleNamespace(**members | {"spec": attrs.evolve(game.spec, bot=None, skilled_bot=pytest.fail)})


class TableMachine(RuleBasedStateMachine):
    def __init__(self, game, config):
        super().__init__()
        self.game, self.config, self.seats = game, config, game.spec.players(config)

    @initialize(
        seed=numbers, idle_ms=st.sampled_from([None, 2_000]), bot=st.sampled_from([None, "easy", "normal"])
    )
    def deal(self, seed, idle_ms, bot):
        bots = {self.seats - 1: bot} if bot and self.seats > 1 else {}
        self.table = new_table(self.game, self.config, seed=seed, bots=bots, pace_ms=400, idle_ms=idle_ms)
        self.seen = {viewer: self.table.update(viewer) for viewer in (0, self.seats - 1, None)}
        self.undone = set()
        self.dealt, self.rows, self.told = dumps(self.table), [], []

    def become(self, table):
        """A change, as a host stores it and as a spectator who misses nothing hears of it."""
        assert (table.cursor != self.table.cursor) == (table != self.table)
        self.rows.append(table.row(self.table.cursor))
        self.told += table.update(None, since=self.table.cursor).log
        self.table = table

    @rule(choices=st.lists(numbers, min_size=1, max_size=4))
    def submit(self, choices):
        for choice in choices:
            if legal := [action for seat in range(self.seats) for action in self.table.update(seat).legal]:
                action, self.before = legal[choice % len(legal)], self.table
                self.become(self.table.submit(action.player, action, at=self.before.cursor))
                assert self.table.check(action.player, action, at=self.before.cursor).code == "stale"
                if self.table.can_undo(action.player):
                    assert self.table.undo(action.player).record == self.before.record

    @rule(first=waits, second=waits)
    def wait(self, first, second):
        whole = self.table.wait(first + second)
        self.become(self.table.wait(first))
        self.become(self.table.wait(second))
        assert (whole, whole.record, whole.due_ms) == (self.table, self.table.record, self.table.due_ms)
        assert whole.update(0, since=self.seen[0].cursor) == self.table.update(0, since=self.seen[0].cursor)

    @rule()
    def sleep_for_as_long_as_the_table_allows(self):
        before, later = self.table, self.table.wait(max((self.table.due_ms or 10**7) - 1, 0))
        now, then = later.update(0), before.update(0)
        assert (now.outcome, now.legal, now.seats) == (then.outcome, then.legal, then.seats)
        assert len(later.record) <= len(before.record) + 1

    def change(self, table):
        for viewer in self.seen if table != self.table else ():
            assert table.update(viewer, since=self.table.cursor).log[0].key.startswith("table.")
        self.become(table)

    @rule(seat=numbers)
    def rename(self, seat):
        self.change(self.table.rename(seat % self.seats, f"Guest {seat % self.seats}"))

    @rule(seat=numbers, bot=st.sampled_from([None, None, "normal"]))
    def take_over(self, seat, bot):
        if not self.table.update(None).seats[seat % self.seats].resigned:
            self.change(self.table.seat(seat % self.seats, bot))

    @rule(seat=numbers)
    def resign(self, seat):
        if not self.table.outcome and seat % 3 == 1:
            self.change(self.table.resign(seat % self.seats))

    @rule()
    def undo(self):
        for seat in filter(self.table.can_undo, range(self.seats)):
            self.change(self.table.undo(seat))
            self.undone = set(self.seen)
            return

    @rule(from_rows=st.booleans())
    def save_and_load(self, from_rows):
        data, rows = (self.dealt, self.rows) if from_rows else (dumps(self.table), ())
        assert load_table(without_bots(self.game), data, rows=rows).record.state == self.table.record.state
        saved, self.table = self.table, load_table(self.game, data, rows=rows)
        assert (self.table, self.table.due_ms) == (saved, saved.due_ms)
        assert self.table.wait(2_500).update(0, since=self.seen[0].cursor) == saved.wait(2_500).update(
            0, since=self.seen[0].cursor
        )

    @rule(choice=numbers)
    def catch_up(self, choice):
        """Viewers look at different moments, so their cursors are of every age."""
        viewer = list(self.seen)[choice % len(self.seen)]
        then, now = self.seen[viewer], self.table.update(viewer, since=self.seen[viewer].cursor)
        if now.events is None:
            assert viewer in self.undone
        else:
            assert reduce(self.game.advance, now.events, then.view) == now.view
            assert self.game.redact(now.events, viewer) == now.events
            assert len(now.phrases) == len(now.events)
        assert in_another_world(self.table, viewer, choice).update(viewer) == self.table.update(viewer)
        self.seen[viewer] = now
        self.undone.discard(viewer)

    @invariant()
    def a_resigned_seat_does_not_win(self):
        update = self.table.update(None)
        assert not any(
            update.seats[seat].resigned for seat in (update.outcome.winners if update.outcome else ())
        )

    def teardown(self):
        if not hasattr(self, "told"):
            return
        for choice in range(len(self.seen)):
            self.catch_up(choice)
        self.the_history_tells_what_the_updates_did()
        self.all_name_the_same_winners()

    def the_history_tells_what_the_updates_did(self):
        history = self.table.history(None)
        assert [phrase for update in history for phrase in update.log] == self.told
        assert history[-1].view == self.table.update(None).view
        for update in self.table.history(0):
            assert update.events is None or self.game.redact(update.events, 0) == update.events
        for viewer in self.seen:
            self.the_notes_tell_what_the_updates_did(viewer)
            other = in_another_world(self.table, viewer, 1)
            assert other.text(viewer, notes=True) == self.table.text(viewer, notes=True)

    def the_notes_tell_what_the_updates_did(self, viewer):
        """They can be made from the viewer's updates alone, and a spectator has none."""
        plain, made = self.table.text(viewer), ""
        if self.game.spec.notes and not self.table.outcome and viewer is not None:
            updates = self.table.history(viewer)
            heard = [event for update in updates for event in update.events]
            made = self.game.spec.notes(self.config).after(heard).text(updates[-1].view)
        assert self.table.text(viewer, notes=True) == f"{plain}\n{made}".rstrip("\n")

    def all_name_the_same_winners(self):
        table = self.table if self.table.outcome else self.table.resign(0).wait(0)
        for seat in range(1, self.seats):
            table = table if table.outcome else table.resign(seat)
        last = table.update(None, since=table.history(None)[0].cursor).log[-1]
        winners = [table.update(None).seats[seat].name for seat in table.outcome.winners]
        assert last.args.get("winners", "") == ", ".join(winners)
        if self.game is not bluff:
            assert winners_drawn(table) == [table.outcome.winners] * 2
        elif table.outcome != table.record.result:  # Its view has no outcome.
            assert table.text(None).endswith(last.text)


@pytest.mark.parametrize("name", EVERY)
def test_a_table_keeps_its_laws(name):
    run_state_machine_as_test(
        lambda: TableMachine(*EVERY[name]), settings=settings(max_examples=4, stateful_step_count=20)
    )
