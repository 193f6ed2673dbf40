"""The core. The files beside this one are the rules: start with `turn` and `table`."""
