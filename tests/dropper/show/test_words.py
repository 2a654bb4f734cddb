"""Sentences and commands."""

import random

import pytest

from bubblegames import Tick, dropper
from bubblegames.dropper import SENTENCES, Drop, Nudge, Piece, Swap, command, narrate, parse
from tests.dropper.options import OPTIONS
from tests.dropper.tables import CASCADE, ROOT_CUT, campaign, frames, game, level, one_of_each_event, play
from tests.refusals import problems
from tests.variants import VARIANTS

NAMES = ["Ann", "Bo", "Cy", "Di"]
CONFIGS = {name: config for name, (kind, config) in VARIANTS.items() if kind is dropper} | OPTIONS


def told(state, *actions):
    phrases = [narrate(seen, event, names=NAMES) for seen, event in frames(state, *actions)]
    return [phrase.text for phrase in phrases if not phrase.bookkeeping]


def assert_translatable(phrase):
    assert SENTENCES[phrase.key].format(**phrase.args) == phrase.text
    for arg in phrase.args.values():
        assert type(arg) is int or set(arg.split(", ")) <= {*NAMES, *Piece}


def test_a_drop_reads_like_a_commentary():
    assert told(game(ROOT_CUT, "F", mode="versus"), Drop(1, 1, 2)) == [
        "Bo banks a fire bubble off the wall into column 4.",
        "3 bubbles pop.",
        "Bo scores 300, and has 300.",
        "Avalanche! 2 bubbles are cut off.",
        "Bo scores 600 for the avalanche, and has 900.",
        "Bo has 2 charges.",
        "Bo sends 1 Slag to Ann.",
    ]
    assert "Cascade! 3 more bubbles pop, for 2 times their points." in told(game(CASCADE, "F"), Drop(0, 2))


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({}, "The breach ends the game, with a score of -500."),
        ({"players": 2}, "The breach ends the game: Bo wins with 0."),
        ({"players": 3}, "The breach ends the game in a tie at 0: Bo, Cy."),
        ({"mode": "versus"}, "Bo wins, with the last tower standing."),
    ],
)
def test_the_last_sentence_says_why_the_game_ended(options, sentence):
    assert told(game("X..", "F", height=2, **options), Drop(0, 0))[-1] == sentence


def test_the_last_sentence_of_a_level_and_of_a_race():
    assert told(campaign(level("FF...", "F")), Drop(0, 2))[-1] == (
        "The goal is met: Ann wins the level with a score of 1300."
    )
    assert told(campaign(level(queue="F")), Nudge(0))[-1] == "No turns are left, so the level is lost."
    assert told(campaign(level(height=2)), Drop(0, 4))[-1] == "The breach loses the level."
    assert told(game(mode="endless", players=2), Tick(10**6))[-1] == (
        "Every tower is breached, with a tie at -500: Ann, Bo."
    )


def test_every_kind_of_event_has_a_sentence():
    for seen, event in one_of_each_event():
        assert_translatable(narrate(seen, event, names=NAMES))
    with pytest.raises(TypeError):
        SENTENCES["dropper.popped"] = ""


@pytest.mark.parametrize("name", CONFIGS)
def test_every_event_and_action_of_a_variant_has_its_words(name):
    state, dice, kinds = dropper.new(CONFIGS[name], seed=1), random.Random(1), set()
    while state.to_act:
        player = dice.choice(state.to_act)
        seen, legal = dropper.view(state, player), dropper.legal_actions(state, player)
        if legal not in kinds:
            kinds.add(legal)
            assert tuple(parse(seen, legal, command(seen, action)) for action in legal) == legal
        action = dice.choice([dice.choice(legal), Tick(dice.randrange(2_000))])
        for before, event in frames(state, action):
            assert_translatable(narrate(before, event, names=NAMES))
        state = dropper.step(state, action).state


def test_commands_are_short_and_forgiving():
    state = game(setup={"charges": [1]})
    seen, legal = dropper.view(state, 0), dropper.legal_actions(state, 0)
    meant = {"drop 3": Drop(0, 3), "drop 3 left 2": Drop(0, 3, -2), "swap": Swap(0), "nudge": Nudge(0)}
    assert [command(seen, action) for action in meant.values()] == list(meant)
    assert [parse(seen, legal, text) for text in (" DROP3", "d 3 l 2", "s", "Nu")] == list(meant.values())
    assert "drop" in problems(parse, seen, legal, "drop 9")[0]
    assert len(problems(command, seen, Tick(1)) + problems(command, seen, Drop(0, 1, "left"))) == 2


def test_a_step_reveals_only_what_came_from_a_bag_or_by_chance():
    def reveals(state, *actions):
        return dropper.reveals(play(state, *actions)[1])

    assert reveals(game(), Drop(0, 0))
    assert reveals(game(tide=1, rise_turns=1), Nudge(0))
    assert reveals(game(mode="versus", setup={"slag": 1}), Nudge(0))
    assert not reveals(game(rise_turns=1, setup={"charges": [1]}), Swap(0), Nudge(0))
    assert not reveals(campaign(level()), Drop(0, 2))
