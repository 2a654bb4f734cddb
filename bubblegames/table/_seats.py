"""Who sits at a table, what they are refused, and what resigning does."""

from typing import Final

from attrs import evolve, frozen

from bubblegames._core.contract import AnyGame, Outcome
from bubblegames._core.errors import Refusal
from bubblegames._core.seating import AnyBot, Seated
from bubblegames.table._journal import BotKind, Seating

NOT_YOUR_SEAT: Final = Refusal("not_your_seat", None, "You can act only for your own seat.")
NOT_AN_ACTION: Final = Refusal("unknown_action", None, "Only the table moves the clock.")
BOT_SEAT: Final = Refusal("bot_seat", None, "A bot is playing this seat.")
RESIGNED: Final = Refusal("resigned", None, "You have resigned.")
UNDO_IN_REAL_TIME: Final = Refusal("cannot_undo", None, "Nothing can be taken back in real time.")
NOTHING_TO_UNDO: Final = Refusal("cannot_undo", None, "You have no move that can still be taken back.")


@frozen(kw_only=True)
class Seat:
    name: str
    pace_ms: int
    seating: Seating | None = None
    custom: AnyBot | None = None
    # The bot that has been playing for this seat, with its memory.
    seated: Seated | None = None
    resigned: bool = False
    idle: bool = False
    # Since when the seat could have acted and has not. None while it cannot.
    waiting_since: int | None = None

    @property
    def bot(self) -> BotKind | None:
        """What kind of bot has the seat. An idle person still has theirs."""
        chosen = self.seating.bot if self.seating else None
        return chosen or ("normal" if self.resigned else None)

    def due_at(self, idle_ms: int | None) -> int | None:
        """When a bot will move for this seat, if nothing comes between."""
        patience = self.pace_ms if self.bot or self.idle else idle_ms
        return None if patience is None or self.waiting_since is None else self.waiting_since + patience

    def mover(self, game: AnyGame, config: object) -> Seated:
        return self.seated or Seated(self.custom or game.spec.skilled_bot(config, self.bot or "normal"))

    def waiting(self, can_act: bool, time_ms: int) -> "Seat":
        if can_act == (self.waiting_since is not None):
            return self
        return evolve(self, waiting_since=time_ms if can_act else None)


def ended_by_resigning(game: AnyGame, config: object, state: object, resigned: set[int]) -> Outcome | None:
    """The last side left wins, and if none is left nobody does."""
    sides = game.spec.sides(config)
    left = [side for side in sides if not resigned.issuperset(side)]
    if len(left) > 1 or len(left) == len(sides):
        return None
    seats = game.spec.players(config)
    scores = (*game.spec.scores(game.view(state, None)), *[0] * seats)[:seats]
    return Outcome(tuple(seat for side in left for seat in side if seat not in resigned), scores, "resigned")


def without_resigned(outcome: Outcome, resigned: set[int]) -> Outcome:
    """If only resigned seats would have won, the best score among the others does."""
    winners = tuple(seat for seat in outcome.winners if seat not in resigned)
    if outcome.winners and not winners:
        others = {seat: score for seat, score in enumerate(outcome.scores) if seat not in resigned}
        winners = tuple(seat for seat, score in others.items() if score == max(others.values()))
    return evolve(outcome, winners=winners)
