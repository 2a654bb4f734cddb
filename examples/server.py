"""A server for many tables of all three games: `python examples/server.py` (needs `websockets`).

It listens on loopback, and keeps its tables in SQLite. docs/server.md gives its messages and its limits.
"""

import argparse
import asyncio
import gc
import json
import logging
import re
import secrets
import signal
import socket
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

import attrs
from server_store import Store, Stored
from server_upgrade import upgrade
from websockets import CloseCode, ConnectionClosed, Origin
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve

from bubblegames import (
    AnyGame,
    IllegalAction,
    InvalidInput,
    Refusal,
    dropper,
    dumps,
    fly,
    from_data,
    king,
    loads,
    to_data,
)
from bubblegames.table import AnyTable, Update, load_table, new_table

GAMES: dict[str, tuple[AnyGame, Callable[..., object]]] = {
    "king": (king, king.recommended),
    "fly": (fly, fly.recommended),
    "dropper": (dropper, dropper.recommended),
    "versus": (dropper, partial(dropper.recommended, mode="versus")),
}
PACE_MS, IDLE_MS, RETRY_MS = 1_500, 60_000, 1_000
MAX_CONNECTIONS, MAX_SPECTATORS, MAX_MOVES = 2_000, 20, 5_000
MAX_MESSAGE_BYTES, MAX_BACKLOG_BYTES, MESSAGES_A_SECOND = 2_048, 256 * 1024, 20
ADDRESS = re.compile(r"/([\w-]+)(?:/([\w-]+))?(?:\?since=(.+))?", re.ASCII)
THIS_MACHINE = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
NOT_STORED = Refusal("not_stored", None, "The server cannot use its database just now. Try again.")
NO_SUCH_SEAT = "There is no such table or seat."
compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
log = logging.getLogger("server")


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


def as_json(**message: object) -> str:
    """`dumps` would also check that the message loads back, which a client does not need."""
    return compact(to_data(message))


def played(table: AnyTable, seat: int, message: str | bytes) -> AnyTable:
    actions: Any = table.record.game.spec.action
    move = loads(message, dict[str, Any])
    at = move.pop("at", None)
    match from_data(move, actions | Resign | Undo):
        case Resign():
            if (resigned := table.resign(seat)) is table:
                raise IllegalAction(Refusal("resigned", None, "You have resigned already."))
            return resigned
        case Undo():
            return table.undo(seat, at=at)
        case action:
            return table.submit(seat, action, at=at)


class Viewer:
    """A client at a table. One who does not read, or sends too much, holds nobody else up."""

    def __init__(self, connection: ServerConnection, seat: int | None, cursor: str | None) -> None:
        self.connection, self.seat, self.cursor = connection, seat, cursor
        self.told: object = None
        self.inbox, self.inbox_bytes = asyncio.Queue[str | bytes | None](), 0
        self.closing: asyncio.Task[None] | None = None

    def tell(self, text: str) -> None:
        if self.connection.transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            self.hang_up(CloseCode.TRY_AGAIN_LATER, "too many unread updates")
        elif not self.closing and not self.connection.transport.is_closing():
            broadcast([self.connection], text)

    def hang_up(self, code: CloseCode, reason: str) -> None:
        self.closing = self.closing or asyncio.create_task(self.connection.close(code, reason))
        self.inbox.put_nowait(None)

    async def listen(self) -> None:
        """Take messages as fast as they come, since pings and pongs would wait behind any that are left."""
        with suppress(ConnectionClosed):
            async for message in self.connection:
                if self.closing:
                    continue
                self.inbox.put_nowait(message)
                self.inbox_bytes += sys.getsizeof(message)
                if self.inbox_bytes > MAX_BACKLOG_BYTES:
                    self.hang_up(CloseCode.POLICY_VIOLATION, "too many unanswered messages")
        self.inbox.put_nowait(None)

    async def next_message(self) -> str | bytes | None:
        """None once it has gone. What it had queued by then is not played."""
        if self.connection.transport.is_closing():
            return None
        message = await self.inbox.get()
        self.inbox_bytes -= sys.getsizeof(message)
        return None if self.closing else message


