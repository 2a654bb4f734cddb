"""The contract: bad input, the spec, and whole random games."""

import itertools
import random

import attrs
import pytest

from bubblegames import Tick, dumps, fly, loads
from bubblegames.fly import Discard, Draw, EndTurn, Equip, Hit, Reveal, Use
from tests.fly.pond import AXE, BOMB, DECK, SLING, SPEAR, SWORD, deal, deck_with, holding, play, refused
from tests.integers import Index
from tests.refusals import problems

STATE = holding("Sling", "Balm", damage=2)
VIEW = fly.view(STATE, 0)
CONFIG = STATE.config
WAITING, _ = play(holding(team_deck=["Sling", "Spear"]), Draw(0))
SHOP_FIRST = deal(deck=attrs.evolve(DECK, items=DECK.items[::-1]), shop=["Bomb"], phase="hit", damage=1)


@pytest.mark.parametrize(
    ("state", "action"),
    [
        (deal(current=1), Reveal(1)),
        (STATE, Draw(0)),
        (WAITING, Equip(0, SPEAR, 1)),
        (WAITING, Discard(0, SLING)),
        (STATE, Use(0, 1, 1)),
        (SHOP_FIRST, Hit(0, 1, 1)),
        (STATE, EndTurn(0)),
    ],
)
def test_an_index_never_wraps_round_or_is_coerced(state, action):
    assert fly.check(state, action) is None
    for field, value in attrs.asdict(action).items():
        for wrong in (-1, value + 2, bool(value), float(value), str(value), [value]):
            assert refused(state, attrs.evolve(action, **{field: wrong}))


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Draw(2), "no_such_player"),
        (Draw(False), "no_such_player"),
        (Tick(-1), "bad_tick"),
        (None, "unknown_action"),
        (fly.TurnBegan(0), "unknown_action"),
    ],
)
def test_what_is_no_move_of_this_game_is_refused(action, code):
    assert refused(STATE, action) == (code, None)


@pytest.mark.parametrize("player", [-1, 4, False, 0.0, "0"])
def test_a_bad_player_number_is_invalid_input(player):
    for function, first, last in ((fly.legal_actions, STATE, 1), (fly.view, STATE, 1), (fly.redact, (), 3)):
        assert problems(function, first, player)[0].startswith(
            f"player: must be a whole number from 0 to {last}"
        )


