"""The contract: bad input, frames, resamples, the spec, and whole random games."""

import itertools
import random

import attrs
import pytest

from bubblegames import Tick, dumps, fly, loads
from bubblegames.fly import Discard, Draw, EndTurn, Equip, Hit, Reveal, Use
from tests.fly.pond import AXE, BOMB, DECK, SLING, SPEAR, SWORD, deal, holding, names, play, refused, revealed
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
        (lambda: fly.outcome(7), "state", "a State of this game"),
        (lambda: fly.advance(7, fly.TurnBegan(0)), "view", "a View of this game"),
        (lambda: fly.advance(VIEW, 7), "event", "an event of this game"),
        (lambda: fly.redact(7, 0), "events", "a sequence of this game's events"),
        (lambda: fly.resample(7, VIEW, seed=0), "config", "a Config of this game"),
        (lambda: fly.resample(CONFIG, 7, seed=0), "view", "a View of this game"),
        (lambda: fly.text(7), "view", "a View"),
        (lambda: fly.svg(7), "view", "a View"),
        (lambda: fly.bot(7), "config", "a Config of this game"),
        (lambda: fly.describe(7), "card", "an Item, a PondEvent, an Attack or a Pondster"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_invalid_input(call, path, wanted):
    assert problems(call) == [f"{path}: expected {wanted}, not 7"]


def test_an_event_that_does_not_fit_is_invalid_input():
    assert problems(fly.advance, VIEW, fly.Splashed(5)) == [
        "event: Splashed(player=5) does not fit this view"
    ]
    assert problems(fly.redact, [7], None) == ["events: expected a sequence of this game's events, not [7]"]


def frames(state, action):
    events = fly.step(state, action).events
    views = list(itertools.accumulate(events, fly.advance, initial=fly.view(state, 0)))
    return dict(zip(map(type, events), views[1:], strict=True))


def test_frames_show_a_card_until_it_is_discarded():
    after = frames(holding("Rock"), Use(0, 0))
    assert (after[fly.ItemUsed].frogs[0].slots[0].depth, after[fly.ItemDiscarded].frogs[0].slots[0]) == (
        "deep",
        None,
    )
    after = frames(deal(attack="Gulp", hit_points=[1]), Reveal(0))
    assert (after[fly.AttackDropped].attack.depth, after[fly.AttackDiscarded].attack) == ("deep", None)
    assert [after[kind].frogs[0].splashed for kind in (fly.FrogHurt, fly.Splashed)] == [False, True]
    assert fly.text(after[fly.AttackDiscarded]) != fly.text(after[fly.AttackPlaced])


def test_frames_show_the_last_hit_and_then_the_empty_place():
    after = frames(holding(damage=4), Hit(0, 4))
    assert (after[fly.PondsterHit].pondster.damage, after[fly.PondsterDefeated].pondster) == (4, None)
    after = frames(holding(damage=4), Hit(0, 3, SWORD))
    assert (after[fly.ShopHit].shop[0].damage, after[fly.ItemPopped].shop[0]) == (3, None)


def test_a_resample_shuffles_every_deck():
    config = fly.Config()
    view = fly.view(fly.new(config, seed=0), 0)
    twins = [fly.resample(config, view, seed=seed) for seed in range(3)]
    assert fly.resample(config, view, seed=0) == twins[0]
    for deck in ("_team_deck", "_shop_deck", "_event_deck", "_attack_deck"):
        assert len({getattr(twin, deck) for twin in twins}) == 3


def test_a_resample_keeps_a_bought_item_in_the_team_deck():
    state = deal(4, team_deck=["Axe"], team_discards=["Pin", "Rock"], phase="draw")
    twin = fly.resample(state.config, fly.view(state, 0), seed=9)
    assert names(fly.view(play(twin, Draw(0))[0], 0).pending)[0] == "Axe"


def test_a_view_that_fits_no_state_is_not_resampled():
    misfit = "view: this is not a view of a game with this config"
    for view, expected in [
        (attrs.evolve(VIEW, max_timer=9), misfit),
        (attrs.evolve(VIEW, current=5), misfit),
        (attrs.evolve(VIEW, timer=9), f"{misfit}: timer: must be a whole number from 0 to 8, not 9"),
        (attrs.evolve(VIEW, attack=None), f"{misfit}: attack: one is always in play between steps"),
        (attrs.evolve(VIEW, team=7), "view.team: expected a Pile, not 7"),
    ]:
        assert problems(fly.resample, CONFIG, view, seed=0) == [expected]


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


def test_lost_and_won_games_can_be_resampled():
    for state, _ in (
        revealed(event=[fly.Hurt(10)], timer=1),
        play(holding(pondster="Pike", damage=7), Hit(0, 7)),
    ):
        assert fly.outcome(fly.resample(state.config, fly.view(state, 0), seed=0)) == fly.outcome(state)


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


def test_a_shop_with_an_empty_place_can_be_resampled():
    view = fly.view(deal(team_deck=["Sword", "Axe"]), 0)
    assert fly.view(fly.resample(CONFIG, view, seed=0), 0) == view


def test_an_invalid_state_cannot_spoil_another_games_events():
    state = fly.new(fly.Config(deck=DECK, hit_points=777), seed=0, setup=fly.Setup(attack="Nip"))
    fly.step(attrs.evolve(state, hit_points=(777.0, 777.0)), Reveal(0))
    assert '"hit_points": 776}' in dumps(fly.step(state, Reveal(0)).events)
