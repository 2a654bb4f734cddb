"""Solving, rating and making levels."""

from bubblegames.dropper._solver.beam import find_win
from bubblegames.dropper._solver.counting import count_solutions
from bubblegames.dropper._solver.generator import generate
from bubblegames.dropper._solver.rating import Rating, rate
from bubblegames.dropper._solver.shortest import Solution, Status, solve

__all__ = ["Rating", "Solution", "Status", "count_solutions", "find_win", "generate", "rate", "solve"]
