"""BubbleFly: the Lifebuoy of examples/expansion says "Once a game, bring a splashed frog back with 3 HP"."""

import attrs

from bubblegames import fly, house


@attrs.frozen
class Rescued:
    player: int


class Lifebuoy(house.Rule[fly.State, fly.View, bool]):
    memory = False  # Whether it has been thrown.
    events = {Rescued: "{player} grabs the Lifebuoy."}

    def react(self, event: object, play: house.Play[fly.State, fly.View, bool]) -> None:
        ready = play.view.holders("Lifebuoy") and not play.memory and not play.view.outcome
        if isinstance(event, fly.Splashed) and ready and play.view.frogs[event.player].splashed:
            play.memory = True
            play.tell(Rescued(event.player))
            play.do(fly.apply, fly.Revive(3), player=event.player)


game = house.variant(fly, "fly_lifebuoy", Lifebuoy())
