"""The names by which a scenario may write a card's number."""

from bubblegames.king._state import State


def names(state: State, player: int | None, field: str) -> list[tuple[str, int]]:
    """Each card that the field could stand for, with its number. Cards on the spots come before held ones."""
    if field in ("order", "take", "id"):
        return [(order.name, order.id) for order in state.config._plan.order_cards]
    if field in ("spot", "spots"):
        lying = [(card, spot) for spot, card in enumerate(state._stock) if card]
        return lying + [(grip.card, grip.spot) for hands in state._hands for grip in hands if grip]
    if field == "hand":
        seats = [hands for seat, hands in enumerate(state._hands) if player in (seat, None)]
        return [(grip.card, hand) for hands in seats for hand, grip in enumerate(hands) if grip]
    return []
