"""Bubble King: nobody may complete an Order in the first 20 seconds."""

from bubblegames import Refusal, house, king


class SlowStart(house.Rule[king.State, king.View, None]):
    timed = True

    def forbid(self, action: object, seen: house.Seen[king.View, None]) -> Refusal | None:
        if isinstance(action, king.Complete) and seen.elapsed_ms < 20_000:
            return Refusal("too_early", None, "No Order can be completed in the first 20 seconds.")
        return None


game = house.variant(king, "king_slow_start", SlowStart())
