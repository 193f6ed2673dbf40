"""Read tables of results by their shape, so that every number is accounted for.

`spreadsheet.py` runs these steps, each of which has a file:

1. `grid.py` holds a sheet's cells, without those that the caller wants ignored.
2. `blocks.py` cuts a grid into blocks, each a row of names with its data. `rows_of_names.py` finds
   those rows.
3. `table.py` turns a block into named columns, and `shapes.py` decides the table's shape.
4. `player_rows.py`, `game_rows.py`, `player_columns.py` and `game_columns.py` read the games of
   each shape. `which_columns.py` and `which_rows.py` tell players and games from summaries.
   `guests.py` and `games_in_a_row.py` handle what a table with a column for each player may add.
5. `comparing.py` compares a file's tables, and `which_tables.py` asks about those that differ.
6. `whole_table_doubts.py` has the checks that hold for every shape.
7. `drafts.py` turns those games into drafts of records.

A step that is unsure notes a doubt in the table's `Reading`, and goes on with its best guess.
That guess only serves to compare the tables: a table that is kept and has a doubt is refused.
"""
