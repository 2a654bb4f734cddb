"""Real clients against the example server, which each test starts on a loopback port of its own."""

import asyncio
import functools
import itertools
import json
import socket
import sys
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import pytest
import server
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from bubblegames import dumps, from_data, king, to_data
from bubblegames.table import update_type
from tests.test_docs import ROOT, blocks

RESIGN, UNDO = '{"type": "resign"}', '{"type": "undo"}'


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
            monkeypatch.setattr(server, name, value)
        site, clock = server.Site(tmp_path / "tables.sqlite"), [0]
        monkeypatch.setattr(server, "now_ms", lambda: sum(clock))
        monkeypatch.setattr(server.secrets, "randbits", lambda bits: 2**bits - 7)
        with closing(site.db):
            async with (
                await site.listen(0) as listening,
                Lobby(listening.sockets[0].getsockname()[1]) as lobby,
            ):
                lobby.site, lobby.wait = site, clock.append
                yield lobby

    return serving


def timed_king(ms):
    return {"king": (king, functools.partial(king.Config, time_limit_ms=ms))}


@asynccontextmanager
async def process(database):
    """Starts the server as people do, and ends it with no warning."""
    command = [sys.executable, server.__file__, "--port", "0", "--database", database]
    started = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(started.wait)
        try:
            port = int((await started.stdout.readline()).rpartition(b":")[2])
            yield await stack.enter_async_context(Lobby(port))
        finally:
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
            for move in [king.Pick(1, 0), king.PutBack(1, 0)] * 1_000:
                await ben.connection.send(dumps(move))
        assert await ann.play(king.Pick(0, 1)) is None
        if all(message.get("present") != [0] for message in ann.heard[2:]):
            await ann.until(lambda message: message["present"] == [0])
        assert await ann.play(king.PutBack(0, 0)) is None
        assert 0 < sum(event.get("player") == 1 for event in ann.events) < 200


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
        assert lobby.site.db.execute("SELECT * FROM log").fetchall() == []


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
    name = "Zoë 珍珠'); DROP TABLE log; -- {card}"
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
        ann, _ = [await lobby.join(path) for path in table["seats"]]
        assert [await ann.play(king.Pick(0, spot)) for spot in (0, 1)] == [None, "too_many_moves"]
        assert "connections" in refused((await lobby.join("/new")).heard[0])


@run
async def test_tables_are_limited_and_old_ones_make_room_unless_someone_is_there(serving, monkeypatch):
    async with serving(MAX_TABLES=2) as lobby:
        old, ann = await lobby.seated(names=["Ann"])
        assert await ann.play(king.Pick(0, 0)) is None
    async with serving() as lobby:
        _, ben = await lobby.seated(names=["Ben"])
        assert "tables" in refused(await lobby.new())
        monkeypatch.setattr(server, "KEEP_SECONDS", -1)
        assert "seats" in await lobby.new()
        assert "no such" in refused((await lobby.join(old["watch"])).heard[0])
        assert lobby.site.db.execute("SELECT * FROM log").fetchall() == []
        assert await ben.play(king.Pick(0, 0)) is None


@run
async def test_a_move_that_cannot_be_stored_is_not_played(serving):
    async with serving() as lobby:
        _, ann, ben = await lobby.seated()
        lobby.site.db.execute("PRAGMA query_only = ON")
        with pytest.raises(ConnectionClosed, match="internal error"):
            await ann.play(king.Pick(0, 0))
        lobby.site.db.execute("PRAGMA query_only = OFF")
        assert await ben.play(king.Pick(1, 0)) is None
        assert [event["player"] for event in ben.events] == [1]


@run
async def test_the_manuals_client_plays_a_game(serving, monkeypatch, capsys):
    exec(blocks(ROOT / "docs" / "server.md", "python")[0], page := {})
    async with serving(PACE_MS=1) as lobby:
        monkeypatch.setattr(server, "now_ms", itertools.count().__next__)
        outcome = await asyncio.to_thread(page["play"], f"ws://127.0.0.1:{lobby.port}")
    assert len(outcome["scores"]) == 2
    assert "Ann" in capsys.readouterr().out
