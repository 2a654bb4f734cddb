"""The words that the text and the picture share."""

from bubblegames.king._table import Phase, Reason
from bubblegames.king._view import Shop, View

_REASONS = {
    Reason.ORDERS_COMPLETED: "enough Orders are complete",
    Reason.TIME_UP: "time is up",
    Reason.NO_ORDERS_LEFT: "no Orders are left",
}


def money(amount: int) -> str:
    return f"-${-amount}" if amount < 0 else f"${amount}"


def clock(ms: int) -> str:
    """Minutes and seconds, rounded up so that 0:00 means that time is up."""
    minutes, seconds = divmod(-(-ms // 1000), 60)
    return f"{minutes}:{seconds:02}"


def who(players: tuple[int, ...]) -> str:
    if len(players) < 2:
        return f"Player {players[0]}" if players else "Nobody"
    return f"Players {', '.join(map(str, players[:-1]))} and {players[-1]}"


def progress(view: View, shop: Shop) -> str:
    goal = f" of {view.orders_to_close}" if view.orders_to_close else ""
    awarded = f", {money(abs(shop.awarded))} in {'tips' if shop.awarded > 0 else 'fines'}"
    return f"{shop.completed}{goal} completed{awarded if shop.awarded else ''}"


def notes(view: View) -> list[str]:
    """The rules of this table that no card states."""
    cost = f"A completed Order loses {money(view.missing_cost)} for each missing card."
    groups = [f"{group.name}: {' or '.join(group.ingredients)}" for group in view.groups]
    return [cost, *groups] if view.missing_cost else groups


def status(view: View) -> str:
    """Where the game stands, in a line."""
    if view.outcome is None:
        closing = view.phase is Phase.CLOSING and view.reason
        return f"Close Shop: {_REASONS[closing]}" if closing else "Making drinks"
    winners, best = view.outcome.winners, money(max(view.outcome.scores, default=0))
    if view.rating:
        return f"{best}: {view.rating}"
    line = f"{who(winners)} {'wins' if len(winners) == 1 else 'win'} with {best}."
    if view.owes_drink:
        line += f" {who(view.owes_drink)} {'owes' if len(view.owes_drink) == 1 else 'owe'} a drink."
    return line
