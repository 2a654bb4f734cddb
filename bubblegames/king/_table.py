"""Things on the table as players see them: the parts that views and events share."""

import enum

import attrs


class Phase(enum.StrEnum):
    """Where the game stands. `CLOSING` is after Close Shop, while somebody still holds a card (K8)."""

    MAKING = "making"
    CLOSING = "closing"
    OVER = "over"


class Reason(enum.StrEnum):
    """What closed the shop (K8). Its value is the outcome's `reason`."""

    ORDERS_COMPLETED = "orders_completed"
    TIME_UP = "time_up"
    NO_ORDERS_LEFT = "no_orders_left"


@attrs.frozen
class OrderCard:
    """An Order and its `id`. In Bubble Master, `price` and `recipe` are None until it is scored (K13)."""

    id: int
    name: str
    delivery: bool
    price: int | None
    recipe: tuple[str, ...] | None


@attrs.frozen
class Score:
    """What an Order `earned`, with the cards that were `correct`, `wrong` and `missing` (K9).

    `penalty` is what the missing cards cost (K15). It has been taken off `earned`.
    """

    earned: int
    correct: tuple[str, ...]
    wrong: tuple[str, ...]
    missing: tuple[str, ...]
    penalty: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class Drink:
    """An Order with the `cards` on it. A face-down card is None (K6), as is `score` until the end."""

    order: OrderCard
    cards: tuple[str | None, ...]
    score: Score | None


@attrs.frozen
class Held:
    """A card in a hand, and the `spot` that it came from (K4).

    `card` is its name, and `wants` is set if it is a Picky Customer. Both are None for all but the holder.
    """

    spot: int
    card: str | None
    wants: str | None
