PYTHON ?= python3
VENV ?= .venv
REQUIREMENTS ?= tests/requirements.txt
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
RELEASE ?= 0205d55
BENCH := .venv-bench/bin
QUICK_TESTS := tests/snapshots/test_stored.py tests/core/test_documents.py tests/core/test_toml.py \
	tests/core/test_drafts.py tests/house/test_variant.py \
	tests/table/test_table.py tests/testing/test_strategies.py tests/rl/test_episodes.py

.PHONY: demo test test-lowest test-newest docs api-changes browser browser-test bench balance faults soak mutants fuzz snapshots clean

demo: $(VENV)/.package
	$(BIN)/python -m bubblegames demo

test: $(VENV)/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --dist worksteal -m rules --cov
	$(BIN)/pytest -q -n auto --dist worksteal -m "not rules"

test-lowest: .venv-lowest/.tools
	.venv-lowest/bin/pytest -q $(QUICK_TESTS)

test-newest:
	rm -rf .venv-newest
	mkdir .venv-newest
	sed 's/==.*//' tests/requirements.txt > .venv-newest/requirements.txt
	$(MAKE) test VENV=.venv-newest REQUIREMENTS=.venv-newest/requirements.txt

docs: $(VENV)/.tools
	rm -rf build/docs
	mkdir -p build/docs/pages
	git ls-files README.md CHANGELOG.md docs examples 'bubblegames/*.toml' | tar -cf - -T - | tar -xf - -C build/docs/pages
	mv build/docs/pages/docs/zensical.toml build/docs
	cd build/docs && $(abspath $(BIN))/zensical build --strict
	@echo "To read it: python3 -m http.server --bind 127.0.0.1 --directory build/docs/site"

api-changes: $(VENV)/.tools
	$(BIN)/griffe check bubblegames --against $(RELEASE)

browser: $(VENV)/.tools
	$(MAKE) -C examples/browser serve PYTHON=$(abspath $(BIN)/python)

browser-test: $(VENV)/.tools
	$(MAKE) -C examples/browser test PYTHON=$(abspath $(BIN)/python)

bench: .venv-bench/.peers
	for name in speed refusals solver puzzles load; do \
		$(BENCH)/python -m tests.benchmarks.$$name || exit; \
	done

balance: $(VENV)/.package
	$(BIN)/python -m tests.benchmarks.balance_king
	$(BIN)/python -m tests.benchmarks.balance_fly
	$(BIN)/python -m tests.benchmarks.balance_dropper
	$(BIN)/python -m tests.benchmarks.search

faults: $(VENV)/.tools
	$(BIN)/python -m tests.benchmarks.faults

soak: $(VENV)/.tools
	$(BIN)/python -m tests.soak

mutants: $(VENV)/.tools
	$(PIP) "mutmut==3.10.*"
	$(BIN)/python -m tests.mutants

fuzz: $(VENV)/.tools
	$(PIP) atheris
	$(BIN)/python -m tests.fuzz

snapshots: $(VENV)/.tools
	$(BIN)/python -m tests.snapshots

clean:
	rm -rf $(VENV) .venv-bench .venv-lowest .venv-newest build $(addprefix examples/browser/,build dist node_modules)

$(VENV)/.package: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

$(VENV)/.tools: $(VENV)/.package $(REQUIREMENTS)
	$(PIP) --editable ".[design,testing,rl]" --requirement $(REQUIREMENTS)
	touch $@

.venv-bench/.peers: pyproject.toml tests/benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-bench
	$(BENCH)/python -m pip install --quiet --editable ".[rl]" --requirement tests/benchmarks/requirements.txt
	touch $@

.venv-lowest/.tools: pyproject.toml tests/lowest.py
	$(PYTHON) -m venv .venv-lowest
	.venv-lowest/bin/python -m pip install --quiet $$($(PYTHON) tests/lowest.py) \
		$$(grep -E '^(pytest|jsonschema)==' tests/requirements.txt)
	touch $@
