"""The programs in the last release's manual, taken from git, run on today's package."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = "0205d55"
# The changelog's breaks, each as the upgrade step that a page needs: (page, old text, new text).
UPGRADES = [
    ("examples/scenarios/dropper-tide.toml", 'game = "dropper"', 'game = "dropper"\nformat = 1'),
    (
        "docs/verification.md",
        "config = testing.fly_configs()",
        "config = testing.fly_configs(extended=False)",
    ),
]


def test_the_manual_of_the_last_release_runs_but_for_the_changelogs_breaks(tmp_path):
    kept = ["README.md", "CHANGELOG.md", "docs", "examples", "pyproject.toml", "tests/conftest.py"]
    git = ["git", "archive", RELEASE, *kept, "tests/test_docs.py"]
    archive = subprocess.run(git, cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    for page, old, new in UPGRADES:
        text = (tmp_path / page).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / page).write_text(text.replace(old, new), encoding="utf-8")
    programs = ["tests/test_docs.py", "-k", "on_a_page_runs or scenarios_in_the_manual"]
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *programs]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-4000:]
