"""The choices that a preview offers about a table, and the answers given so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from elicitor.io.layouts import Inquiry, Layout, Question
from elicitor.io.layouts.inquiry import Shown
from elicitor.io.layouts.layout import Place, Settings
from elicitor.io.tables.decoding import ENCODINGS
from elicitor.numerals import capitalised

#: Stands in a list of choices for one that is to be typed.
TYPED = "\0typed"
TYPED_TITLE = "Something else…"
DECIMAL_MARKS = {None: "From the numbers", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_MOST_HEADER_ROWS = 12
#: Later questions appear as these are answered.
_MOST_OPEN = 12


def role_choices(shown: Shown, column: int) -> dict[str, str]:
    """A column in a block, such as "Cost: 5%", stays in that block whichever is chosen."""
    role = shown.roles[column]
    name, _, part = role.rpartition(": ")
    choices = dict(shown.choices)
    if name:
        statistics = list(choices)[list(choices).index("lowest") :] if "lowest" in choices else []
        choices = {f"{name}: {key}": f"{name}: {choices[key]}" for key in statistics} | choices
    if role not in choices:
        choices = {role: role if name else part.capitalize()} | choices
    return choices | ({TYPED: TYPED_TITLE} if shown.open_ended else {})


def encoding_choices(inquiry: Inquiry) -> dict[str, str]:
    found = inquiry.encoding or "utf_8"
    return ENCODINGS | {found: ENCODINGS.get(found, found.replace("_", "-").upper())}


def header_choices(inquiry: Inquiry) -> dict[int | None, str]:
    """None stands for whatever was found, or what a saved layout says."""
    block = inquiry.shown[0].block if inquiry.shown else None
    numbers = block.table.numbers[:_MOST_HEADER_ROWS] if block else range(1, _MOST_HEADER_ROWS)
    found = f"Found in row {block.header}" if block and block.header else "None found"
    own = inquiry.layout.header
    first = "Automatic" if isinstance(own, int) else found
    return {None: first, **{number: f"Row {number}" for number in numbers}, 0: "No header"}


def question_text(question: Question, source: str) -> str:
    """`source` is the file's name, which need not be said again in each question."""
    words = question.text.removeprefix(f"{source}, ")
    return capitalised(words) if words != question.text else words


def answer_choices(question: Question, reply: str | None) -> dict[str, str]:
    titles = filter(None, (*(option.title for option in question.options), reply))
    prompt = {} if reply else {"": "Choose…"}
    other = {TYPED: TYPED_TITLE} if question.typed else {}
    return prompt | {title: title for title in titles} | other


@dataclass
class Answers:
    """The layout that the user has built, and the questions that led to it."""

    layout: Layout = field(default_factory=Layout)
    #: Those that are answered stay, so that an answer can be changed.
    questions: list[Question] = field(default_factory=list)
    _open: list[Question] = field(default_factory=list)

    def change(self, settings: Settings) -> None:
        self.layout = self.layout.with_settings(settings)

    def answer(self, question: Question, settings: Settings) -> None:
        others: dict[Place, Any] = {p: None for each in question.options for p in each.settings}
        self.change({**others, **settings})

    def take(self, asked: Sequence[Question]) -> None:
        """Note the questions that the latest reading left open."""
        self._open, texts = list(asked), {question.text: question for question in asked}
        kept = [q for q in self.questions if q.text in texts or self.reply(q) is not None]
        self.questions = list(({q.text: q for q in kept} | texts).values())

    def listed(self) -> list[tuple[Question, str | None]]:
        """The questions to show, each with its reply."""
        replies = [(question, self.reply(question)) for question in self.questions]
        later = {each.text for each in [q for q, reply in replies if reply is None][_MOST_OPEN:]}
        return [(question, reply) for question, reply in replies if question.text not in later]

    def reply(self, question: Question) -> str | None:
        """The title of the chosen option, or the typed answer. None while it is open."""
        if any(question.text == each.text for each in self._open):
            return None
        settings = self.layout.settings
        for option in question.options:
            if all(settings.get(place) == value for place, value in option.settings.items()):
                return option.title
        typed = settings.get(question.typed or ())
        return None if typed is None else str(typed)
