"""The page's judgements as fields to type in."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea

from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.widgets import Notice, NumberField, boxed, label
from elicitor.presentation.entries import read_number
from elicitor.presentation.items.related import part_title
from elicitor.presentation.items.script import ORDER, PART_NAMES
from elicitor.study.items.method import Part, RelatedQuestion

_MOST_ROWS = 3.5
_LONGEST_TITLE = 60


class JudgementTable(QScrollArea):
    """A refused entry stays in its field, and is tried again with the next one in its row."""

    def __init__(self, editing: RelatedEditing, notice: Notice) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._editing, self._notice = editing, notice
        self._fields: dict[str, dict[Part, NumberField]] = {}
        self._shape: object = None
        #: The order in which Enter passes along a row, if not from left to right.
        self._order: Sequence[Part] = ()
        self._shown: dict[str, object] = {}

    def refresh(self) -> None:
        editing = self._editing
        questions = editing.page.questions
        shape = (editing.slot, questions, editing.response.coverage, editing.method.in_percent)
        if shape != self._shape:
            self._shape, self._shown, self._order = shape, {}, ()
            if any(f.refused for row in self._fields.values() for f in row.values()):
                self._notice.clear()
            self._build(questions)
        for key, fields in self._fields.items():
            if (judgement := editing.response.judgement(key)) != self._shown.get(key):
                self._shown[key] = judgement
                for part, field in fields.items():
                    field.show_value(getattr(judgement, part))
                    if key == editing.focus:
                        self.ensureWidgetVisible(field, 0, 4)

    def start_typing(self, key: str, part: Part, character: str) -> None:
        if field := self._fields[key].get(part):
            self._order = ORDER  # Go on as the plot asks.
            self._focus(field)
            field.selectAll()
            field.insert(character)

    def _move_on(self, key: str, part: Part) -> None:
        """Go to a blank in this row, or else in the next."""
        if self._fields[key][part].refused:
            return
        rows, place = list(self._fields.values()), list(self._fields).index(key)
        for fields in rows[place:] + rows[:place]:
            if blanks := [name for name, each in fields.items() if not each.text()]:
                self._focus(fields[next((p for p in self._order if p in blanks), blanks[0])])
                return

    def _focus(self, field: NumberField) -> None:
        field.setFocus()
        self.ensureWidgetVisible(field, 0, 4)

    def _build(self, questions: Sequence[RelatedQuestion]) -> None:
        method, grid = self._editing.method, QGridLayout()
        grid.setContentsMargins(8, 2, 6, 4)
        grid.setVerticalSpacing(3)
        grid.setColumnMinimumWidth(0, 16 * self.fontMetrics().horizontalAdvance("0"))
        content = boxed(grid)
        titles = {
            p: part_title(p, self._editing.response.coverage) for p in method.parts(questions)
        }
        for place, title in enumerate(titles.values(), 1):
            grid.addWidget(label(title, "muted"), 0, place, Qt.AlignmentFlag.AlignCenter)
        grid.setColumnStretch(len(titles) + 1, 1)
        self._fields = {}
        for line, question in enumerate(questions, 1):
            grid.addWidget(label(f"{question.title:.{_LONGEST_TITLE}}"), line, 0)
            fields = self._fields[question.key] = {}
            for place, part in enumerate(titles, 1):
                fields[part] = NumberField(
                    f"{question.title}, {PART_NAMES[part]}",
                    partial(self._take, question.key, part),
                    self._notice,
                    "%" if self._in_percent(part) else method.units,
                    in_percent=self._in_percent(part),
                )
                fields[part].setAlignment(Qt.AlignmentFlag.AlignCenter)
                fields[part].confirmed.connect(partial(self._move_on, question.key, part))
                grid.addWidget(fields[part], line, place)
        # The old fields may be in the middle of reporting an edit.
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(content)
        content.ensurePolished()
        height = content.sizeHint().height() + 2
        self.setFixedHeight(min(height, round(height * (_MOST_ROWS + 1) / (len(questions) + 1))))

    def _in_percent(self, part: Part) -> bool:
        return part == "probability" or self._editing.method.in_percent

    def _take(self, key: str, part: Part, value: float | None) -> None:
        refused = {p: f for p, f in self._fields[key].items() if f.refused and p != part}
        changes: dict[str, float | None] = {part: value}
        for other, field in refused.items():
            changes[other] = read_number(field.text(), in_percent=self._in_percent(other))
        self._editing.judge([replace(self._editing.response.judgement(key), **changes)])
        for field in refused.values():
            field.revert()
        # What was typed may differ from how it is shown, as 5 does from 5%.
        self._shown = {}
        self.refresh()
