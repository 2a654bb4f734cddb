"""The worst step, growth with size, and memory."""

import gc
import itertools
import random
import statistics
import time
import tracemalloc

import attrs

from bubblegames import Tick, dropper, dumps, fly, king
from bubblegames.record import load_record, new_record

chance = random.Random(0)


def seconds(work, repeats=5):
    """The least of several runs: noise only ever adds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def bytes_kept(make):
    gc.collect()
    tracemalloc.start()
    kept = make()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size


def random_states(game, config, setup=None):
    for seed in itertools.count():
        state = game.new(config, seed=seed, setup=setup)
        while players := game.to_act(state):
            state = game.step(state, chance.choice(game.legal_actions(state, chance.choice(players)))).state
            yield state


def filled(width, height, rows):
    lines = ["".join(chance.choices("FIVSGPX", (6, 6, 6, 6, 6, 2, 1), k=width)) for _ in range(rows)]
    return dropper.Board.parse("\n".join(lines), height=height)


def drops(width, height, rows, boards):
    """Each kind of bubble, dropped straight and aslant down each column of some random boards."""
    for _ in range(boards):
        board = filled(width, height, rows)
        for piece in map(dropper.Piece.parse, "FIVSGP"):
            state = dropper.new(dropper.Config(), seed=0, setup=dropper.Setup(board=board, bubbles=[piece]))
            for column, slope in itertools.product(range(width), (0, 3)):
                yield state, dropper.Drop(0, column, slope)


def step_times(cases):
    return [seconds(lambda case=case: dropper.step(*case), 3) for case in cases]


def step_time(game, config):
    return seconds(lambda: sum(1 for _ in itertools.islice(random_states(game, config), 20_000)), 3) / 20_000


def tenfold(cards, **changes):
    return [attrs.evolve(card, name=f"{card.name} {copy}", **changes) for copy in range(10) for card in cards]


def slowest_steps():
    for width, height, boards in ((7, 16, 100), (32, 64, 5)):
        times = step_times(drops(width, height, height - 1, boards))
        yield (
            f"slowest of {len(times):,} Dropper steps on full {width} x {height} boards",
            f"{max(times) * 1e6:,.0f} µs",
        )


def growth():
    small, large = (statistics.mean(step_times(drops(*size))) for size in ((7, 16, 8, 30), (22, 51, 25, 10)))
    yield "Dropper step, half full, at ten times the cells (22 x 51)", f"{large / small:.1f} times"
    deck = king.standard_deck()
    stock = [attrs.evolve(kind, count=kind.count * 10) for kind in deck.ingredients]
    large_king = attrs.evolve(deck, orders=tenfold(deck.orders), ingredients=stock)
    deck = fly.standard_deck()
    large_fly = attrs.evolve(
        deck, **{kind: tenfold(getattr(deck, kind)) for kind in ("items", "events", "attacks", "pondsters")}
    )
    for name, game, deck in (("King", king, large_king), ("Fly", fly, large_fly)):
        ratio = step_time(game, game.Config(deck=deck)) / step_time(game, game.Config())
        yield f"{name} step, with its share of the deal, at ten times the cards", f"{ratio:.1f} times"


def memory():
    for name, game in (("King", king), ("Fly", fly), ("Dropper", dropper)):
        states = random_states(game, game.Config())
        size = bytes_kept(lambda states=states: list(itertools.islice(states, 100_000)))
        yield f"100,000 kept {name} states", f"{size / 1e6:.0f} MB"


def records():
    start = new_record(king, king.Config(time_limit_ms=86_400_000), seed=0)

    def played(length):
        record = start
        for given in itertools.islice(
            itertools.cycle([king.Pick(0, 5), Tick(16), king.PutBack(0, 0), Tick(16)]), length
        ):
            record = record.play(given)
        return record

    def costs(length):
        record = played(length)
        playing = seconds(lambda: played(length), 15)
        return (
            playing,
            seconds(lambda: load_record(king, dumps(record)).replay(), 15),
            bytes_kept(lambda: played(length)),
        )

    for what, usual, long, unit, scale in zip(
        ("time to play", "time to save, load and replay", "memory"),
        costs(1_000),
        costs(10_000),
        ("ms", "ms", "KB"),
        (1e3, 1e3, 1e-3),
        strict=True,
    ):
        figures = f"{usual * scale:,.0f} and {long * scale:,.0f} {unit}: {long / usual:.1f} times"
        yield f"King records of 1,000 and 10,000 inputs, {what}", figures


if __name__ == "__main__":
    print("| what | cost |\n|---|---|")
    for measure in (slowest_steps, growth, memory, records):
        for what, figure in measure():
            print(f"| {what} | {figure} |", flush=True)
