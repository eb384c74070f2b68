"""The axis's own controls, in the plot's bottom corners."""

from elicitor.errors import ElicitorError
from elicitor.gui.prior.plot import AnswerPlot
from elicitor.gui.session import Session
from elicitor.gui.theme import set_role
from elicitor.gui.widgets import Notice, button, check_box, column, row, show_if
from elicitor.gui.widgets.axis_fields import AxisFields
from elicitor.numerals import exact


class AxisBar:
    def __init__(self, plot: AnswerPlot, session: Session, notice: Notice) -> None:
        self._plot, self._session, self._notice = plot, session, notice
        self._fields, self._log = (
            AxisFields(self._set, notice),
            check_box("Log axis", self._set_log),
        )
        set_role(self._log, "muted")
        tip = "Let the axis follow the prior again. The mouse wheel zooms."
        reset = button("Reset", lambda: plot.show_span(None), "quiet", tip)
        self._widgets = (*self._fields.widgets, reset)
        controls = row(*self._widgets, None, self._log, gap=4)
        layout = column(None, controls)
        layout.setContentsMargins(4, 0, 4, 0)
        plot.setLayout(layout)
        plot.rescaled.connect(self.refresh)

    def set_visible(self, visible: bool, *, offer_log: bool) -> None:
        show_if(visible, *self._widgets)
        self._log.setVisible(visible and offer_log)

    def refresh(self) -> None:
        self._fields.show_ends(*self._plot.x_range, self._plot.scales()[0])
        self._log.setChecked(self._plot.log_x)

    def _set(self, end: int, value: float | None) -> None:
        if value is None:
            self._plot.show_span(None)
            return
        low, high = (self._plot.x_range[0], value) if end else (value, self._plot.x_range[1])
        if self._plot.log_x and min(low, high) <= 0:
            raise ElicitorError("A log axis shows only values above 0. Type one, or turn it off.")
        if low >= high:
            raise ElicitorError(
                f"The axis must run from low to high, not from {exact(low)} to {exact(high)}. "
                "Change the other end first."
            )
        self._plot.show_span((low, high))

    def _set_log(self, log: bool) -> None:
        with self._notice.catching():
            if log and self._session.quantity.bounds.limits[0] < 0:
                self._log.setChecked(False)
                raise ElicitorError(
                    "A log axis needs a quantity that cannot be negative. "
                    "Set its lowest possible value to 0 or more."
                )
            self._session.edit_quantity("Change the axis", log_axis=log)
