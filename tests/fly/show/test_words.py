"""Events as sentences, and actions as commands."""

import random
import string
from typing import get_args

import attrs
import pytest

from bubblegames import dumps, fly, loads
from bubblegames.fly import AtDepth, Damage, Discard, Draw, EndTurn, Equip, Hit, Item, Reveal, Use
from tests.fly.options import OPTIONS
from tests.fly.pond import DECK, SWORD, TWIG, deal, holding, play
from tests.refusals import problems

GUARDED = attrs.evolve(
    DECK, events=[fly.PondEvent("Sun", [fly.Shrink(2), fly.Grow(), fly.Would("hit", [fly.Gain(1)])])]
)
LUCKY = attrs.evolve(
    DECK, events=[fly.PondEvent("Sun", [fly.Shrink(), fly.Roll([]), fly.Roll([], sides=2), fly.Retrieve()])]
)
CONFIGS = [
    fly.Config(players=3),
    *OPTIONS.values(),
    *(fly.Config(deck=deck) for deck in (DECK, GUARDED, LUCKY)),
]


def moves(config, seed):
    """A game of the bot's, with a random move now and then."""
    dice, bot, state = random.Random(seed), fly.bot(config), fly.new(config, seed=seed)
    while fly.to_act(state):
        view, legal = fly.view(state, 0), fly.legal_actions(state, state.current)
        action = dice.choice(legal) if dice.random() < 0.2 else bot.act(view, legal, (), seed=0)[0]
        state, events = fly.step(state, action)
        yield view, legal, events


def commands(state):
    view, legal = fly.view(state, 0), fly.legal_actions(state, 0)
    said = [fly.command(view, action) for action in legal]
    assert tuple(fly.parse(view, legal, text) for text in said) == legal
    return said


def test_every_sentence_is_used_and_its_key_and_args_alone_give_it():
    keys, kinds = set(), set()
    state = deal(items=[["Sling"], ["Rock"]])
    trades = [
        (fly.view(state, 0), (), fly.move_item(state, 0, 0, *to).events) for to in ((0, 1), (1, 0), (1, 1))
    ]
    games = [move for config in CONFIGS for seed in range(4) for move in moves(config, seed)]
    for view, _, events in trades + games:
        for event in events:
            phrase = fly.narrate(view, event, names=["Ann", "Bo", "Cy"])
            assert fly.SENTENCES[phrase.key].format(**phrase.args) == phrase.text
            if phrase.key not in keys:
                fields = {field for _, field, _, _ in string.Formatter().parse(fly.SENTENCES[phrase.key])}
                assert set(phrase.args) == fields - {None}
                assert loads(dumps(phrase), type(phrase)) == phrase
            keys.add(phrase.key)
            kinds.add(type(event))
            view = fly.advance(view, event)
    assert kinds == set(get_args(fly.Event))
    assert keys == set(fly.SENTENCES)


def test_every_legal_action_has_a_command_of_its_own_that_reads_back():
    kinds = set()
    for view, legal, _ in (move for config in CONFIGS for move in moves(config, 1)):
        assert tuple(fly.parse(view, legal, fly.command(view, action)) for action in legal) == legal
        kinds.update(map(type, legal))
    assert kinds == set(get_args(fly.Action))


def test_a_turn_reads_as_a_commentary():
    state, lines = deal(items=[["Rock"]], event_deck=["Sun"], attack="Nip"), []
    for action in (Reveal(0), Use(0, 0), Hit(0, 4), EndTurn(0)):
        view = fly.view(state, None)
        state, events = fly.step(state, action)
        for event in events:
            phrase, view = fly.narrate(view, event, names=["Ann"]), fly.advance(view, event)
            lines += [] if phrase.bookkeeping else [phrase.text]
    assert lines == [
        "Ann reveals Sun.",
        "The timer shrinks by 1, to 7.",
        "Newt attacks with Nip.",
        "Ann loses 1 HP, and has 9 left.",
        "Ann uses Rock.",
        "Ann discards Rock.",
        "Ann gains 5 damage, and has 5 to spend.",
        "Ann hits Newt for 4, leaving it 0 HP.",
        "Ann defeats Newt!",
        "Eel takes the lily pad, with 6 HP.",
        "Ann's turn ends, and 1 damage is lost.",
        "It is Frog 1's turn.",
    ]


