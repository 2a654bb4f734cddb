"""Converting a database of version 1.1's server, which stored what people did and no bots' moves."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterable
from typing import Any

import attrs

from bubblegames import AnyGame, dropper, dumps, fly, king, loads
from bubblegames.table import load_table

GAMES: dict[str, AnyGame] = {"king": king, "fly": fly, "dropper": dropper, "versus": dropper}
log = logging.getLogger("server")


@attrs.frozen
class Resign: ...


@attrs.frozen
class Undo: ...


def upgrade(db: sqlite3.Connection) -> None:
    """Move the old tables over in one transaction. One that does not play stays, to be tried next time."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'log'").fetchone():
        return
    with db:
        db.execute("BEGIN")
        ids = db.execute("SELECT id FROM tables").fetchall()
        log.warning("Converting the tables of version 1.1: %d.", len(ids))
        for (id,) in ids:
            _convert(db, id)
        if not db.execute("SELECT 1 FROM tables").fetchone():
            db.execute("DROP TABLE log")
            db.execute("DROP TABLE tables")


def _convert(db: sqlite3.Connection, id: str) -> None:
    # As bytes, so that damaged text is this table's fault alone.
    old = "SELECT game, tokens, CAST(deal AS BLOB) FROM tables WHERE id = ?"
    moves = "SELECT ms, seat, CAST(move AS BLOB) FROM log WHERE id = ? ORDER BY rowid"
    game, tokens, deal = db.execute(old, [id]).fetchone()
    played = db.execute(moves, [id]).fetchall()
    try:
        deal = dumps(load_table(GAMES[game], deal))
        changes = _played_again(GAMES[game], deal, played)
    except Exception as error:  # Whatever is wrong with one table must not stop the others.
        log.warning("Table %s cannot be converted, and is left as it was: %s", id, error)
        return
    now = time.time()  # When it was last played is not known.
    db.execute("INSERT INTO deals VALUES (?, ?, ?, ?, ?)", [id, now, game, tokens, deal])
    db.executemany("INSERT INTO changes VALUES (?, ?, ?, ?)", [(id, now, *change) for change in changes])
    db.execute("DELETE FROM tables WHERE id = ?", [id])  # Its log goes with it.


def _played_again(
    game: AnyGame, deal: str, played: Iterable[tuple[int, int, bytes | None]]
) -> list[tuple[int | None, str]]:
    """Each change as the person who made it and its row. The bots choose as they did then."""
    table, changes = load_table(game, deal), list[tuple[int | None, str]]()
    actions: Any = game.spec.action
    for ms, seat, text in played:
        cursor, table = table.cursor, table.wait(ms)
        move = text and loads(text, actions | Resign | Undo)
        if isinstance(move, Undo):
            # It gave everyone their time afresh, and was allowed after the end. Only a row can say that.
            row = json.loads(table.row(cursor))
            row["journal"].append(
                {"type": "undo", "time_ms": row["time_ms"], "seat": seat, "fresh_time": True}
            )
            changes.append((seat, json.dumps(row)))
            table = load_table(game, deal, rows=[row for _, row in changes])
            continue
        before = table
        if move:
            table = table.resign(seat) if isinstance(move, Resign) else table.submit(seat, move)
        changes.append((None if table is before else seat, table.row(cursor)))
    return changes
