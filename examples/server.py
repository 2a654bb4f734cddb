"""A server for many tables of all three games: `python examples/server.py` (needs `websockets`).

It listens on loopback, and keeps its tables in SQLite. docs/server.md gives its messages and its limits.
"""

import argparse
import asyncio
import gc
import json
import re
import secrets
import socket
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

import attrs
from websockets import ConnectionClosed
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve

from bubblegames import (
    AnyGame,
    IllegalAction,
    InvalidInput,
    Refusal,
    dropper,
    dumps,
    fly,
    king,
    loads,
    to_data,
)
from bubblegames.table import AnyTable, load_table, new_table

GAMES: dict[str, tuple[AnyGame, Callable[..., object]]] = {
    "king": (king, king.recommended),
    "fly": (fly, fly.recommended),
    "dropper": (dropper, dropper.recommended),
    "versus": (dropper, partial(dropper.recommended, mode="versus")),
}
PACE_MS, IDLE_MS, KEEP_SECONDS = 1_500, 60_000, 7 * 24 * 60 * 60
MAX_TABLES, MAX_CONNECTIONS, MAX_SPECTATORS, MAX_MOVES = 10_000, 1_000, 20, 5_000
MAX_MESSAGE_BYTES, MAX_BACKLOG_BYTES, MESSAGES_A_SECOND = 2_048, 128 * 1024, 20
as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
ADDRESS = re.compile(r"/([\w-]+)(?:/([\w-]+))?(?:\?since=(.+))?", re.ASCII)

