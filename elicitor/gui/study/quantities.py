from functools import partial

from msgspec.structs import replace

from elicitor.gui.session import Session
from elicitor.gui.study.commands import add_quantity
from elicitor.gui.study.controls import Adder, Movers, plan_layout
from elicitor.gui.study.quantity_form import QuantityForm
from elicitor.gui.tables.roster_tools import QuantityTools
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Notice, button, row
from elicitor.gui.widgets.roster import Roster
from elicitor.numerals import counted
from elicitor.study import edits


class QuantitiesPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        notice = Notice()
        self._list = Roster("Quantities", self._select)
        self._movers = Movers(self._list, self._move)
        tools = row(*self._movers.buttons, None, button("Remove", notice.guard(self._remove)))
        self._related = button("", lambda: session.view_requested.emit("Related"), "quiet")
        self._bulk = QuantityTools(session, notice)
        adder = Adder("Add a quantity", partial(add_quantity, session), notice)
        side = Card((self._list, 1), row(self._related, None), adder, self._bulk, tools, notice)
        self.setLayout(plan_layout(session, (side, 1), (Card(QuantityForm(session)), 2)))

    def refresh(self) -> None:
        titles = {each.id: each.title for each in self.session.study.quantities}
        self._list.show_items(titles, self.session.slot.quantity)
        self._movers.refresh()
        sets = len(self.session.study.related)
        self._related.setText(
            f"And {counted(sets, 'set')} of related quantities"
            if sets
            else "Add related quantities, such as a regression"
        )
        self._bulk.show_others(titles, self.session.slot.quantity)

    def _select(self, quantity_id: str) -> None:
        self.session.select(replace(self.session.slot, quantity=quantity_id))

    def _move(self, places: int) -> None:
        quantity = self.session.quantity
        study = edits.move_quantity(self.session.study, quantity.id, places)
        self.session.commit(study, f"Move “{quantity.title}”")

    def _remove(self) -> None:
        session, quantity = self.session, self.session.quantity
        session.commit(
            edits.remove_quantity(session.study, quantity.id), f"Remove “{quantity.title}”"
        )
        session.notify(f"“{quantity.title}” and its answers were removed. Undo brings them back.")
