PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
ifdef UV # The path of uv, which installs far sooner than pip.
INSTALL = $(UV) pip install --quiet --python $(BIN)/python
else
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
endif
PYTEST = $(BIN)/python -m pytest -q
EXTRAS = ai,cli,testing,web
# Their frameworks reach a new Python late.
LATE_EXTRAS = rl,openspiel
PORT ?= 8000
PRETTIER = npx --yes prettier@3.10.3 --print-width 100 --log-level warn
PAGE_FILES = "src/pickomino/web/static/**/*.{js,css}"

.PHONY: demo play web test test-browser test-package test-lowest test-sb3 test-training test-extras
.PHONY: lint format docs install-docs exhaustive mutants ports bench strength winning weights
.PHONY: figures catalogues wire schemas

demo: $(VENV)/.core
	$(BIN)/python examples/demo.py

play: $(VENV)/.with-play
	$(BIN)/pickomino play $(ARGS)

web: $(VENV)/.with-web
	$(BIN)/pickomino serve $(PORT) $(if $(LAN),--lan) $(ARGS)

test: $(VENV)/.with-test
	$(PYTEST) -n auto --dist worksteal $(ARGS)

test-browser: $(VENV)/.with-browser
	$(PYTEST) -n auto --dist worksteal tests/browser $(ARGS)

test-package: $(VENV)/.with-package
	$(PYTEST) tests/package $(ARGS)

test-extras: $(VENV)/.with-package
	$(PYTEST) -n auto -m each_extra tests/package $(ARGS)

test-training: $(VENV)/.with-test
	$(PYTEST) -n auto -m training $(ARGS)

test-lowest:
	mkdir -p build
	$(PYTHON) scripts/lowest_versions.py > build/lowest.txt
	$(MAKE) test VENV=build/lowest CONSTRAINTS="-c build/lowest.txt"

test-sb3: $(VENV)/.with-sb3
	$(PYTEST) tests/sb3 $(ARGS)

lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(PRETTIER) --check $(PAGE_FILES)

format: $(VENV)/.with-lint
	$(BIN)/ruff format .
	$(PRETTIER) --write $(PAGE_FILES)

docs: $(VENV)/.with-docs
	$(BIN)/sphinx-build -q -n -W -E -d build/doctrees -b html docs build/html
	$(BIN)/sphinx-build -n -W -d build/doctrees -b doctest docs build/doctest

# What `make docs` installs, but into $(PYTHON) itself, for Read the Docs.
install-docs:
	$(PYTHON) -m pip install "pip>=25.1"
	$(PYTHON) -m pip install ".[$(EXTRAS),$(LATE_EXTRAS)]" --group docs

exhaustive: $(VENV)/.with-test
	EXHAUSTIVE=1 $(PYTEST) -n auto tests/rules/test_small_games.py

mutants: $(VENV)/.with-mutants
	$(BIN)/python scripts/mutants.py $(ARGS)

ports: $(VENV)/.with-mutants
	$(BIN)/python scripts/measure_cases.py $(ARGS)

bench: $(VENV)/.with-bench
	for name in $(or $(ONLY),engine start records odds envs batch web); do $(BIN)/python benchmarks/bench_$$name.py || exit; done

strength: $(VENV)/.with-play
	$(BIN)/python benchmarks/bench_strength.py $(ARGS)

winning: $(VENV)/.with-play
	$(BIN)/python benchmarks/bench_winning.py $(ARGS)

weights: $(VENV)/.with-play
	$(BIN)/python scripts/train_evaluator.py $(ARGS)

figures: $(VENV)/.with-figures
	$(BIN)/python scripts/draw_figures.py

catalogues: $(VENV)/.with-catalogues
	$(BIN)/python scripts/update_catalogues.py

wire: $(VENV)/.with-web
	$(BIN)/python scripts/write_wire.py
	$(BIN)/python scripts/write_page_types.py

schemas: $(VENV)/.core
	$(BIN)/python scripts/write_schemas.py

# Dependency groups need pip 25.1.
$(VENV)/.core: pyproject.toml
	$(PYTHON) -m venv $(if $(UV),--without-pip) $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) -e .
	touch $@

$(VENV)/.with-web: $(VENV)/.core
	$(INSTALL) -e ".[web]"
	touch $@

$(VENV)/.with-play $(VENV)/.with-catalogues: $(VENV)/.with-%: $(VENV)/.core
	$(INSTALL) -e ".[cli]" --group $*
	touch $@

# Outside CI, a late extra that will not install is left out, and the tests say so.
WITH = $(INSTALL) $(CONSTRAINTS) --only-binary open-spiel -e
$(VENV)/.with-%: $(VENV)/.core
	@echo "Installing the extras and the group $*"
	@$(WITH) ".[$(EXTRAS),$(LATE_EXTRAS)]" --group $* || { \
	  test -z "$$CI" && $(WITH) ".[$(EXTRAS)]" --group $* && \
	  for extra in $$(echo $(LATE_EXTRAS) | tr , ' '); do \
	    $(WITH) ".[$$extra]" 2>/dev/null || echo "Going on without the extra $$extra."; \
	  done; }
	touch $@
