"""A table: the seats, bots, pacing, clocks, absence and undo between any game's rules and a front-end.

A table is an immutable value. Its owner brings the screen or the socket, and says how much time has passed.
"""

from bubblegames.table._news import SENTENCES
from bubblegames.table._saved import load_table
from bubblegames.table._table import AnyTable, DropperTable, FlyTable, KingTable, Table, new_table
from bubblegames.table._update import Notice, Player, Update, update_type

__all__ = [
    "SENTENCES",
    "AnyTable",
    "DropperTable",
    "FlyTable",
    "KingTable",
    "Notice",
    "Player",
    "Table",
    "Update",
    "load_table",
    "new_table",
    "update_type",
]
