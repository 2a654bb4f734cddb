"""What many games came to, with 95% confidence intervals."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from attrs import frozen

from bubblegames._core.contract import Outcome
from bubblegames._core.errors import invalid
from bubblegames._core.files.marks import untagged
from bubblegames._core.text.names import unknown
from bubblegames._core.text.quoting import printable

_Z_95: Final = 1.959963984540054


@untagged
@frozen
class Estimate:
    """A mean and its 95% confidence interval: Wilson's for a rate, and the normal one otherwise."""

    mean: float
    low: float
    high: float


@untagged
@frozen
class Report:
    """What `simulate` found. `outcomes` and `lengths` (in actions) have one entry a seed, in order."""

    outcomes: tuple[Outcome, ...]
    lengths: tuple[int, ...]

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """How often each seat was among the winners. A tie counts for all who share it."""
        seats = range(len(self.outcomes[0].scores))
        return tuple(_rate([seat in outcome.winners for outcome in self.outcomes]) for seat in seats)

    @property
    def scores(self) -> tuple[Estimate, ...]:
        """Each seat's mean score."""
        return tuple(map(_mean, zip(*(outcome.scores for outcome in self.outcomes), strict=True)))

    @property
    def length(self) -> Estimate:
        """The mean number of actions in a game, ticks not counted."""
        return _mean(self.lengths)

    @property
    def reasons(self) -> tuple[tuple[str, int], ...]:
        """How many games ended for each reason, the commonest first."""
        return tuple(Counter(outcome.reason for outcome in self.outcomes).most_common())

    def __str__(self) -> str:
        endings = ", ".join(f"{reason} {count}" for reason, count in self.reasons)
        heading = f"{len(self.outcomes)} games of {self.length.mean:.0f} actions on average ({endings})"
        return "\n".join([heading, *_seat_lines(self, sign="")])


@untagged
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


@untagged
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
    def written(estimate: Estimate, form: str) -> str:
        return f"{estimate.mean:{sign}{form}} ({estimate.low:{sign}{form}} to {estimate.high:{sign}{form}})"

    for seat, (rate, score) in enumerate(zip(figures.win_rates, figures.scores, strict=True)):
        yield f"seat {seat}: wins {written(rate, '.1%')}, scores {written(score, '.1f')}"


def difference(name: str, report: Report, first: Report) -> Difference:
    pairs = list(zip(report.outcomes, first.outcomes, strict=True))
    seats = range(min(len(outcome.scores) for outcome in pairs[0]))
    wins = ([(seat in new.winners) - (seat in old.winners) for new, old in pairs] for seat in seats)
    scores = ([new.scores[seat] - old.scores[seat] for new, old in pairs] for seat in seats)
    lengths = [new - old for new, old in zip(report.lengths, first.lengths, strict=True)]
    return Difference(name, report, tuple(map(_rate_change, wins)), tuple(map(_mean, scores)), _mean(lengths))


def _rate_change(changes: Sequence[int]) -> Estimate:
    """Agresti and Min's interval: half a game of each kind is added, so that few games never look certain."""
    mean, count = statistics.fmean(changes), len(changes) + 2
    centre, differing = sum(changes) / count, (sum(map(abs, changes)) + 1) / count
    reach = _Z_95 * math.sqrt((differing - centre**2) / count)
    return Estimate(mean, min(max(centre - reach, -1.0), mean), max(min(centre + reach, 1.0), mean))


def _rate(trials: Sequence[bool]) -> Estimate:
    count, share = len(trials), sum(trials) / len(trials)
    weight = _Z_95**2 / count
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Estimate(share, min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share))


def _mean(values: Sequence[int]) -> Estimate:
    mean = statistics.fmean(values)
    reach = _Z_95 * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return Estimate(mean, mean - reach, mean + reach)
