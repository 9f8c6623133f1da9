# Needs Python 3.11 or newer. Everything else goes into .venv, at the versions in constraints.txt.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal

# Container images often set this, and each process that a test starts would compile the bot again.
unexport PYTHONDONTWRITEBYTECODE
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run setup test coverage lint format hooks

# The bot if .env holds a token, and otherwise the demo.
run: .venv/demo.installed
	@$(BIN)/paper-soccer

# Asks for a token, prepares the Discord application, and writes .env.
setup: .venv/demo.installed
	@$(BIN)/paper-soccer setup

test: .venv/dev.installed
	$(PYTEST)

# The engine is compiled first, because compiling is slow while coverage watches.
coverage: .venv/dev.installed
	$(BIN)/python -c "import engine; engine.Engine()"
	$(PYTEST) --cov --cov-report=term --cov-report=html

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint
	$(BIN)/deno fmt --check
	$(BIN)/deno check --quiet bot/web/page benchmarks tests

format: .venv/dev.installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/deno fmt

# Makes git run the checks of `make lint` before each commit.
hooks: .venv/dev.installed .venv/hooks.installed
	$(BIN)/pre-commit install

.venv/%.installed: pyproject.toml hatch_build.py constraints.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed. Name it like this: make PYTHON=python3.12 $(MAKECMDGOALS)')"
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	@echo "Installing into .venv. This takes a minute or two, once."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@
