"""The table in words: for a terminal, and for the captions of the picture."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bubblegames._core.checks.faults import require
from bubblegames._core.text.phrases import listed, name_of
from bubblegames._core.text.quoting import printable
from bubblegames.king._rules.outcome import CUSTOMER_VALUE
from bubblegames.king._table import Drink, Held, OrderCard, Phase, Reason
from bubblegames.king._view import Shop, View

_REASONS = {
    Reason.ORDERS_COMPLETED: "enough Orders are complete",
    Reason.TIME_UP: "time is up",
    Reason.NO_ORDERS_LEFT: "no Orders are left",
}


def text(view: View, /, *, names: Sequence[str] = ()) -> str:
    """The table as plain text. `#7` is an Order's id, and `?` is a card that lies face-down."""
    require("view", view, View)
    return "\n".join(map(printable, _lines(view, names)))


def _lines(view: View, names: Sequence[str]) -> Iterator[str]:
    time = "" if view.time_left_ms is None else f" | {clock(view.time_left_ms)} left"
    yield f"Bubble King | {status(view, names)}{time}"
    yield from table_rules(view)
    if view.outcome is None:
        yield f"Spots ({len(view.spots)} of {view.spot_count} cards): {runs(view.spots)}"
        yield f"Display ({view.deck_size} more in the deck):{'' if view.display else ' empty'}"
        yield from (f"  {_order(order)}" for order in view.display)
    for shop in view.shops:
        yield from _shop(view, shop, names)
    if view.departed:
        yield f"Left unserved: {', '.join(customer.name for customer in view.departed)}"


def runs(spots: Sequence[int]) -> str:
    """Consecutive spots as ranges: `0-4, 6`."""
    found = ([spot for _, spot in run] for _, run in groupby(enumerate(spots), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in found) or "none"


def _shop(view: View, shop: Shop, names: Sequence[str]) -> Iterator[str]:
    you = " (you)" if view.player in shop.players else ""
    total = "" if shop.total is None else f", {money(shop.total)} in all"
    # The numbers stay beside the names, since commands take them.
    named, numbered = who(shop.players, names), who(shop.players, ())
    staff = named if named == numbered else f"{named}, {numbered.lower()}"
    yield f"{staff}{you}: {progress(view, shop)}{total}"
    for player, seat in enumerate(view.seats):
        if player in shop.players:
            whose = f" of player {player}" if len(shop.players) > 1 else ""
            if view.outcome is None:
                yield from (f"  hand {hand}{whose}: {_held(held)}" for hand, held in enumerate(seat.hands))
            yield from (f"  customer{whose}: {each.name} wants {each.wants}" for each in seat.waiting)
    yield from (f"  {_order(drink.order)}{_cards(drink)}" for drink in shop.orders)
    yield from (f"  {_scored(drink)}" for drink in shop.pile)
    yield from (f"  {money(CUSTOMER_VALUE):>5} served {customer.name}" for customer in shop.served)


def _held(held: Held | None) -> str:
    if held is None:
        return "free"
    wants = f", who wants {held.wants}," if held.wants else ""
    return f"{held.card or '?'}{wants} from spot {held.spot}"


def _title(order: OrderCard) -> str:
    return f"#{order.id} {order.name}{' [Delivery]' if order.delivery else ''}"


def _order(order: OrderCard) -> str:
    if order.price is None or order.recipe is None:
        return _title(order)
    return f"{_title(order)} {money(order.price)} ({', '.join(order.recipe)})"


def _cards(drink: Drink) -> str:
    return f" has {', '.join(card or '?' for card in drink.cards)}" if drink.cards else ""


def _scored(drink: Drink) -> str:
    score = drink.score
    if score is None:
        return f"done: {_title(drink.order)}{_cards(drink)}"
    parts = (("correct", score.correct), ("wrong", score.wrong), ("missing", score.missing))
    details = "; ".join(f"{word} {', '.join(cards)}" for word, cards in parts if cards)
    details += f" ({money(-score.penalty)})" if score.penalty else ""
    verdict = details if score.wrong or score.missing else f"perfect ({', '.join(score.correct)})"
    return f"{money(score.earned):>5} {_title(drink.order)}: {verdict}"


def money(amount: int) -> str:
    return f"-${-amount}" if amount < 0 else f"${amount}"


def clock(ms: int) -> str:
    """Minutes and seconds, rounded up so that 0:00 means that time is up."""
    minutes, seconds = divmod(-(-ms // 1000), 60)
    return f"{minutes}:{seconds:02}"


def who(players: Sequence[int], names: Sequence[str]) -> str:
    called = [name_of(player, names) for player in players]
    if len(players) > 1 and called == [name_of(player, ()) for player in players]:
        return f"Players {listed([*map(str, players)])}"
    return listed(called) or "Nobody"


def progress(view: View, shop: Shop) -> str:
    goal = f" of {view.orders_to_close}" if view.orders_to_close else ""
    awarded = f", {money(abs(shop.awarded))} in {'tips' if shop.awarded > 0 else 'fines'}"
    return f"{shop.completed}{goal} completed{awarded if shop.awarded else ''}"


def table_rules(view: View) -> list[str]:
    """The rules of this table that no card states."""
    cost = f"A completed Order loses {money(view.missing_cost)} for each missing card."
    groups = [f"{group.name}: {' or '.join(group.ingredients)}" for group in view.groups]
    return [cost, *groups] if view.missing_cost else groups


def status(view: View, names: Sequence[str]) -> str:
    """Where the game stands, in a line."""
    if view.outcome is None:
        closing = view.phase is Phase.CLOSING and view.reason
        return f"Close Shop: {_REASONS[closing]}" if closing else "Making drinks"
    winners = view.outcome.winners
    line = f"{who(winners, names)} {'win' if winners[1:] else 'wins'}"
    if view.outcome.reason == "resigned" or not winners:
        return f"{line} by resignation." if winners else f"{line}."
    best = money(max((score for seat, score in enumerate(view.outcome.scores) if seat in winners), default=0))
    if view.rating:
        return f"{best}: {view.rating}"
    line += f" with {best}."
    # The poorest win if all who are richer have resigned.
    if owing := [player for player in view.owes_drink if player not in winners]:
        line += f" {who(owing, names)} {'owe' if owing[1:] else 'owes'} a drink."
    return line
