"""Sentences and text about a game. They explain and never decide."""
