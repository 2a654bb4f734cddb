"""A typed command is the move that was meant, or is refused."""

import pickle
import random
from functools import partial

import attrs
import pytest

from bubblegames import IllegalAction, InvalidInput, dropper, dumps, fly, house, king
from bubblegames._core.text.commands import parse_command


@attrs.frozen
class Bet:
    text: str


@attrs.frozen
class Betray:
    text: str


@attrs.frozen
class EndTurn:
    text: str = "end turn"


OWN = [
    *map(Bet, ["bet 10", "bet 12", "bet 3 -1", "bet Crème Tea", "northeast"]),
    Betray("betray 4"),
    EndTurn(),
]


def own(text, legal=OWN):
    """Parse in a game whose commands are plain text."""
    return parse_command(lambda _, action: action.text, None, legal, text, kinds=Bet | Betray | EndTurn).text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((action.text, action.text) for action in OWN),
        ("  BET cre\u0300me  tea\r\n", "bet Crème Tea"),
        ("endturn", "end turn"),
        ("e", "end turn"),
        ("bet10.", "bet 10"),
        ("ｂ １２", "bet 12"),
        ("b 3 \u2212\u200b1", "bet 3 -1"),
    ],
)
def test_a_command_is_read_however_it_was_typed(typed, meant):
    assert own(typed) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((text, "you cannot") for text in ("bet 3", "bet 4", "bet crème", "bet tea", "north", "bet 1 0")),
        *((text, "no command was typed; try") for text in ("", " \n")),
        ("bet 1", 'try "bet 10", "bet 12"'),
        ("ned turn", 'try "end turn"'),
        ("e" * 2_001, "at most 2,000"),
        (None, "is text"),
    ],
)
def test_what_is_not_one_command_names_the_nearest(typed, message):
    with pytest.raises(InvalidInput, match=message):
        own(typed)


def test_with_no_legal_action_there_is_nothing_to_type():
    with pytest.raises(InvalidInput, match="nothing"):
        own("bet 1", ())


def read(game, state, text, player=0, **more):
    """The action, or None for a refusal."""
    view, legal = game.view(state, player), game.legal_actions(state, player)
    try:
        return parse_command(game.spec.command, view, legal, text, kinds=game.spec.action, **more)
    except InvalidInput:
        return None


def test_each_word_keeps_its_role_in_king():
    state = king.new(
        king.Config(), seed=1, setup=king.Setup(orders=[["Taro Milk", "Bubble Tea"]], hands=[["Ice"]])
    )
    order = king.view(state, 0).shops[0].orders[0].order.id
    for text in (
        "place Milk",
        "place Taro Milk",
        "place ice on milk",
        "place ice on taro",
        "complete taro milk",
    ):
        assert read(king, state, text) is None
    for text in (f"place ice on #{order}", "pl i taro m", "place on taro milk", "place hand 0 on Taro Milk."):
        assert read(king, state, text) == king.Place(0, 0, order)
    for text in ("Pick 12.", "pick spot 12", "pick up 12", "p12"):
        assert read(king, state, text) == king.Pick(0, 12)
    with pytest.raises(InvalidInput, match=r'could mean "pick 0", .* more'):
        king.parse(king.view(state, 0), king.legal_actions(state, 0), "pick")


def test_the_item_that_would_be_discarded_is_not_the_one_to_equip():
    setup = fly.Setup(items=[["Reed Spear"]], team_deck=["Pebble Sling", "Belly Flop"], phase="use")
    state = fly.step(
        fly.new(fly.Config(), seed=1, setup=attrs.evolve(setup, phase="draw")), fly.Draw(0)
    ).state
    assert [read(fly, state, text) for text in ("equip reed spear", "equip reed", "e reed 0")] == [None] * 3
    assert read(fly, state, "e peb 1") == fly.Equip(0, fly.view(state, 0).pending[0].id, 1)


def with_short_names(cards, make):
    """The cards, and others that are named as their first word and as their first letters."""
    short = {name for card in cards for name in (card.name.split()[0], card.name[:3])}
    return [*cards, *(make(cards[0], name=name) for name in sorted(short - {card.name for card in cards}))]


KING, FLY = king.standard_deck(), fly.standard_deck()
ODD_KING = attrs.evolve(
    KING,
    orders=with_short_names(KING.orders, attrs.evolve),
    ingredients=with_short_names(KING.ingredients, attrs.evolve),
)
ODD_FLY = attrs.evolve(FLY, items=with_short_names(FLY.items, attrs.evolve))


@attrs.frozen
class Fin:
    player: int


class Fins(house.Rule):
    actions = (Fin,)


GAMES = {
    "king": (king, king.Config()),
    "picky": (king, king.Config(picky=True)),
    "odd king": (king, king.Config(deck=ODD_KING)),
    "variant": (house.variant(king, "commands", Fins()), king.Config()),
    "fly": (fly, fly.Config()),
    "odd fly": (fly, fly.Config(deck=ODD_FLY)),
    "dropper": (dropper, dropper.Config(players=2)),
}


