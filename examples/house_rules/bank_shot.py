"""Bubble Dropper: a bank shot that pops scores 200 more."""

from bubblegames import dropper, house


class BankShot(house.Rule[dropper.State, dropper.View, int | None]):
    memory = None  # Who made the latest drop, if it bounced.

    def react(self, event: object, play: house.Play[dropper.State, dropper.View, int | None]) -> None:
        if isinstance(event, dropper.Dropped):
            play.memory = event.player if event.bounces else None
        elif isinstance(event, dropper.Popped) and play.memory is not None:
            play.do(dropper.award, play.memory, 200)
            play.memory = None


game = house.variant(dropper, "dropper_bank_shot", BankShot())
