"""The core, which alone knows the rules. Start with `turn.py` and `table.py`.

In this package, "the table" always means the tiles and dice that lie before the players.
"""
