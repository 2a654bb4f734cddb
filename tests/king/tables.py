"""A small deck whose cards the tests know by heart, and short ways to play with it."""

import random
from functools import partial

from bubblegames import Tick, king
from tests.refusals import refused_by

ICED_TEA, MILK_TEA, TO_GO, DOUBLE_ICE, PLUM_TEA = range(5)
ORDERS = (
    king.Order("Iced Tea", 20, ["Tea", "Ice"]),
    king.Order("Milk Tea", 35, ["Tea", "Milk", "Ice"]),
    king.Order("To Go", 40, ["Milk", "Ice"], delivery=True),
    king.Order("Double Ice", 25, ["Ice", "Ice"]),
    king.Order("Plum Tea", 30, ["Plum", "Tea"]),
)
CRITIC, STUDENT = king.Customer("Critic", "Plum"), king.Customer("Student", "Ice")
TWIN = king.Customer("Twin", "Plum")
# Ten Ingredients, so ten spots; thirteen with the Picky Customers.
STOCK = {"Ice": 4, "Milk": 3, "Tea": 2, "Plum": 1}


def deck(orders=18, stock=STOCK):
    """The five Orders above, then "Drink 5", "Drink 6" and so on, of which every third is a Delivery."""
    plain = [king.Order(f"Drink {n}", 10, ["Ice"], delivery=n % 3 == 2) for n in range(5, orders)]
    ingredients = [king.Ingredient(name, count) for name, count in stock.items()]
    return king.Deck([*ORDERS, *plain], ingredients, [CRITIC, STUDENT, TWIN])


def config(orders=18, stock=STOCK, **options):
    return king.Config(deck=deck(orders, stock), **options)


def table(game=None, seed=0, **setup):
    """Unless the test says otherwise, shop 0 has Iced Tea and To Go, and shop 1 Milk Tea and Double Ice."""
    game = game or config()
    shops = [["Iced Tea", "To Go"], ["Milk Tea", "Double Ice"]][: game.players]
    return king.new(game, seed=seed, setup=king.Setup(**{"orders": shops, **setup}))


def cup(order, *cards):
    return king.DrinkSetup(order, cards)


def play(state, *actions):
    for action in actions:
        state = king.step(state, action).state
    return state


def events(state, action):
    return king.step(state, action).events


refused = partial(refused_by, king)


def seen(state, player=None):
    return king.view(state, player)


def active(state, shop=0):
    return [drink.order.id for drink in seen(state).shops[shop].orders]


def displayed(state):
    return [order.id for order in seen(state).display]


def held(state, player):
    return [card and card.card for card in seen(state, player).seats[player].hands]


def lying(state):
    """The face of each card on a spot, by spot, as a scenario finds them."""
    spots = seen(state).spots
    return {spot: card for card, spot in king.spec.names(state, None, "spot") if spot in spots}


def random_steps(game, seed):
    """Each state, input and step of a random game in which every kind of action is as likely as the next."""
    dice, state = random.Random(seed), king.new(game, seed=seed)
    while players := king.to_act(state):
        legal = king.legal_actions(state, dice.choice(players))
        kind = dice.choice(list(dict.fromkeys(map(type, legal))))
        action = dice.choice([action for action in legal if type(action) is kind])
        if dice.random() < 0.1:
            action = Tick(dice.choice([0, 1, 400]))
        step = king.step(state, action)
        yield state, action, step
        state = step.state
