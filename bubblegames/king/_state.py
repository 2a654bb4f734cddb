"""The whole truth about a game in progress."""

from typing import Final

import attrs

from bubblegames._core.drafts import Draftable
from bubblegames._core.files.marks import at_most, stored
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.values import lenient
from bubblegames.king._config import Config
from bubblegames.king._places import Cups, Hands, Lobby
from bubblegames.king._table import Phase, Reason

MAX_AWARDED: Final = 10**12


@attrs.define
class Position(Draftable):
    """The fields of a state, which `State` freezes and a step's draft may change."""

    config: Config
    phase: Phase
    time_left_ms: int | None
    _reason: Reason | None
    # By spot; None once the card has been picked.
    _stock: tuple[str | None, ...] = attrs.field(metadata=at_most(MAX_CARDS))
    # By player.
    _hands: Hands
    # By shop. Active Orders stay apart from completed ones to the end, when a view shows them as one pile.
    _active: Cups
    _piles: Cups
    # Order ids; the deck's top is first.
    _display: tuple[int, ...]
    _deck: tuple[int, ...] = attrs.field(metadata=at_most(MAX_CARDS))
    _lobby: Lobby
    # By shop: its tips less its fines. Empty while they are all zero.
    _awarded: tuple[int, ...] = attrs.field(default=(), kw_only=True)


@stored("king")
@attrs.frozen(field_transformer=lenient)
class State(Position):
    """A position, secrets included. Read it through `view`. `time_left_ms` is None without a clock."""


# Reading a member from its enum is slow, and every step asks for the phase.
MAKING, CLOSING, OVER = Phase.MAKING, Phase.CLOSING, Phase.OVER


def loose_cards(game: Position) -> list[str]:
    """The cards that are on a spot or in a hand."""
    held = (held.card for hands in game._hands for held in hands if held)
    return [*filter(None, game._stock), *held]
