"""The immutable values: dice, actions, rule sets, states, games, events and errors."""
