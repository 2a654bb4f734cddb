"""Scenarios: a position, some steps and what should come of them, in TOML or in Python."""

from bubblegames.scenario._file import load_scenario
from bubblegames.scenario._scenario import Scenario, ScenarioFailure
from bubblegames.scenario._steps import Do, Expect

__all__ = ["Do", "Expect", "Scenario", "ScenarioFailure", "load_scenario"]