def test_a_command_that_throws_an_item_away_says_so():
    assert commands(holding("Rock", "Balm", shop_damage=1)) == [
        "draw",
        "use Rock, discarding it",
        "use Balm on frog 0",
        "use Balm on frog 1",
        "hit Sword for 1",
        "hit Bomb for 1",
        "end turn",
    ]
    assert commands(play(holding("Rock", damage=3), Hit(0, 3, SWORD))[0]) == [
        "equip Sword in slot 0, discarding Rock",
        "equip Sword in slot 1",
        "discard Sword",
    ]


def test_cards_of_one_name_are_told_apart():
    assert commands(holding("Twig", "Twig"))[1:3] == ["use Twig in slot 0", "use Twig in slot 1"]
    drawn, _ = play(holding(team_deck=["Twig", "Twig"]), Draw(0))
    assert commands(drawn)[2::3] == [f"discard Twig #{TWIG}", f"discard Twig #{TWIG + 1}"]
    deck = attrs.evolve(DECK, pondsters=[fly.Pondster("sword", 5)])
    assert commands(holding(deck=deck, phase="hit", damage=1))[:2] == [
        "hit the Pondster for 1",
        f"hit Sword #{SWORD} for 1",
    ]


@pytest.mark.parametrize("name", ["Balm on frog 1", "Balm, discarding it", "\x1b[2J {0}", "珍珠 2"])
def test_no_name_makes_two_commands_alike(name):
    deck = attrs.evolve(DECK, items=[*DECK.items, Item(name, "surface", [Damage(1)])])
    said = commands(holding(name, AtDepth("Balm", "deep"), deck=deck))
    assert len(set(said)) == 5
    assert all(text.isprintable() for text in said)


def test_a_command_may_be_cut_short():
    state, _ = play(holding("Rock", team_deck=["Sling", "Spear"]), Draw(0))
    view, legal = fly.view(state, 0), fly.legal_actions(state, 0)
    assert [fly.parse(view, legal, text) for text in ("e spear slot 0", "DISCARD sling")] == [
        Equip(0, 1, 0),
        Discard(0, 0),
    ]


def test_words_refuse_what_does_not_fit():
    view = fly.view(holding(), 0)
    assert problems(fly.command, view, 7) == ["action: expected an action of this game, not 7"]
    assert problems(fly.command, view, Use(0, "1")) == ['action: its slot cannot be "1"']
    assert problems(fly.narrate, view, 7) == ["event: expected an event of this game, not 7"]
    assert problems(fly.narrate, view, fly.TimerShrank(1, 1), names="Ann")[0].startswith("names: ")
    empty = attrs.evolve(view, pondster=None)
    assert problems(fly.narrate, empty, fly.PondsterRecovered(1, 1))[0].endswith(
        "does not follow from the view"
    )


def test_cards_whose_names_only_look_alike_are_told_apart_by_what_can_be_typed():
    twins = [Item(name, "surface", [Damage(1)]) for name in ("Newt's Bane", "Newt\u2019s Bane\u200b")]
    config = fly.Config(deck=attrs.evolve(DECK, items=[*DECK.items, *twins]))
    state = fly.new(config, seed=0, setup=fly.Setup(items=[[twin.name for twin in twins]]))
    state = fly.step(state, Reveal(0)).state
    view, legal = fly.view(state, 0), fly.legal_actions(state, 0)
    assert fly.parse(view, legal, "use newt's bane in slot 1") == Use(0, 1)
