"""What Orders earn, and what a total is worth (K9, K14)."""

from collections.abc import Iterable
from typing import Final

from bubblegames._core.errors import invalid
from bubblegames._core.fast import fast
from bubblegames._core.faults import Faults
from bubblegames._core.words import fold, shown
from bubblegames.king._cards import Order
from bubblegames.king._table import Score

CARD_VALUE: Final = 5
CUSTOMER_VALUE: Final = 30
_LOWEST_RATING: Final = "Drink some Bubble Tea and try again."
_RATINGS: Final = (
    (251, "Best Bubble Tea ever!"),
    (195, "Excellent flavors. Start your own Bubble Tea franchise!"),
    (135, "Bubble Tea Lover."),
    (65, "Not bad, but not yet a king."),
)

_score = fast(Score)


def tally(price: int, recipe: Iterable[str], cards: Iterable[str]) -> Score:
    """The price for exactly the recipe; else $5 for each card called for, less $5 for each other (K9)."""
    missing, correct, wrong = list(recipe), [], []
    for card in cards:
        if card in missing:
            missing.remove(card)
            correct.append(card)
        else:
            wrong.append(card)
    earned = CARD_VALUE * (len(correct) - len(wrong)) if missing or wrong else price
    return _score(earned, tuple(correct), tuple(wrong), tuple(missing))


def score_order(order: Order, ingredients: Iterable[str]) -> int:
    """What an Order earns with these cards on it (K9). Letter case and stray spaces make no difference."""
    faults = Faults()
    faults.types(order, Order, "order")
    if isinstance(ingredients, str) or not isinstance(ingredients, Iterable):
        faults.add("ingredients", f"expected a list of names, not {shown(ingredients)}")
    faults.raise_any()
    cards = tuple(ingredients)
    for index, card in enumerate(cards):
        faults.types(card, str, f"ingredients[{index}]")
    faults.raise_any()
    return tally(order.price, map(fold, order.recipe), map(fold, cards)).earned


def rating(total: int) -> str:
    """The rulebook's verdict on a solo total (K14). A total between two bands is in the lower."""
    if type(total) is not int:
        raise invalid("total", f"expected a whole number, not {shown(total)}")
    return next((words for least, words in _RATINGS if total >= least), _LOWEST_RATING)
