"""House rules that try a table: turns that time gives and takes, and an action out of turn."""

import attrs

from bubblegames import Refusal, dropper, fly, house, king

OFF = Refusal("off", None, "Not now.")


@attrs.frozen
class Window(house.Rule):
    """Seat 1 may act only for the last `open_ms` of every `every_ms`."""

    every_ms: int
    open_ms: int
    timed = True

    def forbid(self, action, seen):
        is_open = seen.elapsed_ms % self.every_ms >= self.every_ms - self.open_ms
        return OFF if seen.player == 1 and not is_open else None


@attrs.frozen
class Croak:
    player: int


class OneCroak(house.Rule[fly.State, fly.View, tuple[int, ...]]):
    memory = ()
    actions = (Croak,)
    events = {Croak: "{player} croaks."}  # noqa: RUF012

    def offer(self, seen):
        return [] if seen.player in seen.memory else [Croak(seen.player)]

    def act(self, action, play):
        play.memory += (action.player,)
        play.tell(action)


class Stopwatch(house.Rule):
    timed = True


RULED = {
    "window": (house.variant(king, "window", Window(1_730, 650)), king.Config(players=3)),
    "croak": (house.variant(fly, "croak", OneCroak()), fly.Config(timer=3)),
    "stopwatch": (
        house.variant(dropper, "stopwatch", Stopwatch()),
        dropper.Config(mode="campaign", level=dropper.levels()[20]),
    ),
}
