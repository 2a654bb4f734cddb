"""What Orders earn, who wins, and what a solo total is worth (K9, K10, K14)."""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, TypeAlias

from bubblegames._core.checks.faults import Faults, require, require_types
from bubblegames._core.contract import Outcome
from bubblegames._core.errors import expected
from bubblegames._core.text.names import fold, likeness
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int, as_tuple
from bubblegames.king._cards import MAX_PRICE, Group, Order
from bubblegames.king._events import GameEnded, ShopScored
from bubblegames.king._state import OVER, Position, State
from bubblegames.king._table import Drink, Score

Groups: TypeAlias = Mapping[str, Sequence[str]]

CARD_VALUE: Final = 5
CUSTOMER_VALUE: Final = 30
RATINGS: Final = (
    "Drink some Bubble Tea and try again.",
    "Not bad, but not yet a king.",
    "Bubble Tea Lover.",
    "Excellent flavors. Start your own Bubble Tea franchise!",
    "Best Bubble Tea ever!",
)
_LEAST_FOR_NEXT_RATING: Final = (65, 135, 195, 251)


def tally(
    price: int, recipe: Sequence[str], cards: Sequence[str], groups: Groups, missing_cost: int
) -> Score:
    """K9: the price for exactly the recipe; else $5 for each card called for, less $5 for each other.

    Each missing card takes `missing_cost` off that (K15).
    """
    correct, wrong, missing = match(recipe, cards, groups)
    penalty = missing_cost * len(missing)
    earned = CARD_VALUE * (len(correct) - len(wrong)) - penalty if missing or wrong else price
    return Score(earned, correct, wrong, missing, penalty=penalty)


def match(recipe: Sequence[str], cards: Sequence[str], groups: Groups) -> tuple[tuple[str, ...], ...]:
    """The cards that the recipe calls for, the others, and the recipe's entries that are left over.

    As many cards count as can (K16). One that is named outright always can, so those go first.
    """
    missing, correct, wrong = list(recipe), [], []
    for card in cards:
        if card in missing:
            missing.remove(card)
            correct.append(card)
        else:
            wrong.append(card)
    if groups and wrong:
        choices = [groups.get(entry, ()) for entry in missing]
        filled: dict[int, str] = {}
        wrong = [card for card in wrong if not _fit(card, choices, filled, set())]
        correct += filled.values()
        missing = [entry for index, entry in enumerate(missing) if index not in filled]
    return tuple(correct), tuple(wrong), tuple(missing)


def _fit(card: str, choices: list[Sequence[str]], filled: dict[int, str], tried: set[int]) -> bool:
    """Give the card an entry that accepts it, if need be by moving the card there on to another."""
    for index, accepted in enumerate(choices):
        if index not in tried and card in accepted:
            tried.add(index)
            if index not in filled or _fit(filled[index], choices, filled, tried):
                filled[index] = card
                return True
    return False


def score_order(
    order: Order, ingredients: Iterable[str], *, groups: Iterable[Group] = (), missing_cost: int = 0
) -> int:
    """What a completed Order earns with these cards on it (K9), however their names were typed.

    An Order from a deck knows that deck's `groups` (K16). `missing_cost` is the config's (K15).
    """
    faults, groups, missing_cost = Faults(), as_tuple(groups), as_int(missing_cost)
    faults.types(order, Order, "order")
    if isinstance(ingredients, str) or not isinstance(ingredients, Iterable):
        faults.add("ingredients", f"expected a list of names, not {shown(ingredients)}")
    faults.types(groups, tuple[Group, ...], "groups")
    faults.between("missing_cost", missing_cost, 0, MAX_PRICE)
    faults.raise_any()
    require_types("ingredients", cards := tuple(ingredients), tuple[str, ...])
    recipe = [*map(fold, order.recipe)]
    members = {fold(group.name): [*map(fold, group.ingredients)] for group in groups or order._groups}
    named = [*recipe, *(name for names in members.values() for name in names)]
    alike = {likeness(name): name for name in named}
    typed = [card if card in named else alike.get(likeness(card), card) for card in map(fold, cards)]
    return tally(order.price, recipe, typed, members, missing_cost).earned


def rating(total: int) -> str:
    """The rulebook's verdict on a solo total (K14). A total between two bands is in the lower."""
    if type(total := as_int(total)) is not int:
        raise expected("total", "a whole number", total)
    return RATINGS[bisect(_LEAST_FOR_NEXT_RATING, total)]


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
    orders, plan = config.deck.orders, config._plan
    for shop, served in enumerate(game._lobby.served):
        pile, total = [], CUSTOMER_VALUE * len(served) + (game._awarded[shop] if game._awarded else 0)
        for cups, missing_cost in ((game._piles[shop], config.missing_cost), (game._active[shop], 0)):
            for cup in cups:
                drink = plan.empty_drinks[cup.order]
                if cup.cards or missing_cost:
                    order = orders[cup.order]
                    score = tally(order.price, order.recipe, cup.cards, plan.groups, missing_cost)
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
