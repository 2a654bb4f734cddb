"""A valid document of each kind, and a way to use whatever loads, for tests and the fuzzer."""

import tomllib
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from bubblegames import InvalidInput, Tick, dropper, dumps, fly, king, loads, to_data
from bubblegames._cli import files
from bubblegames._core.rng import Stream
from bubblegames.record import Record
from bubblegames.scenario import Scenario, ScenarioFailure

ROOT = Path(__file__).parent.parent
TYPED = [
    ROOT / "bubblegames/king/deck.toml",
    ROOT / "bubblegames/fly/standard.toml",
    *sorted((ROOT / "bubblegames/dropper/levels").glob("*.toml"))[9::10],
    *sorted((ROOT / "examples/scenarios").glob("*.toml")),
]
SAVED = sorted((ROOT / "tests/snapshots/stored/format-1").glob("*.json"))


def as_data(path):
    text = path.read_text(encoding="utf-8")
    return tomllib.loads(text) if path.suffix == ".toml" else loads(text, object)


def open_and_use(data):
    """Returns whether the document was accepted. Anything but a clean refusal or clean play raises."""
    try:
        _, value = files.load(data, is_json=False)
        game, state = starting(value)
    except (InvalidInput, ScenarioFailure):
        return False
    if game:
        play_on(game, state)
    return True


def starting(value):
    match value:
        case king.Deck() | fly.Deck():
            game = king if isinstance(value, king.Deck) else fly
            return game, game.new(game.Config(deck=value), seed=0)
        case dropper.Level():
            return dropper, dropper.new(dropper.Config(mode="campaign", level=value), seed=0)
        case Scenario():
            return value.game, value.run().state
        case Record():
            return value.game, value.at(len(value) // 2).state
        case dropper.Progress():
            value.next_level(dropper.levels())
            return None, None
    return next(game for game in files.GAMES.values() if isinstance(value, game.State)), value


def play_on(game, state):
    dice = Stream(0, "play on")
    for player in game.to_act(state)[:1]:
        view = game.view(state, player)
        assert game.text(view)
        assert ElementTree.fromstring(game.svg(view)).tag.endswith("svg")
        game.validate(game.resample(state.config, view, seed=0))
    for _ in range(40):
        if not (players := game.to_act(state)):
            assert game.outcome(state)
            break
        legal = game.legal_actions(state, dice.pick(players))
        state = game.step(state, Tick(2500) if dice.chance(0.2) else dice.pick_by_kind(legal)).state
    assert loads(dumps(state), game.State) == state
    assert to_data(game.view(state, None))


def parse_board(text):
    with suppress(InvalidInput):
        board = dropper.Board.parse(text)
        assert dropper.Board.parse(str(board)) == board
        dropper.resolve(board, dropper.Piece.GRAVITY, 1, 3)
