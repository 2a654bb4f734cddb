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


def pytest_collection_modifyitems(config, items):
    for item in items:
        folders = item.path.relative_to(config.rootpath).parts[1:3]
        if folders[0] in ("king", "fly", "dropper") and folders[1] not in ("bot", "solver"):
            item.add_marker("rules")
