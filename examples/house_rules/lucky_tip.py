"""Bubble King: when an Order is completed, roll a die, and a 6 pays $10."""

from bubblegames import house, king


class LuckyTip(house.Rule[king.State, king.View, None]):
    def react(self, event: object, play: house.Play[king.State, king.View, None]) -> None:
        if isinstance(event, king.Completed) and play.roll(6) == 6:
            play.do(king.award, event.player, 10)


game = house.variant(king, "king_lucky_tip", LuckyTip())
