"""BubbleFly: when a Pondster falls and another comes, every frog that has not splashed gains 3 hit points."""

from bubblegames import fly, house


class VictoryFeast(house.Rule[fly.State, fly.View, None]):
    def react(self, event: object, play: house.Play[fly.State, fly.View, None]) -> None:
        if isinstance(event, fly.PondsterArrived):
            play.do(fly.apply, fly.Gain(3, fly.Who.ALL))


game = house.variant(fly, "fly_feast", VictoryFeast())
