PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# The tests fill both cores already, and numpy's own threads would only wait for each other.
PYTEST = OPENBLAS_NUM_THREADS=1 $(BIN)/pytest

.PHONY: serve lab test test-quick lint test-all planted bench sync

serve: $(VENV)/.reading
	$(BIN)/logitbook serve

lab: $(VENV)/.reading
	$(BIN)/jupyter lab book

test: lint
	$(PYTEST) -n 2 --dist loadscope --no-loadscope-reorder -m "not elsewhere"

test-quick: lint
	$(PYTEST) -n 2 -m "not slow and not elsewhere"

planted: $(VENV)/.testing
	$(BIN)/python tests/planted_bugs.py $(ONLY)

lint: $(VENV)/.testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/deno lint --no-config src benchmarks

# Also Firefox, Notebook 7, and the newest Python on conda-forge (which needs micromamba).
test-all: test
	$(BIN)/pip install --quiet --editable ".[test,elsewhere]"
	$(BIN)/pytest -m elsewhere
	micromamba create --yes --quiet --prefix ./.venv-conda --channel conda-forge python
	$(MAKE) test PYTHON=.venv-conda/bin/python VENV=.venv-newest

bench: $(VENV)/.testing .venv-graders/.ready
	$(BIN)/pip install --quiet --editable ".[test,bench]"
	$(BIN)/python -m benchmarks $(ONLY)

# Refills the notebooks' taught code and exercises from the package, and clears their outputs.
sync: $(VENV)/.reading
	$(BIN)/python -m logitbook.authoring.sync

$(VENV)/.reading: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 15) and 'The book needs Python 3.15 or later.')"
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --editable .
	touch $@

$(VENV)/.testing: $(VENV)/.reading
	$(BIN)/pip install --editable ".[test]"
	touch $@

.venv-graders/.ready: pyproject.toml
	$(PYTHON) -m venv .venv-graders
	.venv-graders/bin/pip install --quiet --editable . nbgrader otter-grader
	touch $@
