PYTHON ?= python3
PORT ?= 8000
PIP := $(PYTHON) -m pip --quiet --disable-pip-version-check
PYODIDE_FILES := pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json
PYODIDE_PYTHON = $(shell node -p "require('pyodide/pyodide-lock.json').info.python")
FIND_CHROMIUM := command -v chromium || command -v chromium-browser || command -v google-chrome
CHROMIUM ?= $(shell $(FIND_CHROMIUM))

.PHONY: serve test site chromium

serve: site
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory dist $(PORT)

test: site $(if $(FIREFOX),,chromium)
	CHROMIUM="$(or $(CHROMIUM),chromium)" FIREFOX="$(FIREFOX)" PYTHON="$(PYTHON)" \
		node --test --test-concurrency=2 --test-reporter=spec test/*.test.js

site: node_modules/.installed build/needs
	rm -rf dist
	mkdir -p dist/pyodide
	cp -R static/. bridge.py scenes.py dist
	cp $(addprefix node_modules/pyodide/,$(PYODIDE_FILES)) dist/pyodide
	cp -R build/needs dist/wheels
	$(PIP) wheel --no-deps --wheel-dir dist/wheels ../..
	cd dist && ls wheels/*.whl > wheels.txt
	$(PYTHON) write_types.py > build/schema.d.ts
	node_modules/.bin/tsc --strict

chromium:
ifeq ($(CHROMIUM),)
	@[ "$$(id -u)" = 0 ] && command -v apt-get > /dev/null || \
		{ echo "The test needs Chromium: put it on PATH, or set CHROMIUM to its path."; exit 1; }
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium > /dev/null
endif

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

# The library's dependencies, as pure-Python wheels for the Python inside Pyodide.
build/needs: ../../pyproject.toml node_modules/.installed
	rm -rf $@ build/download
	$(PIP) download --dest build/download --only-binary :all: --platform any \
		--python-version $(PYODIDE_PYTHON) ../..
	mv build/download $@