def positions(game, config, count):
    """States of random games, each with a player who can act."""
    rng, found = random.Random(1), []
    while len(found) < 8 * count:
        state = game.new(config, seed=len(found))
        while (players := game.to_act(state)) and len(found) < 8 * count:
            found.append((state, player := rng.choice(players)))
            legal = game.legal_actions(state, player)
            kind = rng.choice([*dict.fromkeys(map(type, legal))])
            state = game.step(state, rng.choice([each for each in legal if type(each) is kind])).state
    return rng.sample(found, count)


def meaning(config, view, action):
    """What an action does, with cards by name, so that it can be compared across positions."""
    fields = attrs.asdict(action)
    del fields["player"]
    if "hand" in fields:
        fields["hand"] = view.seats[action.player].hands[action.hand].card
    if isinstance(action, fly.Use):
        fields["slot"] = view.frogs[action.player].slots[action.slot].card.name
    for field, cards in (("order", "orders"), ("take", "orders"), ("item", "items"), ("shop", "items")):
        if fields.get(field) is not None:
            fields[field] = getattr(config.deck, cards)[fields[field]].name
    return type(action), fields


@pytest.mark.parametrize("name", GAMES)
def test_another_positions_command_or_any_cards_name_is_that_move_or_is_refused(name):
    game, config = GAMES[name]
    rng, places, commands, played = random.Random(2), positions(game, config, 10), {}, 0
    for state, player in places:
        view = game.view(state, player)
        for action in game.legal_actions(state, player):
            if getattr(action, "spot", 0) < 2:
                commands[str(game.spec.command(view, action))] = meaning(config, view, action)
    deck = getattr(config, "deck", None)
    cards = {card.name for kind in ("orders", "ingredients", "items") for card in getattr(deck, kind, ())}
    for state, player in places:
        view = game.view(state, player)
        legal = [each for each in game.legal_actions(state, player) if getattr(each, "spot", 0) < 2]
        said = {action: game.spec.command(view, action) for action in legal}

        def parse(text, legal=legal, said=said):
            try:
                return parse_command(dict.get, said, legal, text, config=rng.choice([None, config]))
            except InvalidInput:
                return None

        for text in rng.sample(sorted(commands), min(len(commands), 40)):
            if action := parse(text):
                played += 1
                assert meaning(config, view, action) == commands[text], text
        verbs = {text.split()[0] for text in said.values()} & {"place", "equip", "use", "discard", "serve"}
        for text, card in ((f"{verb} {card}", card) for verb in sorted(verbs) for card in sorted(cards)):
            for action in filter(None, [parse(text), parse(f"{text} 0")]):
                assert next(iter(meaning(config, view, action)[1].values())) == card, text
    assert played


@pytest.mark.parametrize("name", GAMES)
def test_any_action_has_a_command_of_its_own_in_any_view(name):
    game, config = GAMES[name]
    known = {"kinds": game.spec.action, "config": config}
    for state, player in positions(game, config, 2):
        view, every = game.view(state, player), game.spec.all_actions(config, player)
        commands = {game.spec.command(view, action): action for action in every}
        assert len(commands) == len(every)
        text = random.Random(3).choice(sorted(commands))
        assert parse_command(game.spec.command, view, every, text.upper(), **known) == commands[text]


def test_a_move_that_has_just_gone_is_found_among_the_others():
    state = king.step(king.new(king.Config(), seed=1), king.Pick(1, 10)).state
    assert read(king, state, "pick 10") is None
    with pytest.raises(IllegalAction, match="card_gone"):
        read(king, state, "p 10", others=king.all_actions(state.config, 0), check=partial(king.check, state))


def test_the_config_lets_any_decks_names_be_cut_short():
    config = king.Config(deck=ODD_KING)
    state = king.new(config, seed=1, setup=king.Setup(hands=[["Pearls"]]))
    assert read(king, state, "put back pear") is None
    assert read(king, state, "put back pear", config=config) == king.PutBack(0, 0)
    assert read(king, state, "put back pea", config=config) is None


@pytest.mark.parametrize(
    ("game", "kind"),
    [(king, king.Pick), (fly, fly.Hit), (dropper, dropper.Drop)],
    ids=["king", "fly", "dropper"],
)
def test_a_command_is_ordinary_text_and_holds_no_huge_number(game, kind):
    view = game.view(game.new(game.Config(), seed=1), 0)
    text = game.command(view, kind(0, 1))
    assert type(pickle.loads(pickle.dumps(text))) is str
    assert dumps(text) == f'"{text}"'
    with pytest.raises(InvalidInput, match="a huge number"):
        game.command(view, kind(0, 10**5000))


def test_the_name_of_a_house_rules_action_is_not_short_for_another():
    game, config = GAMES["variant"]
    view, legal = game.view(game.new(config, seed=1), 0), [king.Finish(0)]
    assert game.spec.parse(view, legal, "fini") == king.Finish(0)
    with pytest.raises(InvalidInput, match="you cannot"):
        game.spec.parse(view, legal, "fin")
