"""What `balance` found, as sentences and tables, for a terminal or a spreadsheet."""

import statistics
from collections.abc import Iterator
from itertools import groupby
from typing import Any, Final, NamedTuple

import attrs

from bubblegames import Spec
from bubblegames._core.contract import COUNTED
from bubblegames._core.files.sheets.cells import guarded
from bubblegames._core.files.sheets.rows import write_csv
from bubblegames._core.text.phrases import plural
from bubblegames._core.text.quoting import columns, printable
from bubblegames.arena import CardReport, Report
from bubblegames.arena._report import difference

_VERDICTS: Final = {
    "overpowered": "is overpowered: it does far more than others of its kind and price",
    "strong": "is strong: games go much better with it",
    "weak": "is weak: games go much worse with it",
    "passed over": "is passed over: the bots hardly ever take it",
    "idle": "is idle: it does next to nothing",
}
_COUNTS: Final = ("games", *COUNTED)
_ESTIMATES: Final = ("take_rate", "result", "effect")


class Findings(NamedTuple):
    """The games at one number of players, and the same games `without` each of some cards."""

    spec: Spec[Any, Any, Any, Any, Any, Any]
    config: object
    report: Report
    without: dict[str, Report]

    @property
    def title(self) -> str:
        return plural(self.spec.players(self.config), "player")

    @property
    def unit(self) -> str:
        return "minutes" if self.spec.real_time(self.config) else "turns"

    def parts(self) -> Iterator[str | list[tuple[str, ...]]]:
        """Paragraphs and tables, with the verdicts last."""
        report, times = self.report, sorted(self.report.durations)
        form = ".1f" if self.spec.real_time(self.config) else "d"
        usual = f"{times[len(times) // 20]:{form}} to {times[-1 - len(times) // 20]:{form}}"
        yield f"{report}\nA game takes {statistics.fmean(times):.1f} {self.unit}, and 9 in 10 take {usual}."
        if len(self.spec.sides(self.config)) > 1:
            seats = " ".join(f"Seat {seat} is favoured." for seat in report.favoured)
            yield seats or "No seat is clearly favoured."
        for _, cards in groupby(report.cards, key=lambda card: card.pile):
            yield _table([self._row(card) for card in cards])
        if self.without:
            changes = [difference(name, each, report) for name, each in self.without.items()]
            changes.sort(key=lambda it: (it.win_rates[0].mean, it.scores[0].mean))
            rows = [(it.name, f"{it.win_rates[0]:+.1%}", f"{it.scores[0]:+.2f}") for it in changes]
            yield [("with a blank for", "seat 0's wins", "its score"), *rows]
        if report.cards:
            yield "\n".join(self._verdicts())

    def _row(self, card: CardReport) -> dict[str, str]:
        outcome, form = ("score", ".1f") if self.spec.for_points(self.config) else ("won", ".0%")
        return {
            card.pile: card.name,
            **{verb: f"{getattr(card, verb) or ''}" for verb in _COUNTS},
            "taken if offered": f"{card.take_rate:.0%}" if card.take_rate else "",
            f"{outcome} with it": f"{card.result:{form}}" if card.result else "",
            "effect": f"{card.effect:+z{form}}" if card.effect else "",
            "in a use" if card.used else "in all": _did(card),
        }

    def _verdicts(self) -> Iterator[str]:
        cards = self.report.cards
        named = [card for verdict in _VERDICTS for card in cards if card.verdict == verdict]
        yield from (f"{printable(f'{it.name} ({it.pile})')} {_VERDICTS[it.verdict]}." for it in named)
        if unsure := sum(card.verdict == "too few games" for card in cards):
            yield f"Too few games to tell for {unsure} of {len(cards)} cards. Ask for more with --games."
        elif not named:
            yield "No card stands out."
        if not self.spec.for_points(self.config) and len({it.winners for it in self.report.outcomes}) == 1:
            yield "Every game ended alike, so no card's effect on winning can show."

    def text(self) -> str:
        parts = [part if isinstance(part, str) else _aligned(part) for part in self.parts()]
        return "\n\n".join([f"== {self.title} ==", *parts]) + "\n"


def _did(card: CardReport) -> str:
    each = [(what, round(amount / (card.used or 1), 1)) for what, amount in card.did]
    return ", ".join(f"{what} {amount}" for what, amount in each if amount)


def _table(rows: list[dict[str, str]]) -> list[tuple[str, ...]]:
    """Under their headings, without the columns that are empty."""
    headings = tuple(dict.fromkeys(key for row in rows for key in row if any(it.get(key) for it in rows)))
    return [headings, *(tuple(row.get(heading, "") for heading in headings) for row in rows)]


def _aligned(table: list[tuple[str, ...]]) -> str:
    rows = [list(map(printable, row)) for row in table]
    widths = [max(map(columns, column)) + 2 for column in zip(*rows, strict=True)]
    lines = ([cell + " " * (widths[at] - columns(cell)) for at, cell in enumerate(row)] for row in rows)
    return "\n".join("".join(line).rstrip() for line in lines)


def sheet(found: list[Findings]) -> str:
    """A row for each card at each number of players."""
    figures = [f"{name}{end}" for name in _ESTIMATES for end in ("", "_low", "_high")]
    rows = [["players", "pile", "name", "verdict", "did", *_COUNTS, *figures]]
    for each in found:
        for card in each.report.cards:
            texts = map(guarded, (card.pile, card.name, card.verdict, _did(card)))
            row = [each.spec.players(each.config), *texts, *(getattr(card, verb) for verb in _COUNTS)]
            for estimate in (getattr(card, name) for name in _ESTIMATES):
                row += [round(part, 4) for part in attrs.astuple(estimate)] if estimate else [""] * 3
            rows.append(list(map(str, row)))
    return write_csv(rows)
