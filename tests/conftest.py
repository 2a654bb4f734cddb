import os

from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    # A killed mutant needs no small example.
    phases=[Phase.explicit, Phase.generate] if os.environ.get("MUTANTS") else list(Phase),
)
settings.load_profile("seeded")
