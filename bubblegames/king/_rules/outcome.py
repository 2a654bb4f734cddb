"""The scoring phase, and who wins (K9, K10)."""

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames.king._events import GameEnded, ShopScored
from bubblegames.king._rules.scoring import CUSTOMER_VALUE, rating, tally
from bubblegames.king._state import OVER, Position, State, awarded
from bubblegames.king._table import Drink


def outcome(state: State, /) -> Outcome | None:
    """How the game ended, or None while it goes on. Each player has the score of their shop."""
    require("state", state, State)
    return verdict(state, score_shops(state)).outcome if state.phase is OVER else None


def ending(game: Position, /) -> tuple[ShopScored | GameEnded, ...]:
    """The events that close a finished game. One that goes on has none."""
    if game.phase is not OVER:
        return ()
    shops = score_shops(game)
    return (*shops, verdict(game, shops))


def score_shops(game: Position) -> list[ShopScored]:
    """K9: every Order is scored, completed or still active, and each served customer pays (K12)."""
    config, shops = game.config, []
    orders, empty_drinks, groups = config.deck.orders, config._plan.empty_drinks, config._plan.groups
    for shop, served in enumerate(game._lobby.served):
        pile, total = [], CUSTOMER_VALUE * len(served) + awarded(game, shop)
        for cups, missing_cost in ((game._piles[shop], config.missing_cost), (game._active[shop], 0)):
            for cup in cups:
                drink = empty_drinks[cup.order]
                if cup.cards or missing_cost:
                    order = orders[cup.order]
                    score = tally(order.price, order.recipe, cup.cards, groups, missing_cost)
                    drink = Drink(drink.order, cup.cards, score)
                    total += score.earned
                pile.append(drink)
        shops.append(ShopScored(shop, tuple(pile), total))
    return shops


def verdict(game: Position, shops: list[ShopScored]) -> GameEnded:
    """K10: the richest shop wins and the poorest owes a drink; ties share. A solo total is rated (K14)."""
    scores = tuple([shops[shop].total for shop in game.config._plan.shop_of])
    most, least = max(scores), min(scores)
    winners = tuple([player for player, score in enumerate(scores) if score == most])
    owes_drink = tuple([player for player, score in enumerate(scores) if score == least < most])
    rated = rating(most) if len(scores) == 1 else None
    return GameEnded(Outcome(winners, scores, str(game._reason)), owes_drink, rated)
