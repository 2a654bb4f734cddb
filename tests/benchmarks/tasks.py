"""What `speed` times. It uses only names that the last release has too.

A task prepares its input and gives the work to time. The length of its result is the units done.
"""

import itertools
import pickle
import random
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import attrs

import bubblegames
from bubblegames import (
    Tick,
    arena,
    bots,
    dropper,
    dumps,
    dumps_toml,
    fly,
    king,
    loads,
    loads_toml,
    rl,
    scenario,
)
from bubblegames.record import load_record, new_record
from bubblegames.table import load_table, new_table

SEEDS = range(9_000, 9_004)
FOLDER = tempfile.TemporaryDirectory()


def tenfold(deck, *kinds):
    def copies(cards):
        return [attrs.evolve(card, name=f"{card.name} {copy}") for copy in range(10) for card in cards]

    return attrs.evolve(deck, **{kind: copies(getattr(deck, kind)) for kind in kinds})


def large_king():
    deck = tenfold(king.standard_deck(), "orders")
    stock = [attrs.evolve(kind, count=kind.count * 10) for kind in deck.ingredients]
    return king.Config(deck=attrs.evolve(deck, ingredients=stock))


# Every option whose default has changed is given, so that both releases play the same games.
race = partial(dropper.Config, breach_loses=False, nudges=True)
GAMES = {
    "king": (king, king.Config()),
    "king x10": (king, large_king()),
    "fly": (fly, fly.Config()),
    "fly x10": (fly, fly.Config(deck=tenfold(fly.standard_deck(), "items", "events", "attacks"))),
    "dropper": (dropper, race()),
    "dropper x10": (dropper, race(width=22, height=32, rise_turns=1)),
    "versus": (dropper, dropper.Config(mode="versus", nudges=True)),
}


def each(function, items):
    items = list(items)
    return lambda: [function(item) for item in items]


