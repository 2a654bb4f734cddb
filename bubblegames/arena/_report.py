"""What many games came to, with 95% confidence intervals."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from attrs import field, frozen

from bubblegames._core.contract import Outcome
from bubblegames._core.errors import invalid
from bubblegames._core.text.names import unknown
from bubblegames._core.text.quoting import printable

Z_95: Final = 1.959963984540054


@frozen
class Estimate:
    """A mean and its 95% confidence interval: Wilson's for a rate, and the normal one otherwise."""

    mean: float
    low: float
    high: float

    def __format__(self, form: str) -> str:
        return f"{self.mean:{form}} ({self.low:{form}} to {self.high:{form}})" if form else str(self)


@frozen
class CardReport:
    """How many times a card was `dealt`, `offered`, `taken` and `used`, and the totals of what it `did`.

    A side met it in so many `games`. `result` is how often that side won, or its score in a game for points,
    and `effect` is how much better that is than with another card of the `pile` at the same moment.
    `verdict` is "overpowered", "strong", "weak", "passed over", "idle", "too few games" or empty.
    """

    pile: str
    name: str
    games: int
    dealt: int
    offered: int
    taken: int
    used: int
    did: tuple[tuple[str, int], ...]
    take_rate: Estimate | None
    result: Estimate | None
    effect: Estimate | None
    verdict: str


@frozen
class Report:
    """What `simulate` found. All but `cards` have one entry a seed, in order.

    `lengths` are in actions, and `durations` in turns or, in real time, in minutes. `bots` names who sat in
    each seat, by skill or by class.
    """

    outcomes: tuple[Outcome, ...]
    lengths: tuple[int, ...]
    durations: tuple[float, ...] = ()
    bots: tuple[tuple[str, ...], ...] = field(default=(), eq=False)
    cards: tuple[CardReport, ...] = ()

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """How often each seat was among the winners. A tie counts for all who share it."""
        seats = range(len(self.outcomes[0].scores))
        return tuple(rate_of([seat in outcome.winners for outcome in self.outcomes]) for seat in seats)

    @property
    def bot_win_rates(self) -> dict[str, Estimate]:
        """How often each bot won, wherever it sat. One with several seats counts once a game."""
        shares: dict[str, list[float]] = {}
        for names, outcome in zip(self.bots, self.outcomes, strict=False):
            for name in dict.fromkeys(names):
                won = sum(names[seat] == name for seat in outcome.winners)
                shares.setdefault(name, []).append(won / names.count(name))
        return {name: rate_of(each) for name, each in shares.items()}

    @property
    def favoured(self) -> tuple[int, ...]:
        """The seats that won more than their share, by more than chance would give to any of them."""
        count, winners = len(self.outcomes[0].scores), [outcome.winners for outcome in self.outcomes]
        leads = [[(seat in won) - len(won) / count for won in winners] for seat in range(count)]
        # A win and a loss are added, so that few games never look certain.
        return tuple(seat for seat in range(count) if mean_of([*leads[seat], 1, -1], among(count)).low > 0)

    @property
    def scores(self) -> tuple[Estimate, ...]:
        """Each seat's mean score."""
        return tuple(map(mean_of, zip(*(outcome.scores for outcome in self.outcomes), strict=True)))

    @property
    def length(self) -> Estimate:
        """The mean number of actions in a game, ticks not counted."""
        return mean_of(self.lengths)

    @property
    def reasons(self) -> tuple[tuple[str, int], ...]:
        """How many games ended for each reason, the commonest first."""
        return tuple(Counter(outcome.reason for outcome in self.outcomes).most_common())

    def __str__(self) -> str:
        endings = ", ".join(f"{reason} {count}" for reason, count in self.reasons)
        heading = f"{len(self.outcomes)} games of {self.length.mean:.0f} actions on average ({endings})"
        bots = [f"{printable(name)} bot: wins {rate:.1%}" for name, rate in self.bot_win_rates.items()]
        return "\n".join([heading, *_seat_lines(self, sign=""), *bots])


@frozen
class Difference:
    """A contender's `report`, and by how much its figures exceed the first contender's on the same seeds.

    `win_rates` and `scores` have an entry for each seat that both have. Pairing the games takes the luck of
    the deal out, so these intervals are narrower than those of two separate reports.
    """

    name: str
    report: Report
    win_rates: tuple[Estimate, ...]
    scores: tuple[Estimate, ...]
    length: Estimate


@frozen
class Comparison:
    """What `compare` found: a `Difference` for each contender, in order. `comparison[name]` gives one."""

    differences: tuple[Difference, ...]

    def __getitem__(self, name: str) -> Difference:
        by_name = {each.name: each for each in self.differences}
        if not isinstance(name, str) or name not in by_name:
            raise invalid("name", unknown("contender", str(name), by_name))
        return by_name[name]

    def __str__(self) -> str:
        first, *others = self.differences
        lines = [f"{printable(first.name)}: {first.report}"]
        for other in others:
            lines.append(f"{printable(other.name)}, against {printable(first.name)}:")
            lines += _seat_lines(other, sign="+")
        return "\n".join(lines)


def _seat_lines(figures: Report | Difference, sign: str) -> Iterator[str]:
    for seat, (rate, score) in enumerate(zip(figures.win_rates, figures.scores, strict=True)):
        yield f"seat {seat}: wins {rate:{sign}.1%}, scores {score:{sign}.1f}"


def difference(name: str, report: Report, first: Report) -> Difference:
    pairs = list(zip(report.outcomes, first.outcomes, strict=True))
    seats = range(min(len(outcome.scores) for outcome in pairs[0]))
    wins = ([(seat in new.winners) - (seat in old.winners) for new, old in pairs] for seat in seats)
    scores = ([new.scores[seat] - old.scores[seat] for new, old in pairs] for seat in seats)
    length = mean_of([new - old for new, old in zip(report.lengths, first.lengths, strict=True)])
    return Difference(name, report, tuple(map(_rate_change, wins)), tuple(map(mean_of, scores)), length)


def _rate_change(changes: Sequence[int]) -> Estimate:
    """Agresti and Min's interval: half a game of each kind is added, so that few games never look certain."""
    mean, count = statistics.fmean(changes), len(changes) + 2
    centre, differing = sum(changes) / count, (sum(map(abs, changes)) + 1) / count
    reach = Z_95 * math.sqrt((differing - centre**2) / count)
    return Estimate(mean, min(max(centre - reach, -1.0), mean), max(min(centre + reach, 1.0), mean))


def among(questions: int) -> float:
    """Bonferroni's stand-in for `Z_95`, where that many questions are asked of the same games."""
    return statistics.NormalDist().inv_cdf(1 - 0.025 / max(questions, 1))


def rate_of(trials: Sequence[float], z: float = Z_95) -> Estimate:
    count, share = len(trials), sum(trials) / len(trials)
    weight = z**2 / count
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Estimate(share, min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share))


def mean_of(values: Sequence[float], z: float = Z_95) -> Estimate:
    mean = statistics.fmean(values)
    reach = z * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return Estimate(mean, mean - reach, mean + reach)
