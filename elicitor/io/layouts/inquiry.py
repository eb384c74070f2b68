"""What one reading of a table had to ask, and what it made of each column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from elicitor.errors import ElicitorError
from elicitor.io.layouts.block import Block
from elicitor.io.layouts.layout import Layout, Place, Settings, toml_value

_MOST_SHOWN = 12


class Option(NamedTuple):
    """An answer to a question, and the settings that it makes."""

    title: str
    settings: Settings


class Question(NamedTuple):
    """Something that the table leaves open. The likeliest option comes first."""

    #: The cause, then the question.
    text: str
    options: Sequence[Option]
    #: What a typed answer sets, where the options cannot list every answer.
    typed: Place | None = None


class Shown(NamedTuple):
    """A block of a sheet with the role of each column, for a preview."""

    block: Block
    roles: Sequence[str]
    #: The roles that can be chosen, with their titles.
    choices: Mapping[str, str]
    #: Whether other roles can be typed, such as 12.5%.
    open_ended: bool = False


class UnsettledError(ElicitorError):
    """A table can be read in more than one way. `layout` gives the likeliest answer to each of
    the `questions`, and is to be checked before it is used.

    >>> from pathlib import Path
    >>> _ = Path("said.csv").write_text("expert,low,high\\nAnn,2,9\\n")
    >>> try:
    ...     el.import_study("said.csv")
    ... except el.UnsettledError as error:
    ...     list(error.layout.given)
    ['confidence']
    """

    questions: Sequence[Question] = ()
    layout: Layout = Layout()


@dataclass
class Inquiry:
    """A question is answered for the time being by its first option, so that one reading finds
    every question and a preview has something to draw.
    """

    layout: Layout = field(default_factory=Layout)
    questions: list[Question] = field(default_factory=list)
    #: What was left out or assumed.
    notes: list[str] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    #: None for a workbook or pasted text.
    encoding: str | None = None

    def show(self, block: Block, roles: list[str], choices: Mapping[str, str]) -> None:
        """Put the layout's roles into `roles`. The preview gets that list, as it then ends up."""
        self.shown.append(Shown(block, roles, choices))
        for column, role in block.given_roles(self.layout).items():
            if role not in choices:
                raise ElicitorError(
                    f"The layout calls “{block.headings[column]}” “{role:.40}”, which is not a "
                    f"role here. Write one of: {', '.join(choices)}."
                )
            roles[column] = role

    def note(self, text: str) -> None:
        """Once, though a sheet may be gone through twice."""
        if text not in self.notes:
            self.notes.append(text)

    def ask(self, text: str, options: Sequence[Option], typed: Place | None = None) -> None:
        self.questions.append(Question(text, options, typed))
        self.layout = self.layout.with_settings(options[0].settings)

    def choose(
        self, text: str, place: Place, titles: Mapping[Any, str], typed: bool = False
    ) -> Any:
        """Ask for one setting, whose values are the keys of `titles`. Gives the first."""
        options = [Option(title, {place: value}) for value, title in titles.items()]
        self.ask(text, options, place if typed else None)
        return next(iter(titles))

    @property
    def whole_layout(self) -> Layout:
        """The layout with the role of every column, so that the next file is read alike."""
        roles: dict[str, set[str]] = {}
        for block, shown, *_ in self.shown:
            for heading, role in zip(block.headings, shown, strict=True):
                roles.setdefault(heading, set()).add(role)
        agreed: Settings = {
            ("columns", heading): found.pop() for heading, found in roles.items() if len(found) == 1
        }
        return self.layout.with_settings(agreed)

    def refusal(self, name: str) -> UnsettledError:
        """The error that gives each cause, and the layout that would settle them."""
        causes = [f"- {question.text}" for question in self.questions[:_MOST_SHOWN]]
        if more := len(self.questions) - len(causes):
            causes.append(f"- There are {more} more questions.")
        remarks = {
            place: _alternatives(question, place)
            for question in self.questions
            for place in question.options[0].settings
        }
        error = UnsettledError(
            "\n".join([f"{name} can be read in more than one way.", *causes])
            + "\nSave the lines below as layout.toml, check each marked answer, and give that file "
            "as --layout, or in Python as layout=.\n\n" + self.layout.text(remarks).rstrip()
        )
        error.questions, error.layout = self.questions, self.layout
        return error


def _alternatives(question: Question, place: Place) -> str:
    first, *others = question.options
    values = {toml_value(o.settings[place]): o.title for o in others if place in o.settings}
    listed = [v if t.lower() == v.strip('"') else f"{v} ({t})" for v, t in list(values.items())[:5]]
    return f"CHECK: {first.title}" + (f"; or {', '.join(listed)}" if listed else "")
