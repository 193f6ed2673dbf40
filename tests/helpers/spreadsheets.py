"""Build small spreadsheets, and read them as a user would."""

import csv
import datetime
import io

import openpyxl

from pickomino import records


def rows_of(table):
    """Return the cells of a table that is given as rows, or as a text with `;` between cells."""
    return [line.split(";") for line in table.split("\n")] if isinstance(table, str) else table


def as_csv(table, delimiter=";"):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows_of(table))
    return file.getvalue().encode()


def as_workbook(sheets, *, hidden=(), hidden_columns="", merged=()):
    """Return an .xlsx file with these tables by the names of their sheets."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for letter in hidden_columns:
            sheet.column_dimensions[letter].hidden = True
        for cells in merged:
            sheet.merged_cells.add(cells)
        for row in rows_of(table):
            sheet.append(list(map(_value_of, row)))
    book.save(file := io.BytesIO())
    return file.getvalue()


def _value_of(cell):
    if isinstance(cell, str) and cell.startswith("date:"):
        return datetime.date.fromisoformat(cell.removeprefix("date:"))
    return int(cell) if isinstance(cell, str) and cell.isdecimal() else cell


def as_file(content):
    """Return the bytes of a workbook for a dict of sheets, or else those of a CSV file."""
    if isinstance(content, bytes):
        return content
    return as_workbook(content) if isinstance(content, dict) else as_csv(content)


def season(text):
    """Return the games in a text such as "Ann 9, Bob 7 / Ann 3, Bob 12"."""
    pairs = [[item.rsplit(" ", 1) for item in game.split(", ")] for game in text.split(" / ")]
    return [{name: int(worms) for name, worms in game} for game in pairs]


def records_in(content, **options):
    return list(records.read(io.BytesIO(as_file(content)), **options))


def games_in(content, **options):
    found = records_in(content, **options)
    return [dict(zip(each.game.names, each.result.scores, strict=True)) for each in found]


def doubt_in(content, **options):
    try:
        games = games_in(content, **options)
    except records.DoubtError as doubt:
        return doubt
    raise AssertionError(f"there was no doubt, and the games were {games}")


def can_be_answered_with(data, games, options=None, *, most_doubts=6):
    """Return whether some answers to the file's doubts, one after another, lead to these games."""
    try:
        return games_in(data, **(options or {})) == games
    except records.DoubtError as doubt:
        return most_doubts > 0 and any(
            can_be_answered_with(data, games, answer.arguments, most_doubts=most_doubts - 1)
            for answer in doubt.answers
        )
    except ValueError:
        return False
