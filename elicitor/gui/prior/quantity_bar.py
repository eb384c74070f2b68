"""What is being judged: its name, kind, units and physical bounds."""

from msgspec.structs import replace

from elicitor.errors import IncompleteError
from elicitor.fitting.kinds import bounds_for
from elicitor.gui.prior.kind_choice import KindChoice
from elicitor.gui.session import Session, try_fit
from elicitor.gui.view import View
from elicitor.gui.widgets import (
    Notice,
    NumberField,
    TextField,
    WordsField,
    captioned,
    column,
    row,
    show_if,
)
from elicitor.study import edits
from elicitor.study.model import Quantity


class QuantityBar(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notice = notice = Notice()
        self._name = WordsField(
            "Quantity",
            lambda text: session.edit_quantity("Rename a quantity", name=text.strip()),
            notice,
            "What is being judged?",
        )
        self._kind = KindChoice(self._declare)
        self._units = TextField(
            "Units",
            lambda text: session.edit_quantity("Change the units", units=text.strip()),
            notice,
        )
        self._lower = NumberField(
            "Lowest possible", lambda x: self._bound(lower=x), notice, "No limit"
        )
        self._upper = NumberField(
            "Highest possible", lambda x: self._bound(upper=x), notice, "No limit"
        )
        self._fields = (self._name, self._units, self._lower, self._upper)
        for field in (self._lower, self._upper):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("Highest possible") + 8)
        self._units.setFixedWidth(self.fontMetrics().horizontalAdvance("per 100,000") + 8)
        name, *others = map(captioned, self._fields)
        self._scale = others
        self.setLayout(column(row((name, 1), captioned(self._kind), *others), notice))
        self._shown: object = None

    def refresh(self) -> None:
        if self.session.dragging:
            return
        quantity = self.session.quantity
        self._name.show_text(quantity.name)
        self._kind.show_value(quantity.kind)
        self._units.show_text(quantity.units)
        show_if(quantity.kind != "event", *self._scale)
        self._lower.show_value(quantity.bounds.lower)
        self._upper.show_value(quantity.bounds.upper)
        if (subject := (id(self.session.editor), quantity.id)) != self._shown:
            self._shown = subject
            for field in self._fields:
                field.revert()

    def _bound(self, **change: float | None) -> None:
        session = self.session
        old = session.quantity.bounds
        ends = {"lower": old.lower, "upper": old.upper, **change}
        bounds = bounds_for(session.quantity.kind, **ends)
        self._require_answer_fits(replace(session.quantity, bounds=bounds))
        session.edit_quantity("Change a bound", bounds=bounds)

    def _declare(self, kind: str | None) -> None:
        session, old = self.session, self.session.quantity
        with self._notice.catching():
            study = edits.declare_kind(session.study, old.id, kind)
            self._require_answer_fits(new := study.quantity(old.id))
            session.commit(study, "Change the kind of quantity")
            if old.kind and old.whole and new.whole and old.whole != new.whole and session.fit:
                self._notice.say(
                    "The answers keep their numbers, which now mean something else. Check them.",
                    "warning",
                )
        self._kind.show_value(session.quantity.kind)

    def _require_answer_fits(self, changed: Quantity) -> None:
        """Refuse bounds that would contradict the answer on show."""
        if self.session.fit and changed.bounds != self.session.quantity.bounds:
            _, problem = try_fit(changed, replace(self.session.response, stored=None))
            if problem and not isinstance(problem, IncompleteError):
                raise problem.with_traceback(None)