@pytest.mark.parametrize(
    ("call", "path", "wanted"),
    [
        (lambda: fly.new(7, seed=0), "config", "a Config of this game"),
        (lambda: fly.new(CONFIG, seed=0, setup=7), "setup", "a Setup of this game"),
        (lambda: fly.step(7, Draw(0)), "state", "a State of this game"),
        (lambda: fly.to_act(7), "state", "a State of this game"),
        (lambda: fly.legal_actions(7, 0), "state", "a State of this game"),
        (lambda: fly.view(7, 0), "state", "a State of this game"),
        (lambda: fly.validate(7), "state", "a State of this game"),
        (lambda: fly.outcome(7), "state", "a State of this game"),
        (lambda: fly.advance(7, fly.TurnBegan(0)), "view", "a View of this game"),
        (lambda: fly.advance(VIEW, 7), "event", "an event of this game"),
        (lambda: fly.redact(7, 0), "events", "a list of this game's events"),
        (lambda: fly.resample(7, VIEW, seed=0), "config", "a Config of this game"),
        (lambda: fly.resample(CONFIG, 7, seed=0), "view", "a View of this game"),
        (lambda: fly.text(7), "view", "a View of this game"),
        (lambda: fly.svg(7), "view", "a View of this game"),
        (lambda: fly.bot(7), "config", "a Config of this game"),
        (lambda: fly.describe(7), "card", "an Item, a PondEvent, an Attack or a Pondster"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_invalid_input(call, path, wanted):
    assert problems(call) == [f"{path}: expected {wanted}, not 7"]


def test_the_spec_finds_cards_by_name():
    state, find = (
        deal(items=[[None, "Sling"], ["Rock"]], shop=["Bomb"], team_deck=["Sword", "Axe"], current=1),
        fly.spec.names,
    )
    assert (fly.spec.name, fly.spec.rules, fly.spec.players(state.config)) == ("fly", 1, 2)
    assert {("Bomb", BOMB), ("Axe", AXE)} < set(find(state, 0, "item")) == set(find(state, None, "shop"))
    assert list(find(state, 0, "slot")) == [("Sling", 1)]
    assert [list(find(state, player, "slot")) for player in (1, None, 2, -2)] == [[("Rock", 0)]] * 4
    assert (list(find(state, 0, "place")), list(find(state, 0, "amount"))) == ([("Bomb", 0)], [])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_play_ends_and_keeps_the_laws(players):
    dice, config = random.Random(players), fly.Config(players=players, deck=DECK)
    state = fly.new(config, seed=players)
    ids = range(len(DECK.items))
    for steps in itertools.count():
        frog, view = state.current, fly.view(state, None)
        legal = fly.legal_actions(state, frog)
        tried = [Reveal(frog), Draw(frog), EndTurn(frog), *(Discard(frog, item) for item in ids)]
        tried += [Equip(frog, item, slot) for item in ids for slot in range(2)]
        tried += [Use(frog, slot, target) for slot in range(2) for target in (None, *range(4))]
        tried += [Hit(frog, amount, shop) for amount in range(9) for shop in (None, SWORD, BOMB, AXE)]
        assert {action for action in tried if fly.check(state, action) is None} == set(legal)
        twin = fly.resample(config, view, seed=steps)
        assert (fly.view(twin, frog), fly.legal_actions(twin, frog)) == (view, legal)
        if not legal:
            break
        state, events = play(state, dice.choice(legal))
        assert loads(dumps(events), tuple[fly.Event, ...]) == events
    assert fly.outcome(state) is not None


def test_a_game_saved_at_every_step_plays_on_exactly_as_the_original():
    dice, state = random.Random(0), fly.new(fly.Config(players=4, timer=3, deck=DECK), seed=2**100)
    loaded, shuffles = state, 0
    while fly.to_act(state):
        action = dice.choice(fly.legal_actions(state, state.current))
        state, events = fly.step(state, action)
        loaded = fly.step(loads(dumps(loaded), fly.State), action).state
        shuffles += sum(isinstance(event, fly.Reshuffled) for event in events)
        assert loaded == state
    assert shuffles


def test_an_event_that_does_not_fit_the_view_is_named():
    card = VIEW.frogs[0].slots[0].card
    for event in (
        fly.FrogChosen(0, card, 2),
        fly.ShopHit(0, card, 0, 1, -1),
        fly.ItemLifted(0, card, 2, fly.Depth.DEEP),
    ):
        [problem] = problems(fly.advance, VIEW, event)
        assert problem == f"event: this {type(event).__name__} does not follow from the view"


def test_an_invalid_state_cannot_spoil_another_games_events():
    state = fly.new(fly.Config(deck=DECK, hit_points=777), seed=0, setup=fly.Setup(attack="Nip"))
    fly.step(attrs.evolve(state, hit_points=(777.0, 777.0)), Reveal(0))
    assert '"hit_points": 776}' in dumps(fly.step(state, Reveal(0)).events)


def test_any_integer_is_an_int():
    zero, one = Index(0), Index(1)
    assert fly.legal_actions(STATE, zero) == fly.legal_actions(STATE, 0) != fly.legal_actions(STATE, one)
    assert dumps(fly.step(STATE, Use(zero, one, one))) == dumps(fly.step(STATE, Use(0, 1, 1)))
    assert fly.view(STATE, one) == VIEW
    config, setup = fly.Config(first=one), fly.Setup(hit_points=[one], timer=one)
    plain = fly.new(fly.Config(first=1), seed=1, setup=fly.Setup(hit_points=[1], timer=1))
    assert fly.new(config, seed=one, setup=setup) == plain


def test_a_refusal_blames_a_wrong_type():
    assert refused(STATE, Use(0, 1.0)) == ("no_such_slot", "F7")
    assert fly.check(STATE, Use(0, 1.0)).message == "The slot must be a whole number, not a float."


def test_a_save_with_full_pools_plays_into_states_that_load():
    deck = deck_with(item=[fly.Damage(9), fly.ShopDamage(9), fly.Boost(9), fly.Weaken(9)])
    for bonus in (10**7, -(10**7)):
        state = attrs.evolve(holding("It", deck=deck), damage=10**7, shop_damage=10**7 - 1, bonus=bonus)
        after, _ = play(state, Use(0, 0))
        assert (after.damage, after.shop_damage) == (10**7, 10**7)
        play(after, EndTurn(0))


def test_the_spec_knows_that_the_frogs_are_one_side():
    won, events = play(holding(pondster="Pike", damage=7), Hit(0, 7))
    assert (fly.spec.sides(CONFIG), fly.spec.scores(fly.view(won, None))) == (((0, 1),), (3, 3))
    assert (fly.spec.ending(won), fly.spec.ending(STATE), fly.spec.due_ms(STATE)) == (events[-1:], (), None)
    assert fly.spec.skilled_bot(CONFIG, "easy") == fly.bot(CONFIG, skill="Easy") != fly.bot(CONFIG)
    assert fly.recommended(players=3) == fly.Config(players=3)
