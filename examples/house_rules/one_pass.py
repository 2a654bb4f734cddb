"""Bubble Dropper: each player may pass once a game."""

import attrs

from bubblegames import dropper, house


@attrs.frozen
class Pass:
    player: int


class OnePass(house.Rule[dropper.State, dropper.View, frozenset[int]]):
    memory = frozenset[int]()  # Those who have passed.
    actions = (Pass,)
    events = {Pass: "{player} passes."}

    def offer(self, seen: house.Seen[dropper.View, frozenset[int]]) -> list[Pass]:
        in_turn = seen.view.time_ms is None and seen.player in seen.view.to_act
        return [Pass(seen.player)] if in_turn and seen.player not in seen.memory else []

    def act(self, action: Pass, play: house.Play[dropper.State, dropper.View, frozenset[int]]) -> None:
        play.memory |= {action.player}
        play.tell(action)
        play.do(dropper.end_turn, action.player)


game = house.variant(dropper, "dropper_one_pass", OnePass())
