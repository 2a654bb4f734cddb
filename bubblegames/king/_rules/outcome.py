"""The scoring phase, and who wins (K9, K10)."""

from bubblegames._core.contract import Outcome
from bubblegames._core.fast import fast
from bubblegames._core.faults import require
from bubblegames.king._events import GameEnded, ShopScored
from bubblegames.king._rules.scoring import CUSTOMER_VALUE, rating, tally
from bubblegames.king._state import OVER, State
from bubblegames.king._table import Drink

_drink, _outcome = fast(Drink), fast(Outcome)
_shop_scored, _game_ended = fast(ShopScored), fast(GameEnded)


def outcome(state: State, /) -> Outcome | None:
    """How the game ended, or None while it goes on. Each player has the score of their shop."""
    if type(state) is not State:
        require("state", state, State)
    return verdict(state, score_shops(state)).outcome if state.phase is OVER else None


def final_events(state: State) -> tuple[ShopScored | GameEnded, ...]:
    shops = score_shops(state)
    return (*shops, verdict(state, shops))


def score_shops(state: State) -> list[ShopScored]:
    """Every Order is scored, completed or still active (K9), and each served customer pays (K12)."""
    orders, empty_drinks, shops = state.config.deck.orders, state.config._plan.empty_drinks, []
    for shop, served in enumerate(state._lobby.served):
        pile, total = [], CUSTOMER_VALUE * len(served)
        for cup in state._piles[shop] + state._active[shop]:
            drink = empty_drinks[cup.order]
            if cup.cards:
                score = tally(orders[cup.order].price, orders[cup.order].recipe, cup.cards)
                drink = _drink(drink.order, cup.cards, score)
                total += score.earned
            pile.append(drink)
        shops.append(_shop_scored(shop, tuple(pile), total))
    return shops


def verdict(state: State, shops: list[ShopScored]) -> GameEnded:
    """The richest shop wins and the poorest owes a drink; ties share (K10). A solo total is rated (K14)."""
    scores = tuple([shops[shop].total for shop in state.config._plan.shop_of])
    most, least = max(scores), min(scores)
    winners: tuple[int, ...] = ()
    owes_drink: tuple[int, ...] = ()
    for player, score in enumerate(scores):
        if score == most:
            winners += (player,)
        elif score == least:
            owes_drink += (player,)
    rated = rating(most) if len(scores) == 1 else None
    return _game_ended(_outcome(winners, scores, str(state._reason)), owes_drink, rated)
