"""The examples and the manual's programs of 1.0.0, taken from git, run unchanged on today's package."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = "fffff15"
# That release's own tests of its examples and its manual.
TESTS = ["tests/examples", "tests/test_docs.py"]
QUICK = "not dask and not links and not every_re and not every_rule"


def test_the_examples_and_the_manual_of_1_0_0_still_run(tmp_path):
    kept = ["README.md", "CHANGELOG.md", "docs", "examples", "pyproject.toml", "tests/conftest.py", *TESTS]
    archive = subprocess.run(["git", "archive", RELEASE, *kept], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *TESTS, "-k", QUICK]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-4000:]
