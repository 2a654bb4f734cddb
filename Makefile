PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BENCH := .venv-bench/bin

.PHONY: demo test browser browser-test bench balance soak mutants fuzz snapshots clean

demo: $(VENV)/.package
	$(BIN)/python -m bubblegames demo

test: $(VENV)/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto -m rules --cov
	$(BIN)/pytest -q -n auto -m "not rules"

browser: $(VENV)/.tools
	$(MAKE) -C examples/browser serve PYTHON=$(abspath $(BIN)/python)

browser-test: $(VENV)/.tools
	$(MAKE) -C examples/browser test PYTHON=$(abspath $(BIN)/python)

bench: .venv-bench/.peers
	$(BENCH)/python -m tests.benchmarks.speed
	$(BENCH)/python -m tests.benchmarks.costs
	$(BENCH)/python -m tests.benchmarks.solver

balance: $(VENV)/.package
	$(BIN)/python -m tests.benchmarks.balance_king
	$(BIN)/python -m tests.benchmarks.balance_fly
	$(BIN)/python -m tests.benchmarks.balance_dropper
	$(BIN)/python -m tests.benchmarks.search

soak: $(VENV)/.tools
	$(BIN)/python -m tests.soak

mutants: $(VENV)/.tools
	$(PIP) mutmut
	$(BIN)/python tests/mutants.py

fuzz: $(VENV)/.tools
	$(PIP) atheris
	$(BIN)/python -m tests.fuzz

snapshots: $(VENV)/.tools
	$(BIN)/python -m tests.snapshots

clean:
	rm -rf $(VENV) .venv-bench build $(addprefix examples/browser/,build dist node_modules)

$(VENV)/.package: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

$(VENV)/.tools: $(VENV)/.package tests/requirements.txt
	$(PIP) --editable ".[testing]" --requirement tests/requirements.txt
	touch $@

.venv-bench/.peers: pyproject.toml tests/benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-bench
	$(BENCH)/python -m pip install --quiet --editable . --requirement tests/benchmarks/requirements.txt
	touch $@
