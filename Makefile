PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
EXTRAS = ai,testing

.PHONY: demo test lint docs bench

demo: $(VENV)/.core
	$(BIN)/python examples/demo.py

test: $(VENV)/.with-test
	$(BIN)/python -m pytest -q -n auto $(ARGS)

lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src

docs: $(VENV)/.with-docs
	$(BIN)/sphinx-build -q -n -W -E -b html docs build/html
	$(BIN)/sphinx-build -n -W -E -b doctest docs build/doctest

bench: $(VENV)/.with-bench
	for name in $(or $(ONLY),engine records odds); do $(BIN)/python benchmarks/bench_$$name.py || exit; done

# Dependency groups need pip 25.1.
$(VENV)/.core: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) -e .
	touch $@

$(VENV)/.with-%: $(VENV)/.core
	$(INSTALL) -e ".[$(EXTRAS)]" --group $*
	touch $@
