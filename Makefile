PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
# The tests start Python hundreds of times, and it should compile the kit only once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab lab-ja test notebooks translations bench address

lab: .venv/installed
	$(BIN)/python -m helpers.cli start work

lab-ja: .venv/installed
	$(BIN)/python -m helpers.cli start work/ja --lang ja

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m pytest -q -rs -n auto --maxprocesses 8 --dist worksteal

notebooks: .venv/installed-dev
	$(BIN)/python -m tools.notebooks

translations: .venv/installed-dev
	$(BIN)/python -m tools.translation

bench: .venv/installed-bench
	$(BIN)/python -m tools.bench $(ONLY)

address: .venv/installed-dev
	$(BIN)/python -m tools.address "$$URL"

.venv/installed: requirements.txt
	$(PYTHON) -c "import sys; sys.exit(None if sys.version_info >= (3, 11) else 'This needs Python 3.11 or later: make PYTHON=python3.12')"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) -r requirements.txt
	touch $@

.venv/installed-mark: requirements-mark.txt .venv/installed
	$(PIP) -r $<
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed-mark
	$(PIP) -r $<
	touch $@

.venv/installed-bench: tools/bench/requirements.txt .venv/installed-mark
	$(PIP) -r $<
	touch $@
