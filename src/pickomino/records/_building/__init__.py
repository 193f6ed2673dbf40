"""Turning a draft into a record: replaying its turns through the rules, and checking its result."""
