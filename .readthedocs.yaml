version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.13"
  jobs:
    install:
      - python -m pip install "pip>=25.1"
      - python -m pip install ".[ai,cli,rl,openspiel,testing]" --group docs

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