class Room:
    """A table while someone is at it. It changes under `lock`, so a race for a card has one winner."""

    def __init__(self, store: Store, id: str, stored: Stored) -> None:
        self.store, self.id, self.tokens = store, id, stored.tokens
        self.table = load_table(GAMES[stored.game][0], stored.deal, rows=[row for _, row in stored.changes])
        self.started, self.moves = bool(stored.changes), Counter(seat for seat, _ in stored.changes)
        self.viewers: list[Viewer] = []
        self.parts: dict[str, tuple[object, str]] = {}  # Those of the last update, each with its JSON.
        self.lock = asyncio.Lock()
        self.clock_ms: int | None = None  # When the table last heard the time. None while it is paused.
        self.alarm: asyncio.Task[None] | None = None

    async def host(self, connection: ServerConnection, token: str | None, cursor: str | None) -> None:
        seat = next(
            (n for n, own in enumerate(self.tokens) if secrets.compare_digest(own, token or "")), None
        )
        if token and seat is None:
            raise TurnedAway(NO_SUCH_SEAT)
        self.admit(viewer := Viewer(connection, seat, cursor))
        listening = asyncio.create_task(viewer.listen())
        try:
            await self.catch_up()
            while (message := await viewer.next_message()) is not None:
                async with self.lock:
                    refusal = await self.play(seat, message)
                viewer.tell(as_json(accepted=refusal is None, refusal=refusal))
                await asyncio.sleep(1 / MESSAGES_A_SECOND)
        finally:
            if viewer in self.viewers:
                self.viewers.remove(viewer)
                if seat is not None:
                    await self.catch_up()
        await listening

    def admit(self, viewer: Viewer) -> None:
        if viewer.cursor:  # Refuse a bad cursor before it joins the rest.
            self.table.update(viewer.seat, since=viewer.cursor)
        alike = [other for other in self.viewers if other.seat == viewer.seat]
        if viewer.seat is None and len(alike) >= MAX_SPECTATORS:
            raise TurnedAway("This table has all the spectators that it can take.")
        if viewer.seat is not None and alike:  # A seat's latest connection is the one that counts.
            self.viewers.remove(alike[0])
            alike[0].tell(as_json(refusal=Refusal("replaced", None, "You have joined from somewhere else.")))
            alike[0].hang_up(CloseCode.NORMAL_CLOSURE, "replaced")
        self.viewers.append(viewer)

    async def play(self, seat: int | None, message: str | bytes) -> Refusal | None:
        if seat is None:
            return Refusal("spectator", None, "You are only watching.")
        if not self.started:
            return Refusal("not_started", None, "Wait until everyone is here.")
        if self.moves[seat] >= MAX_MOVES:
            return Refusal("too_many_moves", None, "You have made too many moves, and a bot will finish.")
        table = self.waited(now := now_ms())
        try:
            table = played(table, seat, message)
        except InvalidInput as error:
            return Refusal("malformed", None, str(error))
        except IllegalAction as error:
            # The reason may be a bot's move that has just come due, and is not stored yet.
            overdue = (due_ms := self.due_at()) is not None and due_ms <= now
            return NOT_STORED if overdue and not await self.change(table, now) else error.refusal
        return None if await self.change(table, now, seat) else NOT_STORED

    async def catch_up(self) -> None:
        async with self.lock:
            await self.change(self.waited(now := now_ms()), now)

    def waited(self, now: int) -> AnyTable:
        return self.table if self.clock_ms is None else self.table.wait(now - self.clock_ms)

    def due_at(self) -> int | None:
        if self.clock_ms is None or (due_ms := self.table.due_ms) is None:
            return None
        return self.clock_ms + due_ms

    def present(self) -> list[int]:
        return sorted(viewer.seat for viewer in self.viewers if viewer.seat is not None)

    async def change(self, table: AnyTable, now: int, seat: int | None = None) -> bool:
        """Store the table as it is at `now`, and only then tell of it. If that fails, no time has passed."""
        starts, stored = not self.started and len(self.present()) == len(self.tokens), True
        if starts or table.cursor != self.table.cursor:
            try:
                await self.store.add_change(self.id, seat, table.row(self.table.cursor))
            except sqlite3.Error as error:
                log.error("A change at table %s cannot be stored: %s", self.id, error)
                stored = False
            else:
                self.table, self.started = table, True
                self.moves[seat] += 1
        self.clock_ms = now if self.started and self.present() and not self.table.outcome else None
        self.set_alarm(now + RETRY_MS if not stored and self.present() else self.due_at())
        self.tell_everyone()
        return stored

    def set_alarm(self, time_ms: int | None) -> None:
        async def ring(time_ms: int) -> None:
            await asyncio.sleep((time_ms - now_ms()) / 1000)
            await self.catch_up()

        # Also one that has rung and waits for the lock, since the change ahead of it did its work.
        if self.alarm and self.alarm is not asyncio.current_task():
            self.alarm.cancel()
        self.alarm = None if time_ms is None else asyncio.create_task(ring(time_ms))

    def written(self, update: Update[Any, Any, Any]) -> str:
        """As JSON. Viewers' updates are much alike, and writing each part anew takes a fifth of our time."""
        for name, part in attrs.asdict(update, recurse=False).items():
            if name not in self.parts or self.parts[name][0] != part:
                self.parts[name] = (part, f'"{name}":{compact(to_data(part))}')
        return f"{{{','.join(text for _, text in self.parts.values())}}}"

    def tell_everyone(self) -> None:
        """Those who know it all hear nothing, and spectators share one message."""
        cursor, present, texts = self.table.cursor, self.present(), dict[object, str]()
        news = (cursor, self.started, present)
        for viewer in self.viewers:
            if viewer.told != news:
                if (key := (viewer.seat, viewer.cursor)) not in texts:
                    update = self.table.update(viewer.seat, since=viewer.cursor)
                    rest = as_json(started=self.started, present=present)[1:]
                    texts[key] = f'{{"update":{self.written(update)},{rest}'
                viewer.cursor, viewer.told = cursor, news
                viewer.tell(texts[key])


