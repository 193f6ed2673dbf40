"""Sentences and text about a game. Nothing in this folder decides what is legal."""
