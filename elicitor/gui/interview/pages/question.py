from PySide6.QtGui import QKeyEvent

from elicitor.errors import ElicitorError
from elicitor.gui.focus import confirms
from elicitor.gui.interview.guide import Guide
from elicitor.gui.interview.pages.page import NUMBER_LINE_ROWS, Page
from elicitor.gui.plotting import Plot
from elicitor.gui.widgets import Text, TextField, label, row
from elicitor.presentation.entries import read_number, write_number
from elicitor.presentation.interview import answers_line
from elicitor.presentation.items.registry import script_of


class QuestionPage(Page):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self._index = guide.index
        self._hint, self._units = Text(), label()
        self.first = self._field = TextField("Your answer", self._typed, self.notice)
        self._plot = Plot("Your answers so far")
        self._plot.swept = lambda _, point, done: self._place(point[0], done)
        self._plot.abandoned = self.session.cancel
        back, self._on = self.button("Back", self._back), self.button("Next", self._next, "primary")
        self._field.confirmed.connect(self._on.click)
        self.lay_out(
            self._hint,
            row((self._field, 1), (self._units, 3)),
            self.notice,
            (self._plot, 4),
            None,
            buttons=(back, None, self._on),
        )

    def refresh(self) -> None:
        script = script_of(self.session.study, self.slot)
        question = script.questions[self._index]
        self.show_question(script, self._index)
        self._hint.setText(question.hint)
        chance = question.kind == "probability"
        self._units.setText("%" if chance else script.units if question.kind == "value" else "")
        self._field.show_text(write_number(question.value, in_percent=chance).removesuffix("%"))
        chart = answers_line(script, self._index, self._place)
        self._plot.setVisible(bool(chart))
        if chart:
            self._plot.setMaximumHeight(NUMBER_LINE_ROWS * self.fontMetrics().height())
            self._plot.show_chart(chart)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on after a click on the line, too."""
        if confirms(event) and self._plot.hasFocus():
            self._on.click()
        else:
            super().keyPressEvent(event)

    def _place(self, value: float, done: bool) -> None:
        if self.guide.script.questions[self._index].rank is None:
            value = round(value, 2)
        try:
            self._field.revert()
            self.guide.reply(self._index, value, done)
        except ElicitorError:
            if done and self.session.dragging:
                # The pointer left the possible range, so the last possible place stands.
                self.session.commit(self.session.study, "Place an answer", self.slot)

    def _typed(self, text: str) -> None:
        if self.session.item_slot == self.slot and text.strip():
            chance = self.guide.script.questions[self._index].kind == "probability"
            number = text.strip().removesuffix(self._units.text())
            # Beside a percent sign, 0.5 is half of one percent.
            typed, whole = f"{number}%" if chance and number else number, self._units.text() == "%"
            value = read_number(typed, in_percent=chance, whole=100 if whole else 1)
            if value is None:
                raise ElicitorError("Type a number to go on.")
            self.guide.reply(self._index, value)

    def _next(self) -> None:
        self._field.editingFinished.emit()
        if not self._field.text().strip():
            self.notice.say("Type a number to go on.", "error")
        elif not self._field.refused:
            self.guide.next_question()
            return
        self._field.setFocus()
        self._field.selectAll()

    def _back(self) -> None:
        self.guide.go("question" if self._index else "brief", max(self._index - 1, 0))
