"""Positions for the solver, and a plain search to hold it to."""

import random
from contextlib import suppress

from bubblegames import InvalidInput, dropper
from bubblegames.dropper import Board, Config, Drop, Level, Nudge, Setup, Swap


def start(level, **setup):
    return dropper.new(Config(mode="campaign", level=level, nudges=True), seed=0, setup=Setup(**setup))


def puzzle(rows, queue, goal="clear", points=None, *, height=8, **setup):
    """A position from its rows, top first and with spaces between them, and its queue's letters."""
    board = Board.parse(rows.replace(" ", "\n"), height=height)
    return start(Level("Puzzle", board, list(queue), goal, points), **setup)


def play(state, actions):
    """The last state, and all the events on the way."""
    events = []
    for action in actions:
        state, happened = dropper.step(state, action)
        events += happened
    return state, events


def is_won(state):
    ended = dropper.outcome(state)
    return ended is not None and ended.winners == (0,)


def cost(actions):
    """How many drops, and how many swaps."""
    return tuple(sum(isinstance(action, kind) for action in actions) for kind in (Drop, Swap))


def choices(state):
    return [action for action in dropper.legal_actions(state, 0) if not isinstance(action, Nudge)]


def breadth_first(state):
    """The `cost` of the cheapest win, or None: every aim and every swap through `step`, with no pruning."""
    layer, drops = {state: 0}, 0
    while layer:
        if wins := [swaps for state, swaps in layer.items() if is_won(state)]:
            return drops, min(wins)
        following, turns = {}, list(layer.items())
        for state, swaps in turns:  # A swap adds to the list. Each spends a charge, so this ends.
            for action in choices(state):
                after = dropper.step(state, action).state
                if isinstance(action, Swap):
                    turns.append((after, swaps + 1))
                else:
                    following[after] = min(swaps, following.get(after, swaps))
        layer, drops = following, drops + 1
    return None


def small_position(seed, *, longest=3):
    """A small level with any pieces and any goal, perhaps a turn in, and perhaps with charges."""
    rng = random.Random(seed)
    while True:
        width, rows = rng.choice((3, 4, 5, 5)), rng.randint(1, 4)
        colours = rng.sample("FIVSG", rng.choice((1, 2, 2, 3)))
        cells = [*colours * 3, *"..." * len(colours), *rng.choice(("", "", "P", "X", "=", "PX="))]
        goal = rng.choice(("clear", "targets", "targets", "score"))
        lines = [[rng.choice(cells) for _ in range(width)] for _ in range(rows)]
        text = " ".join(
            "".join(cell + "!" * (cell not in ".=" and rng.random() < 0.3) for cell in line) for line in lines
        )
        warm_up = rng.random() < 0.4
        queue = rng.choices([*colours * 4, *"FIVSGP"], k=rng.randint(2, longest) + warm_up)
        with suppress(InvalidInput):  # Something floats, or there is nothing to do.
            state = puzzle(
                text,
                queue,
                goal,
                rng.choice((300, 600, 1000, 1600, 2500, 30_000)) if goal == "score" else None,
                height=rows + rng.randint(1, 3),
                charges=[rng.choice((0, 0, 1, 2))],
                rise_in=rng.randint(1, 3),
            )
            if warm_up:
                state, _ = play(state, [rng.choice([Nudge(0), rng.choice(choices(state))])])
            if dropper.to_act(state):
                return state


def random_wins(level, tries):
    """How many games are won by choosing evenly among drops and swaps. Nudges would only lose more."""
    rng, first, wins = random.Random(level.name), start(level), 0
    for _ in range(tries):
        state = first
        while dropper.to_act(state):
            state = dropper.step(state, rng.choice(choices(state))).state
        wins += is_won(state)
    return wins


def random_level(seed, *, letters="FIVSG", height=12):
    """Seven by five random bubbles to clear with sixteen more."""
    rng = random.Random(seed)
    rows = "\n".join("".join(rng.choices(letters, k=7)) for _ in range(5))
    return Level(f"Random {seed}", Board.parse(rows, height=height), rng.choices(letters, k=16), "clear")


def played_badly(level, seed):
    """The position after a part of the level's solution and then one or two random moves."""
    rng = random.Random(f"{level.name} {seed}")
    state, _ = play(start(level), level.solution[: rng.choice([0, rng.randrange(len(level.solution))])])
    for _ in range(rng.randint(1, 2)):
        if dropper.to_act(state):
            state = dropper.step(state, rng.choice(choices(state))).state
    return state


def shortest_wins(state):
    """How many wins have the fewest drops: every aim and swap through `step`, with no pruning.

    A win is the list of its bubbles, each with where it came to rest and what it punched out.
    """
    layer = {state: {()}}
    while layer:
        if wins := {line for state, lines in layer.items() if is_won(state) for line in lines}:
            return len(wins)
        following, turns = {}, list(layer.items())
        for state, lines in turns:
            for action in choices(state):
                after, events = dropper.step(state, action)
                if isinstance(action, Swap):
                    turns.append((after, lines))
                else:
                    drop = state.towers[0].queue[0], events[0].rest, events[0].punched
                    following.setdefault(after, set()).update((*line, drop) for line in lines)
        layer = following
    return 0
