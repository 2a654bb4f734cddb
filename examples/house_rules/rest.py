"""BubbleFly: once a game, a frog may rest instead of drawing, and the timer grows by 1."""

import attrs

from bubblegames import fly, house


@attrs.frozen
class Rest:
    player: int


class OneRest(house.Rule[fly.State, fly.View, bool]):
    memory = False  # Whether the team has had its rest.
    actions = (Rest,)
    events = {Rest: "{player} rests instead of drawing."}

    def offer(self, seen: house.Seen[fly.View, bool]) -> list[Rest]:
        may_draw = seen.view.phase is fly.Phase.DRAW and seen.view.current == seen.player
        return [Rest(seen.player)] if may_draw and not seen.memory else []

    def act(self, action: Rest, play: house.Play[fly.State, fly.View, bool]) -> None:
        play.memory = True
        play.tell(action)
        play.do(fly.skip_draw)
        play.do(fly.apply, fly.Grow(1))


game = house.variant(fly, "fly_rest", OneRest())
