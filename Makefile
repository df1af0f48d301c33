PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Installing compiles the translations, so a changed catalogue installs again.
INPUTS := pyproject.toml $(wildcard scorekeeper/translations/*/LC_MESSAGES/*.po)

.PHONY: run test test-quick test-slow test-tools lint bench fuzz faults translations pictures pocket

run: $(VENV)/run.ready
	-@$(BIN)/python -m tools.system_packages pango
	$(BIN)/scorekeeper serve $(ARGS)

# Browsers trust loopback as they do https.
pocket: $(VENV)/run.ready
	@$(BIN)/python -m tools.system_packages node
	$(BIN)/scorekeeper pocket dist/pocket
	$(BIN)/python -m http.server 8502 --bind 127.0.0.1 --directory dist/pocket

test: test-tools
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

test-quick: $(VENV)/test.ready
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not browser and not sweep" $(ARGS)

test-slow: test-tools
	$(BIN)/pytest -n auto --maxprocesses 4 -m "slow and not sweep" $(ARGS)

lint: $(VENV)/dev.ready node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	npx --no-install biome ci --error-on-warnings
	npx --no-install eslint static
	npx --no-install stylelint "static/**/*.css"

bench: test-tools
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: test-tools
	$(BIN)/pytest -n auto -m "hypothesis or seeds or sweep" --hypothesis-profile thorough --seeds 500 $(ARGS)

faults: test-tools
	$(BIN)/pytest tests/hosting/test_faults.py --kills 100

translations: $(VENV)/run.ready
	$(BIN)/python -m tools.update_translations

pictures: test-tools
	$(BIN)/python -m tools.pictures

# Without Caddy, Node, WebKit, actionlint or axe, the tests that need them are skipped. Without the
# headless shell, they all run in the whole browser.
test-tools: $(VENV)/test.ready
	@$(BIN)/python -m tools.system_packages pango browser
	-@$(BIN)/python -m tools.system_packages shell dejavu caddy node webkit actionlint
	-@$(MAKE) --silent node_modules/.ready

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed, not %d.%d. Try: make run PYTHON=python3.11" % sys.version_info[:2])'
	$(PYTHON) -m venv $(VENV)

$(VENV)/run.ready: $(INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/%.ready: $(INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ $(VENV)/run.ready

node_modules/.ready: package.json
	@$(PYTHON) -m tools.system_packages node
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
