"""What one player may see."""

import attrs

from bubblegames._core.contract import Outcome
from bubblegames._core.drafts import Draftable, DraftOf
from bubblegames.king._cards import Customer, Group
from bubblegames.king._table import Drink, Held, OrderCard, Phase, Reason


@attrs.frozen
class Seat:
    """One player: their `shop`, their `hands` (None is a free one), and the customers `waiting` for them."""

    shop: int
    hands: tuple[Held | None, ...]
    waiting: tuple[Customer, ...]


@attrs.frozen
class Shop:
    """A player's or a team's side of the table.

    `orders` are the active Orders and `pile` is the scoring pile, of which the first `completed` were
    completed. At the end the active Orders join the pile, and `total` is no longer None. `awarded` is
    the shop's tips less its fines (K17).
    """

    players: tuple[int, ...]
    orders: tuple[Drink, ...]
    pile: tuple[Drink, ...]
    completed: int
    served: tuple[Customer, ...]
    total: int | None
    awarded: int = attrs.field(default=0, kw_only=True)


@attrs.define
class ViewFields(Draftable):
    """The fields that a `View` and its draft share."""

    player: int | None
    phase: Phase
    seats: tuple[Seat, ...]
    shops: tuple[Shop, ...]
    spot_count: int
    spots: tuple[int, ...]
    display: tuple[OrderCard, ...]
    deck_size: int
    departed: tuple[Customer, ...]
    time_left_ms: int | None
    orders_to_close: int | None
    min_ingredients: int
    reason: Reason | None
    outcome: Outcome | None
    owes_drink: tuple[int, ...]
    rating: str | None
    missing_cost: int = attrs.field(default=0, kw_only=True)
    groups: tuple[Group, ...] = attrs.field(default=(), kw_only=True)


@attrs.frozen
class View(ViewFields):
    """The table as `player` sees it; None is a spectator.

    - `spots`: those of the `spot_count` spots on which a card lies, face-down.
    - `departed`: the customers who left unserved.
    - `time_left_ms`, `orders_to_close`: what will close the shop; None where it does not apply.
    - `reason`: what did close it.
    - `outcome`, `owes_drink`, `rating`: as in `GameEnded`; None or empty until then.
    - `missing_cost`, `groups`: as in the config and its deck.
    """


class ViewDraft(DraftOf[View], ViewFields):
    __slots__ = ()
