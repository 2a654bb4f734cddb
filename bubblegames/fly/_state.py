"""A game between two steps."""

import enum
from typing import Final

import attrs

from bubblegames._core.drafts import Draftable
from bubblegames._core.files.marks import stored
from bubblegames._core.rng import Rng
from bubblegames._core.values import lenient
from bubblegames.fly._cards import Depth, Tally, Task
from bubblegames.fly._config import Config


class Phase(enum.StrEnum):
    """How far the turn has come (F4). In `DRAW`, `USE` and `HIT` the frog may also skip to a later step.

    In `EQUIP` drawn cards wait to be equipped or discarded, and in `BUY` a popped shop item does.
    In `CHOOSE` a card waits for a frog to be chosen or an option picked, which no built-in card does.
    """

    REVEAL = "reveal"
    DRAW = "draw"
    EQUIP = "equip"
    USE = "use"
    HIT = "hit"
    BUY = "buy"
    OVER = "over"
    CHOOSE = "choose"


class Stage(enum.StrEnum):
    """A part of the turn that happens by itself (F4). A paused turn goes on from one, or from a `Phase`."""

    EVENT = "event"
    ATTACK = "attack"
    PONDSTER = "pondster"
    TURN_END = "turn_end"
    NEXT_TURN = "next_turn"


class Status(enum.StrEnum):
    """Whether an item is ready, has been used this turn, or was equipped this turn (F8)."""

    READY = "ready"
    USED = "used"
    FRESH = "fresh"


# For the rules: looking members up on their enum makes a step a tenth slower.
REVEAL, DRAW, EQUIP, USE = Phase.REVEAL, Phase.DRAW, Phase.EQUIP, Phase.USE
HIT, BUY, OVER, CHOOSE = Phase.HIT, Phase.BUY, Phase.OVER, Phase.CHOOSE
READY, USED, FRESH = Status.READY, Status.USED, Status.FRESH
ALL_READY: Final = (READY, READY)
SHOP_PLACES: Final = 2
CARDS_DRAWN: Final = 2
MOST_PENDING: Final = {EQUIP: CARDS_DRAWN, BUY: 1}
MAX_REACTIONS: Final = 50
MAX_WORK: Final = 1_000
MAX_POOL: Final = 10_000_000


@attrs.frozen
class Afloat:
    """An item or an attack in play."""

    card: int
    depth: Depth


@attrs.frozen
class Stock:
    """An item in the shop."""

    card: int
    damage: int


@attrs.define
class Position(Draftable):
    """The fields that a `State` and its draft share."""

    config: Config
    current: int
    phase: Phase
    timer: int
    hit_points: tuple[int, ...]
    pondsters_defeated: int
    pondster_damage: int
    damage: int
    shop_damage: int
    bonus: int
    _slots: tuple[tuple[Afloat | None, ...], ...]
    _statuses: tuple[Status, ...]
    _pending: tuple[int, ...]
    _attack: Afloat
    _shop: tuple[Stock | None, ...]
    _bought: tuple[int, ...]
    # The top of a deck comes first, and the top of a discard pile last.
    _shop_deck: tuple[int, ...]
    _team_deck: tuple[int, ...]
    _team_discards: tuple[int, ...]
    _event_deck: tuple[int, ...]
    _event_discards: tuple[int, ...]
    _attack_deck: tuple[int, ...]
    _attack_discards: tuple[int, ...]
    _rng: Rng
    _tasks: tuple[Task, ...] = attrs.field(default=(), kw_only=True)
    _resume: Stage | Phase | None = attrs.field(default=None, kw_only=True)
    _reactions: int = attrs.field(default=0, kw_only=True)
    _timer_gained: int = attrs.field(default=0, kw_only=True)
    _tallies: tuple[Tally, ...] = attrs.field(default=(), kw_only=True)
    # The kind of card that is being resolved. It is None between steps, and is not saved.
    _cause: str | None = attrs.field(default=None, init=False, eq=False, repr=False)
    # How many `Would` abilities this step has asked. It is 0 between steps, and is not saved.
    _asked: int = attrs.field(default=0, init=False, eq=False, repr=False)


@stored("fly")
@attrs.frozen(field_transformer=lenient)
class State(Position):
    """A whole game, the order of the decks included. Show players a `view` of it.

    `damage`, `shop_damage` and `bonus` are this turn's, and belong to the `current` frog.
    """
