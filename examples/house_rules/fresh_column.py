"""Bubble Dropper: nobody may drop from the column that they last used."""

from bubblegames import Refusal, dropper, house

Columns = tuple[int | None, ...]


class FreshColumn(house.Rule[dropper.State, dropper.View, Columns]):
    memory = (None,) * 4  # Each seat's last column.

    def forbid(self, action: object, seen: house.Seen[dropper.View, Columns]) -> Refusal | None:
        if isinstance(action, dropper.Drop) and action.column == seen.memory[seen.player]:
            return Refusal("same_column", None, "Drop from another column than last time.")
        return None

    def react(self, event: object, play: house.Play[dropper.State, dropper.View, Columns]) -> None:
        if isinstance(event, dropper.Dropped):
            play.memory = (*play.memory[: event.player], event.column, *play.memory[event.player + 1 :])


game = house.variant(dropper, "dropper_fresh_column", FreshColumn())
