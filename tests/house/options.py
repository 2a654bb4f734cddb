"""Each example house rule, alone and stacked with its neighbour, in a short game."""

from house_rules import bank_shot, first_tip, fresh_column, rest, slow_start, victory_feast

from bubblegames import dropper, fly, house, king

FLY, KING = fly.Config(timer=3), king.Config(orders_to_close=2)
VARIANTS = {
    "house-feast": (victory_feast.game, FLY),
    "house-rest": (rest.game, FLY),
    "house-feast-and-rest": (house.variant(victory_feast.game, "fly_both", rest.OneRest()), FLY),
    "house-bank-shot": (bank_shot.game, dropper.Config(mode="campaign", level=dropper.levels()[19])),
    "house-fresh-column": (fresh_column.game, dropper.Config(players=2, height=8)),
    "house-bank-shot-and-fresh-column": (
        house.variant(bank_shot.game, "dropper_both", fresh_column.FreshColumn()),
        dropper.Config(mode="versus", height=8, reload_ms=400),
    ),
    "house-first-tip": (first_tip.game, KING),
    "house-slow-start": (slow_start.game, KING),
    "house-first-tip-and-slow-start": (
        house.variant(first_tip.game, "king_both", slow_start.SlowStart()),
        KING,
    ),
}
