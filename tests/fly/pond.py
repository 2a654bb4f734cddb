"""A small deck whose cards do one thing each, and helpers that check the laws at every step."""

from functools import partial

import attrs

from bubblegames import fly
from bubblegames.fly import Attack, Item, PondEvent, Pondster
from tests.refusals import refused_by

DECK = fly.Deck(
    items=[
        Item("Sling", "surface", [fly.Damage(2)], text="Twang.", art="sling.png"),
        Item("Spear", "shallow", [fly.Damage(3)]),
        Item("Rock", "deep", [fly.Damage(5)]),
        Item("Pin", "surface", [fly.ShopDamage(2)]),
        Item("Balm", "surface", [fly.Heal(3)]),
        Item("Twig", "shallow", [fly.Damage(1)], copies=5),
        Item("Sword", "surface", [fly.Damage(4)], cost=3),
        Item("Bomb", "deep", [fly.Damage(9)], cost=5),
        Item("Axe", "shallow", [fly.Damage(6)], cost=4),
    ],
    events=[PondEvent("Calm", copies=3), PondEvent("Sun", [fly.Shrink()])],
    attacks=[
        Attack("Nip", "surface", [fly.Hurt(1)]),
        Attack("Slap", "shallow", [fly.Hurt(2)]),
        Attack("Gulp", "deep", [fly.Hurt(4)]),
    ],
    pondsters=[Pondster("Newt", 4), Pondster("Eel", 6), Pondster("Pike", 7)],
)
SLING, SPEAR, ROCK, PIN, BALM, TWIG = range(6)
SWORD, BOMB, AXE = range(10, 13)


def deck_with(*, item=(), event=(), attack=(), pondster=(), depth="surface"):
    """The deck with extra cards, all called "It", that have these effects. The Pondster comes first."""
    return fly.Deck(
        items=[*DECK.items, Item("It", depth, item or [fly.Damage(1)])],
        events=[*DECK.events, PondEvent("It", event)],
        attacks=[*DECK.attacks, Attack("It", depth, attack or [fly.Recover(1)])],
        pondsters=[Pondster("It", 9, pondster), *DECK.pondsters],
    )


def deal(players=2, deck=DECK, seed=0, **setup):
    state = fly.new(fly.Config(players=players, deck=deck), seed=seed, setup=fly.Setup(**setup))
    fly.validate(state)
    return state


def holding(*items, **setup):
    """Frog 0 after its reveal, with these items, and Sword and Bomb in the shop."""
    return deal(**{"items": [items], "phase": "draw", "shop": ["Sword", "Bomb"], **setup})


def revealed(players=2, *, event=(), attack=(), pondster=(), depth="surface", **setup):
    """The step in which frog 0 meets an event, an attack and a Pondster that have these effects."""
    deck = deck_with(event=event, attack=attack, pondster=pondster, depth=depth)
    state = deal(players, deck, event_deck=["It"], attack="It", **setup)
    return play(state, fly.Reveal(state.current))


def play(state, *actions):
    """The last state and the last action's events. Every step must be listed, valid and fully told."""
    for action in actions:
        assert action in fly.legal_actions(state, action.player)
        view = fly.view(state, None)
        state, events = fly.step(state, action)
        fly.validate(state)
        for event in fly.redact(events, None):
            view = fly.advance(view, event)
        assert view == fly.view(state, None)
    return state, events


refused = partial(refused_by, fly)


def told(events, *kinds):
    """The events of these kinds, or all, as tuples: the class's name, then the fields with cards by name."""
    return [
        (type(event).__name__, *(part.name if isinstance(part, fly.Face) else part for part in parts))
        for event in events
        if not kinds or isinstance(event, kinds)
        for parts in [attrs.astuple(event, recurse=False)]
    ]


def slots(state, frog=0):
    return [item and (item.card.name, item.depth) for item in fly.view(state, None).frogs[frog].slots]


def names(cards):
    return [card.name for card in cards]


def shop(state):
    return [bubble and (bubble.card.name, bubble.damage) for bubble in fly.view(state, None).shop]
