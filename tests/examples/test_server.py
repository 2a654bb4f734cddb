"""Real clients against the example server, which each test starts on a loopback port of its own."""

import asyncio
import functools
import itertools
import json
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import pytest
import server
import server_store
from server_upgrade import upgrade
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect

from bubblegames import dumps, fly, from_data, king, to_data
from bubblegames.table import _play, load_table, update_type
from tests.test_docs import ROOT, blocks

RESIGN, UNDO = '{"type": "resign"}', '{"type": "undo"}'
STORED = ROOT / "tests" / "snapshots" / "stored" / "format-1" / "1.1.0"


class Client:
    """One connection, with all that it has been told."""

    def __init__(self, connection):
        self.connection, self.heard, self.events, self.update = connection, [], [], None

    async def hear(self):
        self.heard.append(message := json.loads(await self.connection.recv()))
        if "update" in message:
            self.update = message["update"]
            self.events += self.update["events"] or []
        return message

    async def until(self, wanted):
        for _ in range(5_000):
            if wanted(message := await self.hear()):
                return message
        raise AssertionError("it never came")

    async def answer(self):
        """The code of the next refusal, or None for an acceptance."""
        refusal = (await self.until(lambda message: "refusal" in message))["refusal"]
        return refusal and refusal["code"]

    async def play(self, move):
        await self.connection.send(move if isinstance(move, str | bytes) else dumps(move))
        return await self.answer()

    async def close_code(self):
        with suppress(ConnectionClosed):
            await self.until(lambda _: False)
        return self.connection.close_code

    async def ending(self):
        if not self.update["outcome"]:
            await self.until(lambda _: self.update["outcome"])
        return self.update["outcome"]


