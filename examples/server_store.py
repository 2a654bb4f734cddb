"""Where server.py keeps its tables: each one's deal, and a row for each change, in SQLite."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

MAX_TABLES, KEEP_SECONDS = 10_000, 7 * 24 * 60 * 60

# A commit is on the disk when it returns. `seat` is the person who made the change, if one did.
SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS deals (id TEXT PRIMARY KEY, made REAL, game TEXT, tokens TEXT, deal TEXT);
CREATE TABLE IF NOT EXISTS changes (
    id TEXT REFERENCES deals ON DELETE CASCADE, made REAL, seat INT, row TEXT
);
CREATE INDEX IF NOT EXISTS deals_by_age ON deals (made);
CREATE INDEX IF NOT EXISTS changes_by_table ON changes (id);
"""
ADD_CHANGES = """
INSERT INTO changes
SELECT json_extract(value, '$[0]'), :now, json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM json_each(:changes)
"""
DELETE_UNUSED = """
DELETE FROM deals WHERE made < :oldest AND id NOT IN (SELECT value FROM json_each(:in_use))
AND NOT EXISTS (SELECT 1 FROM changes WHERE id = deals.id AND made >= :oldest)
"""


class Stored(NamedTuple):
    game: str
    tokens: list[str]
    deal: str
    changes: list[tuple[int | None, str]]


class Store:
    """One thread does all the reading and writing, in order. Each call may raise `sqlite3.Error`."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # It holds the seeds and the tokens.
        self.db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        self.db.executescript(SCHEMA)
        self.thread = ThreadPoolExecutor(1)
        self.waiting: list[tuple[str, int | None, str]] = []
        self.committing = asyncio.Lock()

    async def read(self, id: str) -> Stored | None:
        def read() -> Stored | None:
            found = self.db.execute("SELECT game, tokens, deal FROM deals WHERE id = ?", [id]).fetchone()
            changes = self.db.execute("SELECT seat, row FROM changes WHERE id = ? ORDER BY rowid", [id])
            return Stored(found[0], found[1].split(), found[2], changes.fetchall()) if found else None

        return await self._in_thread(read)

    async def add_table(
        self, id: str, game: str, tokens: list[str], deal: str, in_use: Iterable[str]
    ) -> bool:
        """Whether there was room for it, once those that nobody has played lately are gone."""
        unused = {"oldest": time.time() - KEEP_SECONDS, "in_use": json.dumps(list(in_use))}

        def add() -> bool:
            self.db.execute(DELETE_UNUSED, unused)
            if self.db.execute("SELECT count(*) FROM deals").fetchone()[0] >= MAX_TABLES:
                return False
            table = [id, time.time(), game, " ".join(tokens), deal]
            self.db.execute("INSERT INTO deals VALUES (?, ?, ?, ?, ?)", table)
            return True

        return await self._in_thread(add)

    async def add_change(self, id: str, seat: int | None, row: str) -> None:
        """Return once the row is on the disk, with all the others that came meanwhile."""
        if not self.waiting:
            self.next_commit = asyncio.create_task(self._commit())
        self.waiting.append((id, seat, row))
        await asyncio.shield(self.next_commit)

    def close(self) -> None:
        """Leave everything in the one file."""
        self.thread.shutdown()
        self.db.close()

    async def _commit(self) -> None:
        async with self.committing:
            # One statement for all, since the thread must win back the interpreter's lock after each.
            batch, self.waiting = {"now": time.time(), "changes": json.dumps(self.waiting)}, []
            await self._in_thread(lambda: self.db.execute(ADD_CHANGES, batch).close())

    async def _in_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, job)
