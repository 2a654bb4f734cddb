"""One game between bots."""

from collections.abc import Sequence

from attrs import frozen

from bubblegames._core.checks.faults import Faults, require
from bubblegames._core.contract import AnyGame, Outcome, Tick
from bubblegames._core.errors import invalid
from bubblegames._core.handles import Handle
from bubblegames._core.rng import Stream
from bubblegames._core.seating import AnyBot, Log, Seated, as_paces, bots_for
from bubblegames._core.values import as_int
from bubblegames.record import AnyRecord, new_record


@frozen
class Match:
    """All of a game but its seed, in a form that can be sent to a worker."""

    handle: Handle
    config: object
    setup: object
    bots: tuple[AnyBot, ...]
    paces: tuple[int, ...]
    max_actions: int

    def play(self, seed: int) -> AnyRecord:
        game, seated, log = self.handle.game, [Seated(bot) for bot in self.bots], Log()
        record = new_record(game, self.config, seed=seed, setup=self.setup)
        dice = Stream(seed, "arena")
        clock = _Clock(self.paces, dice) if game.spec.real_time(self.config) else None
        actions = 0
        while players := game.to_act(record.state):
            if clock:
                seat, tick = clock.next(players)
                record = record.play(tick)
                log = Log(log, record.events)
                if seat not in game.to_act(record.state):
                    continue
            else:
                seat = dice.pick(players)
            if (actions := actions + 1) > self.max_actions:
                raise invalid("max_actions", f"seed {seed} is not over after {self.max_actions} actions")
            action, seated[seat] = seated[seat].move(game, record.state, seat, log, dice.seed())
            record = record.play(action)
            log = Log(log, record.events)
        return record

    def results(self, seeds: Sequence[int]) -> list[tuple[Outcome, int]]:
        records = (self.play(seed) for seed in seeds)
        return [
            (record.result, sum(not isinstance(given, Tick) for given in record.inputs))
            for record in records
            if record.result
        ]


class _Clock:
    """When each seat acts next. The moments are fractions, so two seats practically never tie."""

    def __init__(self, paces: tuple[int, ...], dice: Stream) -> None:
        self._paces, self._dice = paces, dice
        self._now = 0.0
        self._due = [self._after(seat) for seat in range(len(paces))]

    def next(self, players: tuple[int, ...]) -> tuple[int, Tick]:
        """The player who is first to act, and the time that passes until then."""
        for seat in players:
            if self._due[seat] < self._now:
                self._due[seat] = self._after(seat)
        seat = min(players, key=self._due.__getitem__)
        tick = Tick(int(self._due[seat]) - int(self._now))
        self._now = self._due[seat]
        self._due[seat] = self._after(seat)
        return seat, tick

    def _after(self, seat: int) -> float:
        return self._now + self._paces[seat] * (0.5 + self._dice.fraction())


def new_match(
    game: AnyGame, config: object, bots: object, setup: object, pace_ms: int | Sequence[int], max_actions: int
) -> Match:
    handle, faults = Handle(game), Faults()
    require("config", config, game.spec.config)
    seats = game.spec.players(config)
    seated = bots_for(game, config, "bots", bots, seats, faults)
    paces = as_paces(pace_ms, seats, faults)
    faults.between("max_actions", max_actions := as_int(max_actions), 1, 10**9)
    faults.raise_any()
    return Match(handle, config, setup, seated, paces, max_actions)