class Lobby(AsyncExitStack):
    """Makes clients of one server, and hangs them all up at the end."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    async def connect(self, path, **options):
        connection = await connect(f"ws://127.0.0.1:{self.port}{path}", proxy=None, **options)
        self.push_async_callback(connection.wait_closed)
        self.callback(connection.transport.abort)
        return Client(connection)

    async def join(self, path, **options):
        client = await self.connect(path, **options)
        await client.hear()
        return client

    async def new(self, game="king", names=("Ann", "Ben"), **wanted):
        client = await self.connect("/new")
        await client.connection.send(json.dumps({"game": game, "names": names, **wanted}))
        return await client.hear()

    async def seated(self, *wanted, **options):
        """A new table's addresses, and a client in each person's seat."""
        table = await self.new(*wanted, **options)
        return table, *[await self.join(path) for path in table["seats"]]


def refused(message):
    assert message["refusal"]["code"] == "turned_away"
    return message["refusal"]["message"]


def at(move, cursor):
    return json.dumps(move | {"at": cursor})


def run(test):
    @functools.wraps(test)
    def plain(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return plain


@pytest.fixture
def serving(tmp_path, monkeypatch):
    """Starts a server in this process, with fixed deals and a clock that moves only by `lobby.wait`."""

    @asynccontextmanager
    async def serving(**constants):
        for name, value in {"MESSAGES_A_SECOND": 10_000, **constants}.items():
            monkeypatch.setattr(server if hasattr(server, name) else server_store, name, value)
        store, clock = server_store.Store(tmp_path / "tables.sqlite"), [0]
        monkeypatch.setattr(server, "now_ms", lambda: sum(clock))
        monkeypatch.setattr(server.secrets, "randbits", lambda bits: 2**bits - 7)
        with closing(store):
            upgrade(store.db)
            async with (
                await server.Site(store).listen(0) as listening,
                Lobby(listening.sockets[0].getsockname()[1]) as lobby,
            ):
                lobby.db, lobby.store, lobby.wait = store.db, store, clock.append
                yield lobby

    return serving


def timed_king(ms):
    return {"king": (king, functools.partial(king.Config, time_limit_ms=ms))}


def command(database, *flags):
    return [sys.executable, server.__file__, "--port", "0", "--database", database, *flags]


@asynccontextmanager
async def process(database, *flags):
    """Starts the server as people do, and ends it with no warning."""
    started = await asyncio.create_subprocess_exec(*command(database, *flags), stdout=asyncio.subprocess.PIPE)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(started.wait)
        try:
            port = int((await started.stdout.readline()).rpartition(b":")[2])
            lobby = await stack.enter_async_context(Lobby(port))
            lobby.process = started
            yield lobby
        finally:
            with suppress(ProcessLookupError):
                started.kill()


@run
async def test_a_killed_server_resumes_with_every_acknowledged_move_and_its_cursors_good(tmp_path):
    async with process(tmp_path / "tables.sqlite") as lobby:
        table, ann, ben = await lobby.seated(players=3)
        await ben.until(lambda _: any(event.get("player") == 2 for event in ben.events))  # The bot has moved.
        then, told = ben.update, len(ben.events)
        spots = then["view"]["spots"][:2]
        answers = [await ann.play(king.Pick(0, spot)) for spot in spots]
        assert set(answers) <= {None, "card_gone"}
        hands = ann.update["view"]["seats"][0]["hands"]
        assert any(hands)
        await ben.until(lambda _: ben.update["cursor"] == ann.update["cursor"])
        missed = [event for event in ben.events[told:] if event["type"] != "time_passed"]
    async with process(tmp_path / "tables.sqlite") as lobby:
        ben = await lobby.join(f"{table['seats'][1]}?since={then['cursor']}")
        assert [event for event in ben.events if event["type"] != "time_passed"][: len(missed)] == missed
        before, after = (from_data(update, update_type(king)) for update in (then, ben.update))
        assert functools.reduce(king.advance, after.events, before.view) == after.view
        ann = await lobby.join(f"{table['seats'][0]}?since={ann.update['cursor']}")
        assert ann.update["events"] is not None
        assert ann.update["view"]["seats"][0]["hands"] == hands
        assert await ann.play(king.PutBack(0, 0)) is None


@run
async def test_the_clock_runs_only_while_the_server_is_up_and_a_player_is_there(serving):
    async with serving(GAMES=timed_king(60_000)) as lobby:
        table = await lobby.new()
        ann = await lobby.join(table["seats"][0])
        lobby.wait(5_000)
        assert await ann.play(king.Pick(0, 0)) == "not_started"
        await lobby.join(table["seats"][1])
        lobby.wait(1_000)
        assert await ann.play(king.Pick(0, 0)) is None
    async with serving() as lobby:
        lobby.wait(3_600_000)
        await lobby.join(table["watch"])
        lobby.wait(3_600_000)
        ann = await lobby.join(table["seats"][0])
        lobby.wait(500)
        assert await ann.play(king.PutBack(0, 0)) is None
        assert ann.update["view"]["time_left_ms"] == 60_000 - 1_000 - 500


@run
async def test_a_player_who_leaves_holding_a_card_at_close_shop_does_not_hold_up_the_end(serving):
    async with serving(GAMES=timed_king(20), IDLE_MS=50, PACE_MS=10) as lobby:
        _, ann, ben = await lobby.seated()
        assert await ben.play(king.Pick(1, 0)) is None
        await ben.connection.close()
        await ann.until(lambda message: message["present"] == [0] and message["started"])
        lobby.wait(20)
        await ann.until(lambda _: ann.update["view"]["reason"] == "time_up")
        assert ann.update["outcome"] is None
        lobby.wait(100)
        assert (await ann.ending())["reason"] == "time_up"
        assert [seat["idle"] for seat in ann.update["seats"]] == [False, True]


@run
async def test_a_flood_from_a_client_who_never_reads_is_dropped_and_the_other_plays_on(serving):
    async with serving(MAX_BACKLOG_BYTES=16_384) as lobby:
        table = await lobby.new()
        ann = await lobby.join(table["seats"][0], max_queue=None)
        deaf = socket.create_connection(("127.0.0.1", lobby.port))
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
        ben = await lobby.join(table["seats"][1], sock=deaf)
        ben.connection.transport.pause_reading()
        await ann.until(lambda message: message["started"])
        with suppress(ConnectionClosed):
            for move in [king.Pick(1, 0), king.PutBack(1, 0)] * 90:
                await ben.connection.send(dumps(move))
        assert await ann.play(king.Pick(0, 1)) is None
        if all(message.get("present") != [0] for message in ann.heard[2:]):
            await ann.until(lambda message: message["present"] == [0])
        assert await ann.play(king.PutBack(0, 0)) is None
        assert 0 < sum(event.get("player") == 1 for event in ann.events) < 180
        ben.connection.transport.resume_reading()
        assert await ben.close_code() == 1013


@run
async def test_a_client_who_sends_too_fast_waits_and_the_other_does_not(serving, monkeypatch):
    rested, sleep = asyncio.Event(), asyncio.sleep
    monkeypatch.setattr(
        asyncio, "sleep", lambda seconds: rested.wait() if seconds == 1 / 7 else sleep(seconds)
    )
    async with serving(MESSAGES_A_SECOND=7) as lobby:
        lobby.callback(rested.set)
        _, ann, ben = await lobby.seated()
        for spot in (0, 1):
            await ben.connection.send(dumps(king.Pick(1, spot)))
        assert await ben.answer() is None
        assert await ann.play(king.Pick(0, 1)) is None
        assert [(event["player"], event["spot"]) for event in ann.events] == [(1, 0), (0, 1)]
        rested.set()
        assert await ben.answer() == "card_gone"


@run
async def test_a_spectator_learns_no_secret_and_cannot_act(serving):
    async with serving(PACE_MS=10, IDLE_MS=10) as lobby:
        table, ann = await lobby.seated(names=["Ann"])
        spectator = await lobby.join(table["watch"])
        assert await ann.play(king.Pick(0, 7)) is None
        card = ann.update["view"]["seats"][0]["hands"][0]["card"]
        for move in (king.PutBack(0, 0), RESIGN):
            assert await spectator.play(move) == "spectator"
        assert spectator.update["view"]["seats"][0]["hands"][0]["card"] is None
        assert any(card in dumps(m["update"]["phrases"]) for m in ann.heard if "update" in m)
        assert all(card not in dumps(m["update"]["phrases"]) for m in spectator.heard if "update" in m)
        lobby.wait(3_600_000)
        await spectator.ending()
        handled = [event for event in spectator.events if event["type"] in ("picked", "returned")]
        assert len(handled) > 10
        assert {event["card"] for event in handled} == {None}
        assert not any(message["update"]["legal"] for message in spectator.heard if "update" in message)
        assert str(2**128 - 7) not in dumps(spectator.heard + ann.heard)
        assert table["seats"][0].rpartition("/")[2] not in dumps(spectator.heard)


@pytest.mark.parametrize("game", server.GAMES)
@run
async def test_every_game_is_played_with_a_bot_and_is_the_same_when_it_is_opened_again(serving, game):
    async with serving() as lobby:
        table, ann = await lobby.seated(game, ["Ann"], skill="easy")
        for _ in range(8):
            if ann.update["legal"]:
                assert await ann.play(ann.update["legal"][0]) is None
            lobby.wait(server.PACE_MS)
            await ann.connection.close()  # Coming back wakes the table sooner than its alarm would.
            ann = await lobby.join(table["seats"][0])
        assert [seat["bot"] for seat in ann.update["seats"]] == [None, "easy"]
        assert await ann.play(RESIGN) is None
        assert ann.update["seats"][0]["resigned"]
        if game != "fly":  # There the other frog plays on.
            assert ann.update["outcome"]["winners"] == [1]
    async with serving() as lobby:
        again = await lobby.join(f"{table['seats'][0]}?since={ann.update['cursor']}")
        assert again.update == ann.update | {"events": [], "phrases": [], "notices": []}


@run
async def test_a_race_for_one_card_has_one_winner_who_alone_sees_it(serving):
    async with serving() as lobby:
        _, *clients = await lobby.seated()
        answers = await asyncio.gather(*(client.play(king.Pick(n, 7)) for n, client in enumerate(clients)))
        assert set(answers) == {None, "card_gone"}
        assert [client.events[0]["card"] is None for client in clients] == [bool(code) for code in answers]


@run
async def test_a_move_that_showed_nothing_is_taken_back_for_good(serving):
    async with serving() as lobby:
        table, ann, _ = await lobby.seated("fly")
        assert await ann.play(ann.update["legal"][0]) is None
        assert await ann.play(UNDO) == "cannot_undo"  # It revealed a card.
        for _ in range(10):
            before = ann.update["view"]
            assert await ann.play(ann.update["legal"][0]) is None
            if ann.update["can_undo"]:
                break
        assert await ann.play(UNDO) is None
        assert (ann.update["view"], ann.update["events"]) == (before, None)
    async with serving() as lobby:
        assert (await lobby.join(table["seats"][0])).update["view"] == before


@run
async def test_a_players_latest_connection_has_the_seat_and_hears_what_it_missed(serving):
    async with serving() as lobby:
        table, ann, ben = await lobby.seated()
        assert await ben.play(king.Pick(1, 4)) is None
        again = await lobby.join(f"{table['seats'][0]}?since={ann.update['cursor']}")
        assert again.events == [to_data(king.Picked(1, 0, 4, None, None))]
        assert await ann.answer() == "replaced"
        assert await ann.close_code() == 1000
        assert await again.play(king.Pick(0, 3)) is None


@run
async def test_a_bad_move_is_answered_and_changes_nothing(serving):
    async with serving() as lobby:
        _, ann, _ = await lobby.seated()
        for message in ("", "{", b"\xff", "[]", '{"type": "tick", "ms": 9}', '{"type": "pick", "player": 0}'):
            assert await ann.play(message) == "malformed"
        assert await ann.play(king.Pick(1, 0)) == "not_your_seat"
        with pytest.raises(ConnectionClosed, match="too big"):
            await ann.play(" " * server.MAX_MESSAGE_BYTES + RESIGN)
        assert lobby.db.execute("SELECT * FROM changes WHERE seat IS NOT NULL").fetchall() == []


@run
async def test_a_wrong_address_or_request_is_turned_away_with_the_reason(serving):
    async with serving() as lobby:
        table, ann, _ = await lobby.seated()
        other = (await lobby.new())["seats"][0].rpartition("/")[2]
        for path in ("/", "/guess", "/'%20OR%201", f"{table['watch']}/guess", f"{table['watch']}/{other}"):
            assert "no such table or seat" in refused((await lobby.join(path)).heard[0])
        assert "cursor" in refused((await lobby.join(f"{table['seats'][0]}?since=then")).heard[0])
        assert 'did you mean "king"' in refused(await lobby.new("kong"))
        assert "from 1 to 6" in refused(await lobby.new(players=10**12))
        assert "at least one person" in refused(await lobby.new(names=[]))
        assert "at most one for each" in refused(await lobby.new(names=["Ann", "Ben", "Cy"]))
        assert "names[0]" in refused(await lobby.new(names=["\ud800"]))
        assert await ann.play(king.Pick(0, 0)) is None


@run
async def test_a_name_stays_text(serving):
    name = "Zoë 珍珠'); DROP TABLE changes; -- {card}"
    async with serving() as lobby:
        _, zoe = await lobby.seated(names=[name])
        assert await zoe.play(king.Pick(0, 0)) is None
        assert name in zoe.update["phrases"][0]["text"]


@run
async def test_spectators_moves_and_connections_are_limited(serving):
    async with serving(MAX_SPECTATORS=1, MAX_MOVES=1, MAX_CONNECTIONS=3) as lobby:
        table = await lobby.new()
        await lobby.join(table["watch"])
        assert "spectators" in refused((await lobby.join(table["watch"])).heard[0])
        ann, ben = [await lobby.join(path) for path in table["seats"]]
        assert [await ann.play(king.Pick(0, spot)) for spot in (0, 1)] == [None, "too_many_moves"]
        assert await ben.play(king.Pick(1, 1)) is None
        assert "connections" in refused((await lobby.join("/new")).heard[0])


@run
async def test_tables_are_limited_and_make_room_a_week_after_they_were_last_played(serving, monkeypatch):
    def on_day(day):
        monkeypatch.setattr(time, "time", lambda: day * 24 * 60 * 60)

    on_day(0)
    async with serving(MAX_TABLES=3) as lobby:
        old, played, watched = [await lobby.new(names=["Ann"]) for _ in range(3)]
        await lobby.join(old["seats"][0])
        on_day(6)
        assert "tables" in refused(await lobby.new())
        ann = await lobby.join(played["seats"][0])
        assert await ann.play(king.Pick(0, 0)) is None
    on_day(8)
    async with serving() as lobby:
        await lobby.join(watched["watch"])
        assert "seats" in await lobby.new()
        assert "no such" in refused((await lobby.join(old["watch"])).heard[0])
        assert lobby.db.execute("SELECT DISTINCT '/' || id FROM changes").fetchall() == [(played["watch"],)]
        assert "tables" in refused(await lobby.new())
        assert (await lobby.join(played["seats"][0])).update["view"] == ann.update["view"]


@run
async def test_while_writes_fail_moves_are_refused_and_then_play_and_the_clock_go_on(serving, caplog):
    async with serving(GAMES=timed_king(60_000), PACE_MS=10, RETRY_MS=5) as lobby:
        table, ann = await lobby.seated(names=["Ann"])
        lobby.db.execute("PRAGMA query_only = ON")
        assert await ann.play(king.Pick(0, 0)) == "not_stored"
        assert "database" in refused(await lobby.new())
        while len(caplog.records) < 5:  # The bot comes due, and its move cannot be stored either.
            lobby.wait(10)
            await asyncio.sleep(0.005)
        assert (await lobby.join(table["watch"])).update["cursor"] == ann.update["cursor"]
        lobby.db.execute("PRAGMA query_only = OFF")
        lobby.wait(10)
        await ann.until(lambda _: ann.events)
        assert [event["player"] for event in ann.events if "player" in event] == [1]
        assert ann.update["view"]["time_left_ms"] == 60_000 - 10
        assert await ann.play(ann.update["legal"][0]) is None


@run
async def test_a_start_that_cannot_be_stored_is_tried_again(serving):
    async with serving(RETRY_MS=5) as lobby:
        table = await lobby.new(names=["Ann"])
        lobby.db.execute("PRAGMA query_only = ON")
        ann = await lobby.join(table["seats"][0])
        assert not ann.heard[0]["started"]
        lobby.db.execute("PRAGMA query_only = OFF")
        assert (await ann.hear())["started"]


@run
async def test_tables_share_a_flush_off_the_loop_and_nobody_hears_of_a_move_before_it(serving):
    async with serving() as lobby:
        assert lobby.db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        tables = [await lobby.seated() for _ in range(4)]
        for _, ann, _ in tables:
            await ann.until(lambda message: message["started"])
        statements, disk = [], threading.Event()
        lobby.callback(disk.set)
        lobby.db.set_trace_callback(lambda statement: (statements.append(statement), disk.wait(30)))
        for _, ann, _ in tables:
            await ann.connection.send(dumps(king.Pick(0, 0)))
            while not statements:
                await asyncio.sleep(0.001)
        hearing = [asyncio.create_task(client.hear()) for _, *clients in tables for client in clients]
        while len(lobby.store.waiting) < 3:
            await asyncio.sleep(0.001)
        await asyncio.gather(*[await client.connection.ping() for _, *pair in tables for client in pair])
        assert not any(task.done() for task in hearing)
        disk.set()
        await asyncio.gather(*hearing)
        assert [await ann.answer() for _, ann, _ in tables] == [None] * 4
        assert len(statements) == 2


@run
async def test_an_alarm_that_rings_while_a_move_is_stored_sends_no_second_update(serving, monkeypatch):
    async with serving(PACE_MS=10) as lobby:
        _, ann = await lobby.seated(names=["Ann"])
        add_change = lobby.store.add_change

        async def slowly(*change):
            await asyncio.sleep(0.05)
            lobby.wait(1)
            await add_change(*change)

        monkeypatch.setattr(lobby.store, "add_change", slowly)
        assert await ann.play(king.Pick(0, 0)) is None
        assert await ann.play("{") == "malformed"
        assert ["update" in message for message in ann.heard] == [True, True, False, False]


@run
async def test_a_refusal_does_not_tell_of_a_bots_move_that_is_not_stored(serving):
    async with serving() as lobby:
        _, ann = await lobby.seated(names=["Ann"])
        lobby.wait(server.PACE_MS)
        assert await ann.play(king.PutBack(0, 0)) is not None
        assert [event["player"] for event in ann.events if "player" in event] == [1]


@run
async def test_the_bots_moves_are_stored_so_no_bot_is_asked_again(serving, monkeypatch):
    async with serving() as lobby:
        table, ann = await lobby.seated(names=["Ann"], players=3)
        lobby.wait(5 * server.PACE_MS)
        assert await ann.play(RESIGN) is None
        assert {event.get("player") for event in ann.events} >= {1, 2}
    monkeypatch.delattr(_play.Draft, "_ask")
    async with serving() as lobby:
        assert (await lobby.join(table["seats"][0])).update["view"] == ann.update["view"]


@run
async def test_a_move_or_an_undo_with_at_is_played_once_also_after_a_restart(serving):
    async with serving() as lobby:
        table, ann, ben = await lobby.seated()
        pick = at(to_data(king.Pick(0, 0)), ann.update["cursor"])
        assert await ben.play(king.Pick(1, 1)) is None
        assert [await ann.play(pick) for _ in range(2)] == [None, "stale"]
        for cursor in ("then", 7, ["1.0"]):
            assert await ann.play(at(to_data(king.PutBack(0, 0)), cursor)) == "malformed"
    async with serving() as lobby:
        ann = await lobby.join(table["seats"][0])
        assert await ann.play(pick) == "stale"
        _, ann, _ = await lobby.seated("fly")
        while not ann.update["can_undo"]:
            assert await ann.play(ann.update["legal"][0]) is None
        undo = at({"type": "undo"}, ann.update["cursor"])
        assert [await ann.play(undo) for _ in range(2)] == [None, "stale"]
        assert await ann.play(at({"type": "resign"}, ann.update["cursor"])) is None


@run
async def test_resigning_again_is_refused_and_neither_stored_nor_counted(serving):
    async with serving(MAX_MOVES=2) as lobby:
        _, ann, ben, _ = await lobby.seated(names=["Ann", "Ben", "Cy"], players=3)
        assert [await ann.play(RESIGN) for _ in range(4)] == [None, "resigned", "resigned", "resigned"]
        assert lobby.db.execute("SELECT count(seat) FROM changes").fetchone() == (1,)
        assert await ben.play(king.Pick(1, 0)) is None


@run
async def test_an_update_is_made_once_and_only_for_those_to_whom_it_is_news(serving, monkeypatch):
    async with serving() as lobby:
        table, ann = await lobby.seated(names=["Ann"])
        spectators = [await lobby.join(table["watch"]) for _ in range(3)]
        await spectators.pop().connection.close()
        made, written = [], server.Room.written
        monkeypatch.setattr(server.Room, "written", lambda *both: made.append(both) or written(*both))
        assert await ann.play(king.Pick(0, 0)) is None
        assert [(await each.hear())["update"]["events"][0]["spot"] for each in spectators] == [0, 0]
        assert (len(ann.heard), len(made)) == (3, 2)


@run
async def test_a_backlog_waits_without_holding_up_pings_until_it_is_too_long(serving):
    async with serving(MESSAGES_A_SECOND=20) as lobby:
        _, ann, _ = await lobby.seated()
        for _ in range(1_200):
            await ann.connection.send(dumps(king.PutBack(0, 0)))
        await (await ann.connection.ping())
        assert await ann.answer() is not None
        with suppress(ConnectionClosed):
            for _ in range(200):
                await ann.connection.send(" " * server.MAX_MESSAGE_BYTES)
        assert await ann.close_code() == 1008
        assert len(ann.heard) < 1_000  # So the pong did not wait for the answers.


@run
async def test_a_page_of_another_site_is_turned_away_unless_a_flag_names_it(tmp_path):
    async with process(tmp_path / "tables.sqlite", "--origin", "https://Games.example/") as lobby:
        for origin in ("https://other.example", "http://localhost.example", "http://games.example", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                await lobby.connect("/new", origin=origin)
        table = await lobby.new()
        for origin in ("https://games.example", "http://localhost:8000", f"http://127.0.0.1:{lobby.port}"):
            assert (await lobby.join(table["watch"], origin=origin)).update


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGTERM.")
@run
async def test_a_second_server_gets_a_message_and_sigterm_leaves_one_whole_file(tmp_path, serving):
    async with process(database := tmp_path / "first.sqlite") as lobby:
        table, ann, _ = await lobby.seated()
        second = subprocess.run(command(database), capture_output=True, text=True, timeout=30)
        assert second.returncode == 1
        assert second.stderr == f"{database}: another server or program is using it\n"
        assert await ann.play(king.Pick(0, 0)) is None
        hands = ann.update["view"]["seats"][0]["hands"]
        lobby.process.terminate()
        assert await ann.close_code() == 1001
        assert await lobby.process.wait() == 0
    assert [*tmp_path.iterdir()] == [database]
    database.rename(tmp_path / "tables.sqlite")
    async with serving() as lobby:
        assert (await lobby.join(table["seats"][0])).update["view"]["seats"][0]["hands"] == hands


@run
async def test_a_damaged_table_is_turned_away_and_the_others_play(serving):
    async with serving() as lobby:
        table = await lobby.new()
        lobby.db.execute("UPDATE deals SET deal = '{}'")
        assert "cannot be opened" in refused((await lobby.join(table["watch"])).heard[0])
        _, ann, _ = await lobby.seated()
        assert await ann.play(king.Pick(0, 0)) is None


@pytest.fixture
def old(tmp_path):
    """A database that 1.1.0 wrote."""
    return shutil.copyfile(STORED / "server.db", tmp_path / "tables.sqlite")


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


@run
async def test_an_old_database_has_the_same_games_at_the_same_addresses(serving, old):
    seen, tables = json.loads((STORED / "server.seen.json").read_text()), sql(old, "SELECT * FROM tables")
    assert len(tables) == len(seen) == 10
    async with serving(KEEP_SECONDS=60) as lobby:
        assert "seats" in await lobby.new()
        for id, _, name, tokens, _ in tables:
            game, stored = server.GAMES[name][0], await lobby.store.read(id)
            table = load_table(game, stored.deal, rows=[row for _, row in stored.changes])
            assert table == load_table(game, seen[id]["table"])
            assert table.record.state == from_data(seen[id]["state"], game.State)
            ann = await lobby.join(f"/{id}/{tokens.split()[0]}?since=0.1.900")
            assert ann.update["view"] == to_data(table.update(0).view)
            assert ann.heard[0]["started"] == bool(seen[id]["table"]["time_ms"])
            if ann.heard[0]["started"] and ann.update["legal"]:
                assert await ann.play(ann.update["legal"][0]) is None
    assert sql(old, "SELECT name FROM sqlite_master WHERE name IN ('tables', 'log')") == []


KILLED_MIDWAY = """
import os, pathlib, sys, server_store, server_upgrade
db = server_store.Store(pathlib.Path(sys.argv[1])).db
db.execute("PRAGMA cache_size = 1")  # So that the unfinished work reaches the disk.
db.create_function("die", 0, lambda: os._exit(9))
db.execute("CREATE TEMP TRIGGER t AFTER DELETE ON tables WHEN old.game = 'dropper' BEGIN SELECT die(); END")
server_upgrade.upgrade(db)
"""


@run
async def test_a_kill_in_the_middle_of_converting_loses_nothing(serving, old):
    before = [sql(old, f"SELECT * FROM {name}") for name in ("tables", "log")]
    killed = subprocess.run([sys.executable, "-c", KILLED_MIDWAY, old], cwd=ROOT / "examples", timeout=50)
    assert killed.returncode == 9
    assert [sql(old, f"SELECT * FROM {name}") for name in ("tables", "log", "deals")] == [*before, []]
    async with serving():
        pass
    assert [len(sql(old, f"SELECT * FROM {name}")) for name in ("deals", "changes")] == [*map(len, before)]


@run
async def test_a_table_that_cannot_be_converted_is_kept_for_the_next_start(serving, old, caplog):
    [(id,)] = sql(old, "SELECT id FROM tables WHERE game = 'fly' ORDER BY rowid LIMIT 1")
    sql(old, "INSERT INTO log VALUES (?, 0, 0, ?)", id, dumps(fly.Reveal(1)))
    rows = sql(old, "SELECT * FROM log WHERE id = ?", id)
    async with serving(KEEP_SECONDS=-1) as lobby:
        assert lobby.db.execute("SELECT count(*) FROM deals").fetchone() == (9,)
        assert "seats" in await lobby.new()
    assert f"Table {id} cannot be converted" in caplog.text
    assert sql(old, "SELECT * FROM log") == rows
    sql(old, "DELETE FROM log WHERE rowid = (SELECT max(rowid) FROM log)")
    async with serving() as lobby:
        assert (await lobby.join(f"/{id}")).update


@run
async def test_the_manuals_client_plays_a_game(serving, monkeypatch, capsys):
    exec(blocks(ROOT / "docs" / "server.md", "python")[0], page := {})
    async with serving(PACE_MS=1) as lobby:
        monkeypatch.setattr(server, "now_ms", itertools.count().__next__)
        outcome = await asyncio.to_thread(page["play"], f"ws://127.0.0.1:{lobby.port}")
    assert len(outcome["scores"]) == 2
    assert "Ann" in capsys.readouterr().out
