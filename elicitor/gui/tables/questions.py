"""The questions that a table leaves open, each with its list of answers."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from elicitor.gui.widgets import Choice, Text, column
from elicitor.gui.widgets.row_list import RowList
from elicitor.io.layouts import Question
from elicitor.io.layouts.layout import Settings
from elicitor.presentation.importing.sheet import TYPED, Answers, answer_choices, question_text


class _Row(QWidget):
    question: Question

    def __init__(self, chosen: Callable[[Question, str], object]) -> None:
        super().__init__()
        self.text = Text()
        self.choice = Choice[str]("", {}, lambda title: chosen(self.question, title))
        self.setLayout(column(self.text, self.choice, gap=4))


class QuestionList(RowList[_Row]):
    """`answered` is given a question and its answer's settings; `typed`, one to be typed."""

    def __init__(
        self,
        answered: Callable[[Question, Settings], object],
        typed: Callable[[Question], object],
    ) -> None:
        super().__init__(lambda _: _Row(self._choose), gap=4)
        self._answered, self._typed = answered, typed

    @property
    def choices(self) -> list[Choice[str]]:
        return [row.choice for row in self.rows]

    def show_answers(self, answers: Answers, source: str) -> None:
        for row, (question, reply) in self.showing(answers.listed()):
            row.question = question
            row.text.setText(question_text(question, source))
            row.choice.setAccessibleName(question.text)
            row.choice.offer(answer_choices(question, reply), reply or "")
        self.setVisible(bool(self.rows))

    def _choose(self, question: Question, title: str) -> None:
        if title == TYPED:
            self._typed(question)
        elif option := next((each for each in question.options if each.title == title), None):
            self._answered(question, option.settings)