class Site:
    """The way in: it deals tables, and keeps a room for each one that is in use."""

    def __init__(self, store: Store) -> None:
        self.store, self.connections = store, 0
        self.rooms: dict[str, asyncio.Task[Room]] = {}
        self.visitors = Counter[str]()

    async def deal(self, wanted: NewTable) -> str:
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
        if not await self.store.add_table(id, wanted.game, tokens, dumps(table), in_use=self.rooms):
            raise TurnedAway("The server has all the tables that it can take.")
        return as_json(watch=f"/{id}", seats=[f"/{id}/{token}" for token in tokens])

    async def open(self, id: str) -> Room:
        if not (stored := await self.store.read(id)):
            raise TurnedAway(NO_SUCH_SEAT)
        try:
            return Room(self.store, id, stored)
        except InvalidInput as error:  # It may quote a secret.
            log.error("Table %s cannot be opened: %s", id, error)
            raise TurnedAway("This table cannot be opened.") from None

    async def join(self, connection: ServerConnection, path: str) -> None:
        if not (found := ADDRESS.fullmatch(path)):
            raise TurnedAway(NO_SUCH_SEAT)
        id, token, cursor = found.groups()
        self.rooms[id] = self.rooms.get(id) or asyncio.create_task(self.open(id))
        self.visitors[id] += 1
        try:
            room = await self.rooms[id]
            await room.host(connection, token, cursor and unquote(cursor))
        finally:
            self.visitors[id] -= 1
            if not self.visitors[id]:
                del self.visitors[id], self.rooms[id]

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
                await connection.send(await self.deal(wanted))
            else:
                await self.join(connection, path)
        except (TurnedAway, InvalidInput) as error:
            broadcast([connection], as_json(refusal=Refusal("turned_away", None, str(error))))
        except sqlite3.Error as error:
            log.error("The database cannot be used: %s", error)
            broadcast([connection], as_json(refusal=Refusal("turned_away", None, NOT_STORED.message)))
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self.connections -= 1

    async def listen(self, port: int, origins: Sequence[str] = ()) -> Server:
        """Any page in a browser can reach loopback, so it must be of this machine or of one of `origins`."""
        return await serve(
            self.welcome,
            "127.0.0.1",
            port,
            origins=[None, THIS_MACHINE, *(Origin(origin.lower().rstrip("/")) for origin in origins)],
            max_size=MAX_MESSAGE_BYTES,
            write_limit=sys.maxsize,  # `tell` has the limit. At this one, closing would wait for ever.
            close_timeout=3,
            compression=None,
        )


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


async def main(database: Path, port: int, origin: Sequence[str]) -> None:
    gc.set_threshold(50_000, 50, 100)  # Tables make no cycles, and a full collection holds up every reply.
    sys.setswitchinterval(0.0002)  # Or the store's thread may wait until the busy loop has nothing to do.
    with closing(Store(database)) as store:
        upgrade(store.db)
        async with await Site(store).listen(port, origin) as server:
            if sys.platform != "win32":
                import resource

                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, server.close)
                files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
                with suppress(ValueError):  # Each connection is an open file.
                    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, 2 * MAX_CONNECTIONS), most))
            print(f"Listening on ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
            await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", type=Path, default="tables.sqlite")
    parser.add_argument("--port", type=int, default=8765, help="0 takes any free one")
    parser.add_argument(
        "--origin", action="append", default=[], help="a site whose pages may connect, as https://example.org"
    )
    options = parser.parse_args()
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(main(**vars(options)))
    except sqlite3.Error as error:
        busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        sys.exit(f"{options.database}: {'another server or program is using it' if busy else error}")
    except (OSError, OverflowError) as error:
        sys.exit(f"The server cannot start: {error}")
