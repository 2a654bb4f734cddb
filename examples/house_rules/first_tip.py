"""Bubble King: the first Order completed earns a $10 tip."""

from bubblegames import house, king


class FirstTip(house.Rule[king.State, king.View, bool]):
    memory = False  # Whether the tip has been given.

    def react(self, event: object, play: house.Play[king.State, king.View, bool]) -> None:
        if isinstance(event, king.Completed) and not play.memory:
            play.memory = True
            play.do(king.award, event.player, 10)


game = house.variant(king, "king_first_tip", FirstTip())
