"""Checks on arguments, and building blocks that know no rule of the game."""