def some(items, count=40):
    """An even sample, from all stages of a game."""
    items = list(items)
    return items[:: len(items) // count or 1]


def copied(items):
    """So many copies that no cache can still hold one when its turn comes again."""
    stored = pickle.dumps(items := list(items))
    return [item for _ in range(1 + 1_500 // len(items)) for item in pickle.loads(stored)]


@cache
def tables(game, config):
    """A table of normal bots, second by second, for a game or its first five minutes."""
    played = [new_table(game, config, seed=SEEDS[0], bots=dict.fromkeys(range(config.players), "normal"))]
    while not played[-1].outcome and len(played) < 300:
        played.append(played[-1].wait(1_000))
    return played


def states(game, config):
    return [table.record.state for table in some(tables(game, config))]


def views(game, config):
    return [game.view(state, 0) for state in states(game, config)]


def frames(game, config):
    """Events, each with the view just before it."""
    state = game.new(config, seed=SEEDS[0])
    for _, step in itertools.islice(tables(game, config)[-1].record.steps(), 100):
        view, state = game.view(state, 0), step.state
        for event in game.redact(step.events, 0):
            yield view, event
            view = game.advance(view, event)


def random_play(game, config):
    def work():
        choose, steps = random.Random(0).choice, 0
        for seed in range(20):
            state = game.new(config, seed=seed)
            while players := game.to_act(state):
                state, _events = game.step(state, choose(game.legal_actions(state, choose(players))))
                steps += 1
        return range(steps)

    return work


def games_between(skill, game, config):
    is_large = any(config is large for name, (_, large) in GAMES.items() if name.endswith("x10"))
    return each(lambda seed: arena.play(game, config, skill, seed=seed), SEEDS[:1] if is_large else SEEDS)


def choices(count, bot, game, config):
    """In so many positions, since a bot may remember what it worked out for the last few."""
    turns = ((state, seat) for state in states(game, config) for seat in game.to_act(state))
    turns = [(game.view(*turn), legal) for turn in turns if len(legal := game.legal_actions(*turn)) > 1]
    return each(lambda turn: bot.act(*turn, (), seed=0), turns[:count])


def pettingzoo_loop(env):
    """One sampler draws for every environment. The closing steps of finished agents are not counted."""

    def work():
        fraction, taken = random.Random(0).random, []
        for seed in range(10):
            env.reset(seed=seed)
            for _ in env.agent_iter(500):
                observation, _reward, terminated, truncated, _info = env.last()
                if terminated or truncated:
                    env.step(None)
                else:
                    legal = observation["action_mask"].nonzero()[0]
                    taken.append(env.step(legal[int(fraction() * len(legal))]))
        return taken

    return work


def gymnasium_loop(game, config):
    env = rl.gym_env(game, config)

    def work():
        choose, taken = random.Random(0).choice, []
        env.reset(seed=0)
        while len(taken) < 30:
            taken.append(env.step(choose(env.unwrapped.action_masks().nonzero()[0])))
            if any(taken[-1][2:4]):
                env.reset()
        return taken

    return work


def submits(game, config):
    record = tables(game, config)[-1].record

    def play(table, given):
        return table.wait(given.ms) if type(given) is Tick else table.submit(given.player, given)

    start = new_table(game, config, seed=record.seed)
    return lambda: list(itertools.accumulate(record.inputs[:100], play, initial=start))


def updates(send, game, config):
    """Each input, and then what each seat is told of it."""
    play = submits(game, config)

    def work():
        played = play()
        cursor = played[0].update(0).cursor
        for table in played:
            for seat in range(config.players):
                send(update := table.update(seat, since=cursor))
            cursor = update.cursor
        return played

    return work


def unseen_configs(game, config):
    """If it has a deck, that is one which this process has not read before."""
    text, numbers = dumps(config), itertools.count()
    first = config.deck.orders[0] if game is king else config.deck.events[0] if game is fly else None
    name = dumps(first.name) if first else "no card"
    return lambda: [loads(text.replace(name, f'"card {next(numbers)}"'), game.Config)]


def command(*arguments):
    root = Path(bubblegames.__file__).parent.parent
    words = [sys.executable, "-m", "bubblegames", *arguments]
    return lambda: [subprocess.run(words, cwd=root, check=True, capture_output=True)]


def on_a_record(verb, game, config):
    path = Path(FOLDER.name, f"{hash(config)}.json")
    path.write_text(dumps(tables(game, config)[-1].record))
    return command(verb, path)


def level_starts():
    return [dropper.new(dropper.Config(mode="campaign", level=it), seed=0) for it in dropper.levels()[10:22]]


def long_table(moves):
    table = new_table(king, king.Config(time_limit_ms=86_400_000), seed=0)
    for action in [king.Pick(0, 5), king.PutBack(0, 0)] * (moves // 2):
        table = table.submit(0, action).wait(16)
    return table


def long_record(inputs):
    record = new_record(king, king.Config(time_limit_ms=86_400_000), seed=0)
    for given in [king.Pick(0, 5), Tick(16), king.PutBack(0, 0), Tick(16)] * (inputs // 4):
        record = record.play(given)
    return record


def python_chess():
    """To mate, stalemate or 200 plies. It is not charged for looking for a draw."""
    import chess

    def work():
        board, choose = chess.Board(), random.Random(next(seeds)).choice
        while len(board.move_stack) < 200 and (legal := list(board.legal_moves)):
            board.push(choose(legal))
        return board.move_stack

    seeds = itertools.count()
    return work


def rlcard_uno():
    from rlcard.games.uno.game import UnoGame

    def work():
        game.init_game()
        steps = 0
        while not game.is_over():
            game.step(choose(game.get_legal_actions()))
            steps += 1
        return range(steps)

    game, choose = UnoGame(), random.Random(0).choice
    return work


def open_spiel():
    import pyspiel

    def work():
        state = game.new_initial_state()
        while not state.is_terminal():
            state = state.child(choose(state.legal_actions()))
        return state.history()

    game, choose = pyspiel.load_game("connect_four"), random.Random(0).choice
    return work


def connect_four():
    from pettingzoo.classic.connect_four import connect_four

    return pettingzoo_loop(connect_four.env())


# For each game `g` and config `c`.
FOR_EACH_GAME = {
    "random play, a step": random_play,
    "new": lambda g, c: each(lambda seed: g.new(c, seed=seed), range(20)),
    "view": lambda g, c: each(lambda state: g.view(state, 0), copied(it.record.state for it in tables(g, c))),
    "advance": lambda g, c: each(lambda frame: g.advance(*frame), copied(frames(g, c))),
    "narrate": lambda g, c: each(lambda frame: g.narrate(*frame), copied(frames(g, c))),
    "resample": lambda g, c: each(lambda view: g.resample(c, view, seed=0), some(views(g, c), 5)),
    "text": lambda g, c: each(g.text, some(views(g, c), 5)),
    "svg": lambda g, c: each(g.svg, some(views(g, c), 5)),
    "arena, a game of easy bots": partial(games_between, "easy"),
    "arena, a game of normal bots": partial(games_between, "normal"),
    "arena.simulate, a game": lambda g, c: lambda: arena.simulate(g, c, "normal", seeds=SEEDS[:2]).outcomes,
    "a hard bot's choice": lambda g, c: choices(20, g.bot(c, skill="hard"), g, c),
    "Search, 5 worlds": lambda g, c: choices(1, bots.Search(g, c, iterations=5), g, c),
    "dumps of a view": lambda g, c: each(dumps, views(g, c)),
    "loads of a view": lambda g, c: each(partial(loads, type=g.View), map(dumps, views(g, c))),
    "dumps of a state": lambda g, c: each(dumps, some(states(g, c), 3)),
    "loads of a state": lambda g, c: each(partial(loads, type=g.State), map(dumps, some(states(g, c), 3))),
    "loads of an unseen config": unseen_configs,
    "a config through TOML": lambda g, c: lambda: [loads_toml(dumps_toml(c), g.Config)],
    "load_record and replay": lambda g, c: each(
        lambda text: load_record(g, text).replay(), [dumps(tables(g, c)[-1].record)]
    ),
    "load_table": lambda g, c: each(partial(load_table, g), [dumps(tables(g, c)[-1])]),
    "Table.submit or wait": submits,
    "Table.submit and update(since=)": partial(updates, id),
    "Table.submit and update(since=) as JSON": partial(updates, dumps),
    "PettingZoo, an action": lambda g, c: pettingzoo_loop(rl.env(g, c)),
    "Gymnasium, an action": gymnasium_loop,
}
TASKS = {
    f"{task}: {name}": partial(prepare, game, config)
    for task, prepare in FOR_EACH_GAME.items()
    for name, (game, config) in GAMES.items()
    if name != "king x10" or not task.endswith("an action")  # It has more actions than an environment takes.
}
TASKS |= {
    # These two are by each release's own default.
    "arena, a game of normal bots: default dropper": partial(
        games_between, "normal", dropper, dropper.Config()
    ),
    "arena, a game of normal bots: default dropper for two": partial(
        games_between, "normal", dropper, dropper.Config(players=2)
    ),
    **{f"a table of {n:,} moves": lambda n=n: lambda: [long_table(n)] for n in (500, 5_000)},
    **{f"a record of {n:,} inputs": lambda n=n: lambda: [long_record(n)] for n in (1_000, 10_000)},
    "solve, a level of the campaign": lambda: each(dropper.solve, level_starts()),
    "find_win, a level of the campaign": lambda: each(dropper.find_win, level_starts()),
    "a deck through CSV": lambda: each(lambda deck: deck.from_csv(deck.to_csv()), [fly.standard_deck()]),
    "a scenario, loaded and run": lambda: each(
        lambda text: scenario.load_scenario(text).run(),
        [dumps_toml(scenario.Scenario.from_record(tables(*GAMES["fly"])[-1].record))],
    ),
    "command line: --version": partial(command, "--version"),
    "command line: solve 20": partial(command, "solve", "20"),
    **{
        f"command line: {verb} a record of {name}": partial(on_a_record, verb, *GAMES[name])
        for verb, name in [("run", "king"), ("run", "king x10"), ("show", "fly"), ("show", "dropper")]
    },
}
PEERS = {
    "random play": {"python-chess": python_chess, "RLCard's Uno": rlcard_uno, "OpenSpiel (C++)": open_spiel},
    "PettingZoo": {"connect_four_v3": connect_four},
}
MEMORY = {
    **{f"memory: a table of {n:,} moves": partial(long_table, n) for n in (500, 5_000)},
    **{f"memory: a record of {n:,} inputs": partial(long_record, n) for n in (1_000, 10_000)},
}
