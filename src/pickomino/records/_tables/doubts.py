"""The errors about a spreadsheet that an option can settle, and the answers that give it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, final

import attrs

from ..._core.values.errors import ParseError, reworded, sentence_of
from ..._core.words.language import Phrase
from .._errors import Place, add_hint, parse_error_at, relocate_in_file
from .choices import Choices

LEAVE_IT_OUT = Phrase("leave it out")


@final
@attrs.frozen
class Answer:
    """One way to answer a :class:`DoubtError` or a :class:`ColumnError`."""

    _label: Phrase = attrs.field(repr=str)
    _choices: Choices = attrs.field(repr=False)

    def label(self, language: str = "en") -> str:
        """Return what this answer says, in a few words that fit on a button."""
        return self._label.say(language)

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments for :func:`read` or :func:`scan` that give this answer.

        They are fit for JSON, and include the ``sheets``, ``rows`` and ``columns`` that were
        given before.
        """
        return self._choices.as_arguments()

    @property
    def flags(self) -> str:
        """The same as :attr:`arguments`, as command-line flags that are quoted for a shell."""
        return self._choices.as_flags()


class DoubtError(ParseError):
    """A spreadsheet can be read in more than one way, so none of its games is read.

    >>> import io
    >>> from pickomino import records
    >>> table = "Game,Ann,Bob,Rounds\\n1,9,7,15"
    >>> try:
    ...     list(records.read(io.StringIO(table)))
    ... except records.DoubtError as doubt:
    ...     print(doubt.question(), [answer.flags for answer in doubt.answers])
    line 1: is the column 'Rounds' a player? ['--column Rounds=ignore', '--column Rounds=player']
    """

    sheet: str | None = None
    """The worksheet that the question is about; ``None`` in a CSV file."""
    answers: tuple[Answer, ...] = ()
    """The possible answers. Reading the file with one of them may raise the next doubt."""
    _question: Phrase | None = None

    def question(self, language: str = "en") -> str:
        """Return the question about the spreadsheet with its line or row, but no answers."""
        return self._question.say(language) if self._question else str(self)

    def describe(self, language: str = "en") -> str:
        """Return the question, and below it a line for each answer with its command-line flags."""
        lines = [f"  {answer.label(language)}: {answer.flags}" for answer in self.answers]
        return "\n".join([self.question(language), *lines])


class ColumnError(ParseError):
    """One game of a spreadsheet is faulty, and the cause may be a column that holds something else.

    >>> import io
    >>> from pickomino import records
    >>> table = "Date,Ann,Bob,Winner\\n5 Jan,9,7,Bob"
    >>> try:
    ...     list(records.read(io.StringIO(table)))
    ... except records.ColumnError as error:
    ...     print(error.answer.arguments)
    {'columns': {'Winner': 'ignore'}}
    """

    answer: Answer
    """The answer that leaves the column out."""

    def advice(self, language: str = "en") -> str:
        """Return the fault with its place and the advice to leave the column out, but no flags."""
        return super().describe(language)

    def describe(self, language: str = "en") -> str:
        """Return the :meth:`advice`, followed by the command-line flags that give the answer."""
        advice = self.advice(language)
        return Phrase("{advice}: {flags}", advice=advice, flags=self.answer.flags).say(language)


def new_column_error(fault: ParseError, column: Phrase, without_it: Choices) -> ColumnError:
    """Return a copy of a game's fault that goes on to advise leaving a column out.

    `column` names the column in words, and `without_it` are the options that leave it out.
    """
    error = ColumnError(str(fault))
    vars(error).update(vars(fault), answer=Answer(LEAVE_IT_OUT, without_it))
    add_hint(error, Phrase("if {column} holds something else, leave it out", column=column))
    return reworded(error, f"{error}: {error.answer.flags}")


def new_doubt(
    sheet: str | None, row: int, question: Phrase, answers: Sequence[Answer]
) -> DoubtError:
    """Return an error that asks the user a question about a row of a spreadsheet.

    Its message lists each answer with the Python arguments and command-line flags that give it.
    """
    placed = relocate_in_file(parse_error_at(Place(row), question), row, game=None, sheet=sheet)
    question = sentence_of(placed)
    options = [f"{each.label()}: {_as_python(each.arguments)} or {each.flags}" for each in answers]
    doubt = DoubtError(f"{question} ({'; '.join(options)})")
    vars(doubt).update(line=row, sheet=sheet, answers=tuple(answers), _question=question)
    return doubt


def _as_python(arguments: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())
