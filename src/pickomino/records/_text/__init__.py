"""The text form of records: reading it as people type it, and writing it.

A text goes through three steps. `line_kinds` says what each line is. `game_splitter` says which
game it belongs to. `draft_builder` puts it in that game's draft, which `_building` then replays.
"""
