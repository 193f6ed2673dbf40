"""Tables of turns and of results, from CSV or a workbook."""
