"""Who sits at a table, what they are refused, and what resigning does."""

from typing import Final, NamedTuple

from attrs import evolve

from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import Outcome
from bubblegames._core.errors import Refusal
from bubblegames._core.seating import AnyBot
from bubblegames._core.text.names import tidy
from bubblegames._core.text.quoting import INVISIBLE, printable
from bubblegames.record import AnyRecord
from bubblegames.table._journal import BotKind

NOT_YOUR_SEAT: Final = Refusal("not_your_seat", None, "You can act only for your own seat.")
NOT_AN_ACTION: Final = Refusal("unknown_action", None, "Only the table moves the clock.")
BOT_SEAT: Final = Refusal("bot_seat", None, "A bot is playing this seat.")
RESIGNED: Final = Refusal("resigned", None, "You have resigned.")
UNDO_IN_REAL_TIME: Final = Refusal("cannot_undo", None, "Nothing can be taken back in real time.")
NOTHING_TO_UNDO: Final = Refusal("cannot_undo", None, "You have no move that can still be taken back.")
OUTCOME_IS_FINAL: Final = Refusal("cannot_undo", None, "The game is over, and its result stands.")
STALE: Final = Refusal("stale", None, "You have already acted since you saw that.")


class Seat(NamedTuple):
    name: str
    pace_ms: int
    # The kind of bot that was given the seat, the bot itself if it is no skill, and at which change.
    given_to: BotKind | None = None
    custom: AnyBot | None = None
    given_at: int = 0
    resigned: bool = False
    idle: bool = False
    person_has_played: bool = False

    @property
    def bot(self) -> BotKind | None:
        """What kind of bot has the seat. An idle person still has theirs."""
        return self.given_to or ("normal" if self.resigned else None)


def as_name(path: str, typed: str, seat: int, seat_word: str, faults: Faults) -> str:
    """The name as it is shown. A blank one is the game's word for a seat, and its number."""
    name = printable(tidy(typed)) if INVISIBLE.sub("", typed).strip() else f"{seat_word} {seat}"
    faults.name(path, name)
    return name


def outcome_of(record: AnyRecord, seats: tuple[Seat, ...]) -> Outcome | None:
    """How the game ended, resignations counted."""
    resigned = {number for number, seat in enumerate(seats) if seat.resigned}
    if not resigned:
        return record.result
    if record.result:
        return _without_resigned(record, record.result, resigned)
    return _given_up(record, resigned)


def _given_up(record: AnyRecord, resigned: set[int]) -> Outcome | None:
    """The last side left wins, and if none is left nobody does."""
    game, sides = record.game, record.game.spec.sides(record.config)
    left = [side for side in sides if not resigned.issuperset(side)]
    if len(left) > 1 or len(left) == len(sides):
        return None
    seats = game.spec.players(record.config)
    scores = (*game.spec.scores(game.view(record.state, None)), *[0] * seats)[:seats]
    return Outcome(tuple(seat for side in left for seat in side if seat not in resigned), scores, "resigned")


def _without_resigned(record: AnyRecord, outcome: Outcome, resigned: set[int]) -> Outcome:
    """If only resigned seats would have won, the best score among those who can win does."""
    winners = tuple(seat for seat in outcome.winners if seat not in resigned)
    if outcome.winners and not winners:
        out = resigned.union(record.game.spec.cannot_win(record.state))
        others = {seat: score for seat, score in enumerate(outcome.scores) if seat not in out}
        winners = tuple(seat for seat, score in others.items() if score == max(others.values()))
    return evolve(outcome, winners=winners)
