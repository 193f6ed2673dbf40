"""The JSON form of records, states, rules and events."""
