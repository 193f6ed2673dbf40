"""The text form.

A file's lines go through three stages. `spreadsheet` rewrites rows as lines of text, `boundaries`
groups the lines into games, and `reader` reads one game. The last two see each line through
`lines`, which parts it from its comment first, so a comment decides nothing.
"""
