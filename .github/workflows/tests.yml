name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its chromium.
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*' # The container's user does not own it.
      - run: bash .ci/run

  versions:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", target: test-lowest }
          - { python: "3.12", target: test }
          - { python: "3.13", target: test }
          - { python: "3.14", target: test }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make ${{ matrix.target }}

  systems: # The core, the records and the command line.
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install -e ".[cli,testing]" --group test
      - run: python examples/demo.py
      - run: >-
          python -m pytest -q -n auto tests/core tests/rules tests/records
          tests/front_ends/test_cli.py tests/front_ends/test_cli_archives.py
          tests/front_ends/test_play.py
