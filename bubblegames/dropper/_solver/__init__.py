"""Solving and making levels. Pickles look for `Solution` and `Status` here."""

from bubblegames.dropper._solver.beam import find_win
from bubblegames.dropper._solver.generator import generate
from bubblegames.dropper._solver.shortest import Solution, Status, solve

__all__ = ["Solution", "Status", "find_win", "generate", "solve"]
