"""How each card fared over many games, and which of them stand out."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from bubblegames._core.contract import COUNTED, Mention, Outcome
from bubblegames.arena._report import Z_95, CardReport, Estimate, among, mean_of, rate_of

_Card: TypeAlias = tuple[str, str]
# How many games had each result, by the moment at which a card came.
_Results: TypeAlias = defaultdict[object, Counter[int]]

# An effect matters from this many standard deviations of a result: 12 points, where half the games are won.
_MATTERS: Final = 0.25
# Beside the median card of a pile.
_LITTLE: Final = 0.2
_IDLE: Final = 0.1
_MUCH: Final = 2
_FEWEST_GAMES: Final = 30


class Tally:
    """Games are added one by one, and only counts are kept."""

    def __init__(self, sides: Sequence[Sequence[int]], for_points: bool) -> None:
        self._sides, self._for_points = sides, for_points
        self._counts = defaultdict[_Card, Counter[str]](Counter)
        self._results = Counter[int]()
        self._any_came: _Results = defaultdict(Counter)
        self._came = defaultdict[_Card, _Results](lambda: defaultdict(Counter))
        self._had_come = defaultdict[_Card, _Results](lambda: defaultdict(Counter))

    def add(self, outcome: Outcome, bots: tuple[str, ...], mentions: Sequence[tuple[int, Mention]]) -> None:
        """Each mention comes with the number of its step. A card comes to a side when it is first named."""
        for _, (pile, name, what, _, amount) in mentions:
            self._counts[pile, name][what] += amount
        for side in self._sides:
            result = outcome.scores[side[0]] if self._for_points else int(side[0] in outcome.winners)
            self._results[result] += 1
            known = defaultdict[str, list[str]](list)
            for step, (pile, name, _, player, _) in mentions:
                if name not in known[pile] and (player in side or len(self._sides) == 1):
                    moment = (side[0], bots, pile, len(known[pile]), math.isqrt(step))
                    self._any_came[moment][result] += 1
                    self._came[pile, name][moment][result] += 1
                    for earlier in known[pile]:
                        self._had_come[pile, earlier][moment][result] += 1
                    known[pile].append(name)

    def cards(self) -> Iterator[CardReport]:
        spread = statistics.pstdev(self._results.elements())
        for card, counts in sorted(self._counts.items()):
            results = [result for came in self._came[card].values() for result in came.elements()]
            effect, error, weight = self._effect(card, spread)
            yield CardReport(
                pile=card[0],
                name=card[1],
                games=len(results),
                **{verb: counts[verb] for verb in COUNTED},
                did=_deeds(counts),
                take_rate=_take_rate(counts) if counts["offered"] else None,
                result=(mean_of if self._for_points else rate_of)(results) if results else None,
                effect=Estimate(effect, effect - Z_95 * error, effect + Z_95 * error) if error else None,
                verdict=self._verdict(card, effect, error, spread, weight or len(results)),
            )

    def _verdict(self, card: _Card, effect: float, error: float, spread: float, games: float) -> str:
        """With many cards some look odd by chance, so their questions share one 5% risk of a false alarm."""
        counts, sure = self._counts[card], among(2 * len(self._counts))
        pile = [each for (its, _), each in self._counts.items() if its == card[0]]
        enough = games >= (sure / _MATTERS) ** 2
        if games >= _FEWEST_GAMES and abs(effect) - sure * error > _MATTERS * spread:
            return "strong" if effect > 0 else "weak"
        usual_output = statistics.median(map(_output, pile))
        if counts["offered"]:
            rate = _take_rate(counts, sure)
            usual_rate = statistics.median(it["taken"] / it["offered"] for it in pile if it["offered"])
            if rate.high < _LITTLE * usual_rate:
                return "passed over"
            if counts["taken"] >= _FEWEST_GAMES and usual_output:
                # What a card does may be harm, so doing much is not enough.
                helps = effect > (0 if counts["paid"] else sure * error) or rate.low > _MUCH * usual_rate
                if helps and _output(counts) > _MUCH * usual_output:
                    return "overpowered"
                if effect <= Z_95 * error and _output(counts) <= (_IDLE * usual_output if enough else 0):
                    return "idle"
        # Cards that nobody chooses, such as attacks, differ more by design.
        elif error and counts["used"] >= _FEWEST_GAMES and 0 < _MUCH**2 * usual_output < _output(counts):
            return "overpowered"
        return "" if enough else "too few games"

    def _effect(self, card: _Card, spread: float) -> tuple[float, float, float]:
        """Mantel and Haenszel's difference, its standard error, and how many games it is worth.

        Long games may be won games, so a game is set only against those that had lasted as long, had not
        met this card yet, and met another of its pile just then.
        """
        weight = gain = variance = 0.0
        for moment, came in self._came[card].items():
            possible = self._any_came[moment] - self._had_come[card][moment]
            if others := possible - came:
                share = came.total() * others.total() / possible.total()
                gain += share * (statistics.fmean(came.elements()) - statistics.fmean(others.elements()))
                variance += share * statistics.variance(possible.elements())
                weight += share
        if not weight:
            return 0, 0, 0
        return gain / weight, math.sqrt(max(variance / weight, spread**2) / weight), weight


def _deeds(counts: Counter[str]) -> tuple[tuple[str, int], ...]:
    return tuple(sorted(each for each in counts.items() if each[1] and each[0] not in (*COUNTED, "paid")))


def _output(counts: Counter[str]) -> float:
    """How much a card did for its price or, if it has none, in a use."""
    return sum(abs(amount) for _, amount in _deeds(counts)) / (counts["paid"] or counts["used"] or 1)


def _take_rate(counts: Counter[str], z: float = Z_95) -> Estimate:
    return rate_of([offer < counts["taken"] for offer in range(counts["offered"])], z)