# A table is stored as its deal and a log of what it was told. The bots' moves follow from those.
SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, made REAL, game TEXT, tokens TEXT, deal TEXT);
CREATE TABLE IF NOT EXISTS log (id TEXT REFERENCES tables ON DELETE CASCADE, ms INT, seat INT, move TEXT);
CREATE INDEX IF NOT EXISTS tables_by_age ON tables (made);
CREATE INDEX IF NOT EXISTS log_by_table ON log (id);
"""


@attrs.frozen
class NewTable:
    """The people in `names` take the first seats, and bots the rest."""

    game: Literal["king", "fly", "dropper", "versus"]
    names: tuple[str, ...]
    players: int = 2
    skill: Literal["easy", "normal"] = "normal"


@attrs.frozen
class Resign: ...


@attrs.frozen
class Undo: ...


class TurnedAway(Exception): ...


def played(table: AnyTable, seat: int, move: str | bytes) -> AnyTable:
    actions: Any = table.record.game.spec.action
    match loads(move, actions | Resign | Undo):
        case Resign():
            return table.resign(seat)
        case Undo():
            return table.undo(seat)
        case action:
            return table.submit(seat, action)


@attrs.define
class Viewer:
    connection: ServerConnection
    seat: int | None
    cursor: str | None

    def tell(self, **message: object) -> None:
        """Send without waiting, so that a client who does not read holds nobody up, and is dropped."""
        if self.connection.transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            self.connection.transport.abort()
        elif not self.connection.transport.is_closing():
            # `dumps` would also check that the message loads back, which a client does not need.
            broadcast([self.connection], as_json(to_data(message)))


class Room:
    """A table while someone is at it. `advance` never awaits, so a race for a card has one winner."""

    def __init__(self, db: sqlite3.Connection, id: str) -> None:
        game, deal = db.execute("SELECT game, deal FROM tables WHERE id = ?", [id]).fetchone()
        log = db.execute("SELECT ms, seat, move FROM log WHERE id = ? ORDER BY rowid", [id]).fetchall()
        self.db, self.id, self.table = db, id, load_table(GAMES[game][0], deal)
        for ms, seat, move in log:
            self.table = played(self.table.wait(ms), seat, move) if move else self.table.wait(ms)
        self.started, self.moves = bool(log), sum(move is not None for _, _, move in log)
        self.viewers: list[Viewer] = []
        self.clock_ms: int | None = None  # When the table last heard the time. None while it is paused.
        self.alarm: asyncio.TimerHandle | None = None

    def advance(self, seat: int | None = None, move: str | bytes | None = None) -> None:
        """Run the clock and play the move. Nobody hears of either until it is stored."""
        now = now_ms()
        ms = 0 if self.clock_ms is None else now - self.clock_ms
        table = self.table.wait(ms)
        if seat is not None and move is not None:
            table = played(table, seat, move)
        if self.alarm:
            self.alarm.cancel()
        if ms or move:
            self.db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", [self.id, ms, seat, move])
        present = sorted(viewer.seat for viewer in self.viewers if viewer.seat is not None)
        running = self.started and present and not table.outcome
        self.table, self.clock_ms = table, now if running else None
        if running and (due_ms := table.due_ms) is not None:
            self.alarm = asyncio.get_running_loop().call_later(due_ms / 1000, self.advance)
        for viewer in self.viewers:
            update = table.update(viewer.seat, since=viewer.cursor)
            viewer.cursor = update.cursor
            viewer.tell(update=update, started=self.started, present=present)

    def receive(self, seat: int | None, move: str | bytes) -> Refusal | None:
        if seat is None:
            return Refusal("spectator", None, "You are only watching.")
        if not self.started:
            return Refusal("not_started", None, "Wait until everyone is here.")
        if self.moves >= MAX_MOVES:
            return Refusal("too_many_moves", None, "This game is too long, and bots will finish it.")
        try:
            self.advance(seat, move)
        except IllegalAction as error:
            return error.refusal
        except InvalidInput as error:
            return Refusal("malformed", None, str(error))
        self.moves += 1
        return None

    async def host(self, viewer: Viewer, people: int) -> None:
        self.table.update(viewer.seat, since=viewer.cursor)  # Refuse a bad cursor before it joins the rest.
        alike = [other for other in self.viewers if other.seat == viewer.seat]
        if viewer.seat is None and len(alike) >= MAX_SPECTATORS:
            raise TurnedAway("This table has all the spectators that it can take.")
        if viewer.seat is not None and alike:  # A seat's latest connection is the one that counts.
            self.viewers.remove(alike[0])
            alike[0].tell(refusal=Refusal("replaced", None, "You have joined from somewhere else."))
            alike[0].connection.transport.abort()
        self.viewers.append(viewer)
        self.started |= sum(other.seat is not None for other in self.viewers) == people
        try:
            self.advance()
            async for move in viewer.connection:
                if viewer.connection.transport.is_closing():
                    break  # What a dropped client had queued is not played.
                refusal = self.receive(viewer.seat, move)
                viewer.tell(accepted=refusal is None, refusal=refusal)
                await asyncio.sleep(1 / MESSAGES_A_SECOND)
        finally:
            if viewer in self.viewers:
                self.viewers.remove(viewer)
                self.advance()


class Site:
    """The database, and the rooms that are in use."""

    def __init__(self, database: Path) -> None:
        database.touch(mode=0o600)  # It holds the seeds and the tokens.
        self.db = sqlite3.connect(database, isolation_level=None)
        self.db.executescript(SCHEMA)
        self.connections = 0
        self.rooms: dict[str, Room] = {}

    def deal(self, wanted: NewTable) -> dict[str, object]:
        self.db.execute(
            "DELETE FROM tables WHERE made < ? AND id NOT IN (SELECT value FROM json_each(?))",
            [time.time() - KEEP_SECONDS, dumps(list(self.rooms))],
        )
        if self.db.execute("SELECT count(*) FROM tables").fetchone()[0] >= MAX_TABLES:
            raise TurnedAway("The server has all the tables that it can take.")
        if not wanted.names:
            raise TurnedAway("A table needs the name of at least one person.")
        game, configure = GAMES[wanted.game]
        table = new_table(
            game,
            configure(players=wanted.players),
            seed=secrets.randbits(128),  # Whoever knows the seed knows every card.
            bots=dict.fromkeys(range(len(wanted.names), wanted.players), wanted.skill),
            names=wanted.names,
            pace_ms=PACE_MS,
            idle_ms=IDLE_MS,
        )
        id, tokens = secrets.token_hex(8), [secrets.token_urlsafe(16) for _ in wanted.names]
        row = [id, time.time(), wanted.game, " ".join(tokens), dumps(table)]
        self.db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", row)
        return {"watch": f"/{id}", "seats": [f"/{id}/{token}" for token in tokens]}

    async def join(self, connection: ServerConnection, path: str) -> None:
        id, token, cursor = found.groups() if (found := ADDRESS.fullmatch(path)) else ("", None, None)
        row = self.db.execute("SELECT tokens FROM tables WHERE id = ?", [id]).fetchone()
        tokens = row[0].split() if row else []
        seat = next((n for n, each in enumerate(tokens) if secrets.compare_digest(each, token or "")), None)
        if not row or (token and seat is None):
            raise TurnedAway("There is no such table or seat.")
        room = self.rooms[id] = self.rooms.get(id) or Room(self.db, id)
        try:
            await room.host(Viewer(connection, seat, cursor and unquote(cursor)), len(tokens))
        finally:
            if not room.viewers and self.rooms.get(id) is room:
                del self.rooms[id]

    async def welcome(self, connection: ServerConnection) -> None:
        # Left alone, the system would queue megabytes more for a client who does not read.
        sock = connection.transport.get_extra_info("socket")
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MAX_BACKLOG_BYTES)
        path = connection.request.path if connection.request else ""
        self.connections += 1
        try:
            if self.connections > MAX_CONNECTIONS:
                raise TurnedAway("The server has all the connections that it can take.")
            if path == "/new":
                wanted = loads(await asyncio.wait_for(connection.recv(), 10), NewTable)
                await connection.send(dumps(self.deal(wanted)))
            else:
                await self.join(connection, path)
        except (TurnedAway, InvalidInput) as error:
            broadcast([connection], dumps({"refusal": Refusal("turned_away", None, str(error))}))
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self.connections -= 1

    async def listen(self, port: int) -> Server:
        return await serve(self.welcome, "127.0.0.1", port, max_size=MAX_MESSAGE_BYTES, compression=None)


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


async def main(database: Path, port: int) -> None:
    gc.set_threshold(50_000, 50, 100)  # Tables make no cycles, and a full collection holds up every reply.
    site = Site(database)
    with closing(site.db):
        async with await site.listen(port) as server:
            print(f"Listening on ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
            await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", type=Path, default="tables.sqlite")
    parser.add_argument("--port", type=int, default=8765, help="0 takes any free one")
    with suppress(KeyboardInterrupt):
        asyncio.run(main(**vars(parser.parse_args())))
