"""Sentences and commands."""

import string
from typing import get_args

import pytest

from bubblegames import Outcome, Tick, king
from bubblegames.king import Complete, Finish, Pick, Place, PutBack, Send, Serve
from tests.king.options import OPTIONS
from tests.king.tables import ICED_TEA, MILK_TEA, PLUM_TEA, TO_GO, config, random_steps, seen, table
from tests.refusals import problems

NAMES = ("Ann", "Bo", "Cy", "Di")
# Names that repeat, look alike, or hold the words and marks of a command.
AWKWARD = [
    "A",
    "A on B",
    "B on A",
    "B",
    "b\u200b",
    "A #1",
    "A and take B",
    "A and draw",
    "A (hand 0)",
    "\x1b",
]
GAMES = [
    config(7, players=1, master=True, time_limit_ms=500),
    config(7, picky=True, min_ingredients=3, orders_to_close=9),
    config(players=4, teams=True, picky=True, orders_to_close=3),
    king.Config(
        deck=king.Deck([king.Order(name, 5, ["A"]) for name in AWKWARD * 2], map(king.Ingredient, AWKWARD))
    ),
    *OPTIONS.values(),
]


def said(state, step, viewer=0):
    view, phrases = seen(state, viewer), []
    for event in king.redact(step.events, viewer):
        phrases.append(king.narrate(view, event, names=NAMES))
        view = king.advance(view, event)
    return phrases


def texts(state, action, viewer=0):
    return [phrase.text for phrase in said(state, king.step(state, action), viewer)]


def test_a_sentence_tells_each_player_only_what_they_saw():
    state = table(spots=["Plum"], hands=[["Ice"]])
    assert texts(state, Pick(0, 0)) == ["Ann finds Plum on spot 0."]
    assert texts(state, Pick(0, 0), viewer=1) == ["Ann looks at spot 0."]
    assert texts(state, Place(0, 0, ICED_TEA), viewer=1) == ["Ann adds Ice to Iced Tea."]
    assert texts(state, Place(0, 0, TO_GO)) == ["Ann adds a card to To Go, face-down."]


def test_the_end_of_a_game_in_words():
    state = table(config(orders_to_close=1, missing_cost=5), deck=["Plum Tea"])
    assert texts(state, Complete(1, MILK_TEA)) == [
        'Bo shouts "Milk Tea!"',
        "Bo draws Plum Tea from the deck.",
        "Close Shop! Bo has completed enough Orders.",
        "Ann earns $0.",
        "Bo loses $15.",
        "Ann wins, and Bo owes a drink.",
    ]


@pytest.mark.parametrize(
    ("winners", "owing", "text"),
    [
        ((0,), (1, 2), "Ann wins, and Bo, Cy owe a drink."),
        ((0, 1), (2,), "Ann, Bo win, and Cy owes a drink."),
        ((0, 1, 2), (), "Everyone ties, and nobody owes a drink."),
    ],
)
def test_each_plural_has_its_own_sentence(winners, owing, text):
    event = king.GameEnded(Outcome(winners, (0, 0, 0), "time_up"), owing, None)
    assert king.narrate(seen(table()), event, names=NAMES).text == text


def test_every_kind_of_event_translates_through_its_key_and_args():
    kinds, timed = set(), table(config(time_limit_ms=1000))
    steps = [
        (state, step) for game in GAMES for seed in (1, 2) for state, _, step in random_steps(game, seed)
    ]
    steps += [(timed, king.award(timed, 0, sign)) for sign in (1, -1)]
    steps += [(timed, king.add_time(timed, sign)) for sign in (1, -1)]
    steps += [(timed, king.step(timed, Tick(1)))]
    for state, step in steps:
        kinds.update(map(type, step.events))
        for phrase in said(state, step):
            assert king.SENTENCES[phrase.key].format(**phrase.args) == phrase.text
            assert phrase.text.isprintable() or "\u200b" in phrase.text
            assert phrase.bookkeeping == (
                phrase.key in ("king.time_passed", "king.display_refilled", "king.picked", "king.returned")
            )
    assert kinds == set(get_args(king.Event))


def test_no_argument_is_named_for_a_piece_of_english():
    parts = [part for sentence in king.SENTENCES.values() for part in string.Formatter().parse(sentence)]
    names = {"player", "teammate", "to", "winners", "losers", "card", "customer", "wants", "order"}
    assert {field for _, field, _, _ in parts if field} == names | {"spot", "dollars", "clock"}


@pytest.mark.parametrize("game", GAMES)
def test_parse_reads_back_every_legal_action(game):
    for state, _, _ in list(random_steps(game, seed=1))[::3]:
        for player in king.to_act(state)[:2]:
            view, legal = seen(state, player), king.legal_actions(state, player)
            commands = [king.command(view, action) for action in legal]
            assert len(set(commands)) == len(legal)
            assert king.parse(view, legal, commands[-1]) == legal[-1]


def test_commands_use_names_and_add_a_hand_only_where_they_repeat():
    state = table(config(picky=True), hands=[["Ice", "Ice"], ["Critic", "Tea"]], display=["Plum Tea"])
    for action, text in {
        Pick(0, 3): "pick 3",
        PutBack(0, 1): "put back Ice (hand 1)",
        Place(1, 1, MILK_TEA): "place Tea on Milk Tea",
        Complete(0, ICED_TEA): "complete Iced Tea and draw",
        Complete(0, ICED_TEA, PLUM_TEA): "complete Iced Tea and take Plum Tea",
        Send(1, 0, 0): "send Critic to player 0",
        Serve(1, 1): "serve Tea",
        Finish(0): "finish",
    }.items():
        assert king.command(seen(state, action.player), action) == text
    assert king.command(seen(state), PutBack(1, 0)) == "put back the card (hand 0)"


def test_parse_forgives_case_and_abbreviations():
    state = table(hands=[["Milk"]])
    view, legal = seen(state, 0), king.legal_actions(state, 0)
    assert king.parse(view, legal, "  PL milk  on iced tea") == Place(0, 0, ICED_TEA)
    assert "could mean" in problems(king.parse, view, legal, "place milk")[0]


def test_words_refuse_what_is_not_of_this_game():
    view = seen(table())
    assert problems(king.command, view, Tick(1)) == [
        "action: expected an action of this game, not Tick(ms=1)"
    ]
    assert problems(king.narrate, view, 7) == ["event: expected an event of this game, not 7"]
    for event in (king.Placed(0, 0, 0, 99, None, True), king.ShopScored(2, (), 0)):
        assert "does not follow from the view" in problems(king.narrate, view, event)[0]
