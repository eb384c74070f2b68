import textwrap
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from elicitor.gui.interview.guide import Guide
from elicitor.gui.interview.pages.page import NUMBER_LINE_ROWS, Page
from elicitor.gui.plotting import Plot
from elicitor.gui.prior.editing import Editing
from elicitor.gui.widgets import Text, row, show_if
from elicitor.presentation.interview import check_chart

#: In characters. A button does not wrap its text, and three must fit beside the evidence.
_REPLY_WIDTH = 29


class CheckPage(Page):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self._editing = Editing(self.session)
        self._plot = Plot("The ranges in question")
        self._replies = [self.button("", partial(self._reply, index)) for index in range(3)]
        for control in self._replies:
            control.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        self._advice = Text(role="heading")
        self._skip = self.button("Skip the checks", lambda: guide.go("review"))
        self._keep = self.button("Keep my answers", guide.next_check)
        self._change = self.button("Change my answers", lambda: guide.go("question"), "primary")
        # No reply takes the keyboard, so that Enter from the last question cannot choose one.
        self.first = self
        self.lay_out(
            row(*((each, 1) for each in self._replies)),
            (self._plot, 100),
            self._advice,
            None,
            buttons=(self._skip, None, self._keep, self._change),
        )

    def refresh(self) -> None:
        guide, prior, checks = self.guide, self.session.prior, self.guide.checks
        if prior is None or guide.index >= len(checks):
            return
        check = checks[guide.index]
        self.show_place(f"Check {guide.index + 1} of {len(checks)}")
        self.title.setText(guide.script.supposing + check.text)
        chosen, advice = guide.feedback or ("", "")
        for control, reply in zip(self._replies, check.replies, strict=True):
            control.setText(textwrap.fill(reply.text, _REPLY_WIDTH).replace("&", "&&"))
            control.setAccessibleName(reply.text)
            control.setCheckable(True)
            control.setChecked(reply.text == chosen)
        self._advice.setText(advice)
        show_if(bool(advice), self._advice, self._keep, self._change)
        line_height = NUMBER_LINE_ROWS * self.fontMetrics().height()
        self._plot.setMaximumHeight(self.maximumHeight() if check.shows_curve else line_height)
        self._plot.show_chart(check_chart(self.session.quantity, self._editing.answer, check))

    def _reply(self, index: int) -> None:
        check = self.guide.checks[self.guide.index]
        self.guide.answer_check(check, check.replies[index])
