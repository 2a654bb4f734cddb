"""One value of every public class of release 1.0.0, which that release pickled and wrote as JSON.

The files were written by that release, and are never written again.
"""

import enum
import random

import attrs

from bubblegames import (
    IllegalAction,
    InvalidInput,
    Problem,
    Rng,
    Tick,
    arena,
    bots,
    dropper,
    fly,
    king,
    testing,
)
from bubblegames.scenario import Do, Expect, Scenario, ScenarioFailure
from tests.snapshots.sent import FORMAT_1, NAMES, stored_record

PICKLES = FORMAT_1 / "values.pickle"
JSON = FORMAT_1 / "values.written.txt"


def parts(value):
    """The value, and all that it holds in its public fields."""
    yield value
    if attrs.has(type(value)):
        inner = [getattr(value, field.name) for field in attrs.fields(type(value)) if field.name[0] != "_"]
    else:
        inner = value if isinstance(value, tuple | list) else ()
    for part in inner:
        yield from parts(part)


def random_play(game, config, seed):
    dice, state = random.Random(seed), game.new(config, seed=seed)
    while players := game.to_act(state):
        legal = game.legal_actions(state, players[int(dice.random() * len(players))])
        action = legal[int(dice.random() * len(legal))]
        state, events = game.step(state, action)
        yield action, events


def remembering_bot(game, config):
    state, bot = game.new(config, seed=1), game.bot(config)
    events = ()
    for seed in range(6):
        if 0 in game.to_act(state):
            view, legal = game.view(state, 0), game.legal_actions(state, 0)
            action, bot = bot.act(view, legal, game.redact(events, 0), seed=seed)
            state, events = game.step(state, action)
    return bot


def examples():
    level = dropper.levels()[0]
    start = won = dropper.new(dropper.Config(mode="campaign", level=level), seed=0)
    for action in level.solution:
        won = dropper.step(won, action).state
    refusal = fly.check(fly.new(fly.Config(), seed=1), fly.Reveal(1))
    yield from (Rng(7, "dice", 3), Tick(16), refusal, Problem("players", "too many"))
    yield king.Setup(orders=[[king.DrinkSetup("Bubble Tea", ["Milk"])]], spots=[king.SpotSetup(4, "Ice")])
    yield fly.Setup(attack=fly.AtDepth("Tail Slap", "deep"), shop=[fly.Damaged("Bullfrog Drum", 1)])
    yield dropper.Setup(towers=[dropper.TowerSetup(floor=1)])
    yield dropper.solve(start), dropper.ledger([won]), dropper.Progress().after(won)
    yield dropper.trace(level.board, dropper.Piece.FIRE, 1, 2)
    yield dropper.resolve(level.board, dropper.Piece.FIRE, 1, 2)
    report = arena.simulate(fly, fly.Config(), bots.Random(), seeds=3)
    yield report, report.length, bots.Search(fly, fly.Config(), iterations=5)
    step = Do(fly.Reveal, player=0, expect=Expect(events=["event_revealed"]), note="the start")
    yield Scenario(fly, fly.Config(), step, name="A reveal").steps
    yield Scenario(fly, fly.Config(), step, name="A reveal")
    yield IllegalAction(refusal), InvalidInput([Problem("seed", "too big")], "a.toml")
    yield ScenarioFailure("it fails", 2), testing.LawBroken("it is broken", 4, stored_record(NAMES[0]))
    scarce = king.Deck(
        [king.Order(f"Drink {number}", 10, ["Tea"]) for number in range(20)],
        [king.Ingredient("Tea", 1), king.Ingredient("Ice", 3)],
        [king.Customer("Ann", "Tea")],
    )
    for game, config in (
        (king, king.Config(picky=True, deck=scarce)),
        (fly, fly.Config(hit_points=3)),
        (dropper, dropper.Config(mode="versus", width=5, tide=5)),
    ):
        for seed in range(30):
            yield from random_play(game, config, seed)
    for name in NAMES:
        record = stored_record(name)
        for given, step in record.steps():
            yield given, step.events, record.game.view(step.state, 0)


def samples():
    """The values by name: whole games' parts by their variant, and then the first of each other class."""
    found = {"bots.Random": bots.Random()}
    for name in NAMES:
        record = stored_record(name)
        step = record.at(len(record) // 2)
        found |= {f"{name} record": record, f"{name} step": step, f"{name} config": record.config}
    for game in (king, fly, dropper):
        found[f"{game.spec.name} bot"] = remembering_bot(game, game.Config())
        found[f"{game.spec.name} spec"] = game.spec
    for example in [*(found[f"{name} step"] for name in NAMES), *examples()]:
        for part in parts(example):
            package, _, rest = type(part).__module__.partition(".")
            if package == "bubblegames":
                found.setdefault(f"{rest.partition('.')[0]}.{type(part).__name__}", part)
    for game in (king, fly, dropper):
        for name in game.__all__:
            if isinstance(words := getattr(game, name), enum.EnumType):
                found.setdefault(f"{game.spec.name}.{name}", next(iter(words)))
    return found
