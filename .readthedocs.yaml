version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.13"
  jobs:
    install:
      - make install-docs PYTHON=python

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
