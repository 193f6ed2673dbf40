"""Read the tables in a CSV file or a workbook. In this package, a table is never the game's table.

`in_text.py` and `in_workbook.py` find the tables in a file. `turns.py` reads a table of turns row
by row. The folder `results` reads tables of results, which it holds whole.
"""
