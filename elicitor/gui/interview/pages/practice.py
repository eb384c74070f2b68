from PySide6.QtWidgets import QGridLayout

from elicitor.errors import ElicitorError
from elicitor.gui.interview.guide import Guide
from elicitor.gui.interview.pages.page import Page
from elicitor.gui.widgets import NumberField, Text, label, show_if
from elicitor.presentation.entries import read_number
from elicitor.presentation.welcome import PRACTICE_FIELDS


class PracticePage(Page):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self.caption.setText("Practice  ·  Guess freely: this does not count")
        self.title.setText(guide.practice.question)
        self._fields = [NumberField(name, lambda _: None, self.notice) for name in PRACTICE_FIELDS]
        form = QGridLayout()
        form.setSpacing(12)
        form.setColumnStretch(2, 1)
        for line, (field, (name, hint)) in enumerate(
            zip(self._fields, PRACTICE_FIELDS.items(), strict=True)
        ):
            field.confirmed.connect(self._move_on)
            for place, widget in enumerate((label(name), field, Text(hint, "muted"))):
                form.addWidget(widget, line, place)
        self.first = self._fields[0]
        self._verdict, self._lesson = Text(role="heading"), Text()
        self._check = self.button("See the answer", self._try, "primary")
        self._another = self.button("Try another", lambda: guide.go("practice", guide.index + 1))
        self._skip = self.button("Skip the practice", lambda: guide.go("brief"))
        self._on = self.button("Go on", lambda: guide.go("brief"), "primary")
        buttons = (None, self._skip, self._check, self._another, self._on)
        self.lay_out(form, self._verdict, self._lesson, None, buttons=buttons)

    def refresh(self) -> None:
        verdict, lesson = self.guide.feedback or ("", "")
        self._verdict.setText(verdict)
        self._lesson.setText(lesson)
        show_if(bool(verdict), self._another, self._on)
        if verdict and self._check.isVisible():
            self._on.setFocus()
        show_if(not verdict, self._skip, self._check)
        for field in self._fields:
            field.setFixedWidth(9 * field.fontMetrics().height())
            field.setEnabled(not verdict)

    def _move_on(self) -> None:
        if wanting := next((f for f in self._fields if f.refused or not f.text()), None):
            wanting.setFocus()
        else:
            self._check.click()

    def _try(self) -> None:
        values = [read_number(field.text()) for field in self._fields]
        if None in values:
            raise ElicitorError("Give all three numbers. A rough guess is fine.")
        self.guide.try_practice(*(value or 0.0 for value in values))
