"""BubbleFly: the event Thick Fog of examples/expansion says "Nobody can use items this turn"."""

from bubblegames import Refusal, fly, house


class ThickFog(house.Rule[fly.State, fly.View, None]):
    def forbid(self, action: object, seen: house.Seen[fly.View, None]) -> Refusal | None:
        if isinstance(action, fly.Use) and seen.view.in_play("Thick Fog"):
            return Refusal("fog", None, "Nobody can use items in the Thick Fog.")
        return None


game = house.variant(fly, "fly_fog", ThickFog())
