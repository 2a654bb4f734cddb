"""A house rule for BubbleFly, and its verification: `python examples/house_rule.py`.

Victory feast: when a Pondster falls and another comes, every frog that has not splashed gains 3 hit points.

The house game is an object with the contract's members. It borrows all but `step` from `bubblegames.fly`,
so records, bots, the arena and the testing kit take it as they take any game.
"""

from typing import TypeAlias

import attrs

from bubblegames import Game, Step, Tick, arena, fly, testing

FEAST = 3
FlyGame: TypeAlias = Game[fly.Config, fly.Setup, fly.State, fly.View, fly.Action, fly.Event]


class VictoryFeast:
    # Its own name keeps its records apart from those of the printed game.
    spec = attrs.evolve(fly.spec, name="fly_feast")

    new = staticmethod(fly.new)
    to_act = staticmethod(fly.to_act)
    legal_actions = staticmethod(fly.legal_actions)
    check = staticmethod(fly.check)
    view = staticmethod(fly.view)
    redact = staticmethod(fly.redact)
    advance = staticmethod(fly.advance)
    resample = staticmethod(fly.resample)
    outcome = staticmethod(fly.outcome)
    validate = staticmethod(fly.validate)

    def step(self, state: fly.State, action: fly.Action | Tick, /) -> Step[fly.State, fly.Event]:
        state, events = fly.step(state, action)
        if not any(isinstance(event, fly.PondsterArrived) for event in events):
            return Step(state, events)
        fed = tuple(min(left + FEAST, state.config.hit_points) if left else 0 for left in state.hit_points)
        # Front-ends follow the events, so a change that none of them told would break law 6.
        meals = [
            fly.FrogHealed(frog, after - before, after)
            for frog, (before, after) in enumerate(zip(state.hit_points, fed, strict=True))
            if after > before
        ]
        state = attrs.evolve(state, hit_points=fed)
        fly.validate(state)
        return Step(state, (*events, *meals))


game: FlyGame = VictoryFeast()


def nobody_goes_hungry(
    before: fly.State, action: fly.Action | Tick, step: Step[fly.State, fly.Event]
) -> None:
    """The invariant: after a victory, each frog has splashed, is full, or is better off by a whole feast."""
    after = step.state
    if after.pondsters_defeated > before.pondsters_defeated and fly.outcome(after) is None:
        for frog, (was, now) in enumerate(zip(before.hit_points, after.hit_points, strict=True)):
            allowed = {was + FEAST, after.config.hit_points} if was else {0}
            assert now in allowed, f"frog {frog} went from {was} to {now} hit points"


def main(examples: int = 10, seeds: int = 200) -> None:
    # Generated decks have weak Pondsters, so even random play earns many feasts.
    testing.check_laws(game, testing.fly_configs(), invariants=[nobody_goes_hungry], max_examples=examples)
    print("The victory feast keeps laws 1 to 8, and nobody goes hungry.")
    config = fly.Config(players=4)
    versions: dict[str, FlyGame] = {"as printed": fly, "with the feast": game}
    for name, rules in versions.items():
        wins = arena.simulate(rules, config, fly.bot(config), seeds=seeds).win_rates[0]
        print(f"Four bots {name} win {wins.mean:.0%} ({wins.low:.0%} to {wins.high:.0%}).")


if __name__ == "__main__":
    main()
