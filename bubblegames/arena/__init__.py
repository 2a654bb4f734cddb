"""Bots against bots: one game with its record, many with their statistics, or several contenders compared."""

from bubblegames.arena._report import CardReport, Comparison, Difference, Estimate, Report
from bubblegames.arena._runs import compare, play, simulate

__all__ = ["CardReport", "Comparison", "Difference", "Estimate", "Report", "compare", "play", "simulate"]
