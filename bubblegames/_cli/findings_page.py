"""What `balance` found, as one HTML file with plots."""

import html
import io
import warnings

import matplotlib
from matplotlib.figure import Figure

from bubblegames._cli.findings import Findings
from bubblegames._core.text.quoting import printable

_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<style>body { font: 15px/1.5 system-ui, sans-serif; max-width: 76em; margin: 2em auto; padding: 0 1em }
p { white-space: pre-line } svg { max-width: 100%; height: auto } th { text-align: left }
table { border-collapse: collapse; margin: 1.5em 0 }
td, th { padding: .1em .5em; border-bottom: 1px solid #ddd; white-space: nowrap }</style>"""
_KEY = """Brackets and whiskers hold 95% intervals. A card's effect is how much better games went when it came
than when another card of its pile came at the same moment."""


def page(title: str, found: list[Findings]) -> str:
    parts = [_HEAD, _tag("title", title), _tag("h1", title), _tag("div", _KEY.replace("\n", " "))]
    for each in found:
        parts.append(_tag("h2", each.title))
        parts += [f"<p>{html.escape(part)}</p>" for part in each.parts() if isinstance(part, str)]
        parts.append(_plots(each))
        for head, *rows in (part for part in each.parts() if not isinstance(part, str)):
            lines = [[_tag("th", cell) for cell in head], *([_tag("td", it) for it in row] for row in rows)]
            parts += ["<table>", *(f"<tr>{''.join(line)}</tr>" for line in lines), "</table>"]
    return "\n".join(parts)


def _tag(name: str, text: str) -> str:
    return f"<{name}>{html.escape(printable(text))}</{name}>"


@matplotlib.rc_context(
    {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False, "text.usetex": False}
)
def _plots(found: Findings) -> str:
    report, svg, for_points = found.report, io.StringIO(), found.spec.for_points(found.config)
    cards = [(card, card.effect) for card in report.cards if card.effect]
    cards.sort(key=lambda pair: (pair[0].pile, pair[1].mean))
    heights = [2.5, 1 + len(cards) / 6][: 1 + bool(cards)]
    figure = Figure(figsize=(10, sum(heights)), layout="constrained")
    top, *below = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
    seats, length = top.subplots(1, 2)
    for seat, it in enumerate(report.scores if for_points else report.win_rates):
        seats.bar(f"seat {seat}", it.mean, yerr=[[it.mean - it.low], [it.high - it.mean]], color="C0")
    seats.set(**{"title": "Score"} if for_points else {"title": "Share of games won", "ylim": (0, 1)})
    length.hist(report.durations, bins=min(len(set(report.durations)), 30))
    length.set(title="Length", xlabel=found.unit, ylabel="games")
    for axes in (part.subplots() for part in below):
        for row, (card, it) in enumerate(cards):
            colour = "C0" if card.verdict in ("", "too few games") else "C3"
            axes.errorbar(it.mean, row, xerr=it.high - it.mean, fmt="o", color=colour)
        axes.set_yticks(range(len(cards)), [printable(f"{card.name:.40} ({card.pile})") for card, _ in cards])
        axes.xaxis.set_major_formatter("{x:+g}" if for_points else "{x:+.0%}")
        axes.axvline(0, color="grey")
        axes.set(title="Each card's effect. Those in red stand out.", ylim=(-1, len(cards)))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # The browser has the glyphs.
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return svg.getvalue()[svg.getvalue().index("<svg") :]
