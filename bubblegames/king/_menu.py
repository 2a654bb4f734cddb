"""Ready-made actions, so that listing the legal ones builds next to nothing."""

from typing import Final

from bubblegames._core.fast import fast
from bubblegames._core.values import frozen
from bubblegames.king._actions import Complete, Finish, Pick, Place, PutBack, Send

# There is a `Complete` for every pair of Orders, too many to make in advance for a larger deck.
_MOST_ORDERS_PAIRED: Final = 64

_pick, _place, _complete = fast(Pick), fast(Place), fast(Complete)


@frozen(eq=False)
class Menu:
    """One player's actions, each indexed by its other fields in turn."""

    picks: tuple[Pick, ...]
    put_backs: tuple[PutBack, ...]
    places: tuple[tuple[Place, ...], ...]
    # Empty for a large deck. Each Order's row ends with `take=None`.
    completions: tuple[tuple[Complete, ...], ...]
    # By hand, to each opponent.
    sends: tuple[tuple[Send, ...], ...]
    finish: Finish


def make_menu(player: int, opponents: list[int], spots: range, hands: range, ids: range) -> Menu:
    paired = ids if len(ids) <= _MOST_ORDERS_PAIRED else ()
    return Menu(
        tuple(_pick(player, spot) for spot in spots),
        tuple(PutBack(player, hand) for hand in hands),
        tuple(tuple(_place(player, hand, order) for order in ids) for hand in hands),
        tuple(completions(player, order, (*ids, None)) for order in paired),
        tuple(tuple(Send(player, hand, to) for to in opponents) for hand in hands),
        Finish(player),
    )


def completions(player: int, order: int, takes: tuple[int | None, ...]) -> tuple[Complete, ...]:
    return tuple([_complete(player, order, take) for take in takes])
