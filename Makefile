PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST = $(BIN)/python -m pytest -q
EXTRAS = ai,cli,rl,openspiel,testing
PORT ?= 8000

.PHONY: demo play web test test-browser test-package test-lowest lint docs
.PHONY: exhaustive mutants bench strength weights figures

demo: $(VENV)/.core
	$(BIN)/python examples/demo.py

play: $(VENV)/.with-play
	$(BIN)/pickomino play $(ARGS)

web: $(VENV)/.with-web
	$(BIN)/python examples/web/server.py $(PORT)

test: $(VENV)/.with-test
	$(PYTEST) -n auto --dist worksteal $(ARGS)

test-browser: $(VENV)/.with-browser
	$(PYTEST) tests/browser $(ARGS)

test-package: $(VENV)/.with-package
	$(PYTEST) tests/package $(ARGS)

test-lowest:
	mkdir -p build
	$(PYTHON) scripts/lowest_versions.py > build/lowest.txt
	$(MAKE) test VENV=build/lowest CONSTRAINTS="-c build/lowest.txt"

lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src

docs: $(VENV)/.with-docs
	$(BIN)/sphinx-build -q -n -W -E -b html docs build/html
	$(BIN)/sphinx-build -n -W -E -b doctest docs build/doctest

exhaustive: $(VENV)/.with-test
	EXHAUSTIVE=1 $(PYTEST) -n auto tests/rules/test_small_games.py

mutants: $(VENV)/.with-mutants
	$(BIN)/python scripts/mutants.py

bench: $(VENV)/.with-bench
	for name in $(or $(ONLY),engine records odds envs); do $(BIN)/python benchmarks/bench_$$name.py || exit; done

strength: $(VENV)/.with-play
	$(BIN)/python benchmarks/bench_strength.py

weights: $(VENV)/.with-play
	$(BIN)/python scripts/train_expert.py

figures: $(VENV)/.with-figures
	$(BIN)/python scripts/draw_figures.py

# Dependency groups need pip 25.1.
$(VENV)/.core: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) -e .
	touch $@

$(VENV)/.with-play $(VENV)/.with-web: EXTRAS = cli

$(VENV)/.with-%: $(VENV)/.core
	$(INSTALL) $(CONSTRAINTS) -e ".[$(EXTRAS)]" --group $*
	touch $@
