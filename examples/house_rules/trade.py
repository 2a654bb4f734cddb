"""BubbleFly: a frog may trade an item with another frog instead of drawing."""

import attrs

from bubblegames import fly, house


@attrs.frozen
class Trade:
    player: int
    slot: int
    frog: int
    their_slot: int


class Trading(house.Rule[fly.State, fly.View, None]):
    actions = (Trade,)

    def offer(self, seen: house.Seen[fly.View, None]) -> list[Trade]:
        view, you = seen.view, seen.player
        if view.phase is not fly.Phase.DRAW or view.current != you:
            return []
        own = [slot for slot, item in enumerate(view.frogs[you].slots) if item]
        others = [seat for seat, frog in enumerate(view.frogs) if seat != you and not frog.splashed]
        return [Trade(you, slot, frog, theirs) for slot in own for frog in others for theirs in (0, 1)]

    def act(self, action: Trade, play: house.Play[fly.State, fly.View, None]) -> None:
        play.do(fly.move_item, action.player, action.slot, action.frog, action.their_slot)
        play.do(fly.skip_draw)


game = house.variant(fly, "fly_trade", Trading())
