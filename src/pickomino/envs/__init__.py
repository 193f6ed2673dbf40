"""Environments for PettingZoo, Gymnasium and OpenSpiel, each in a module of that name."""
