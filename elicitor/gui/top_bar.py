"""The tabs of the workspaces and their pages, and the quantity, expert and round that they show."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from elicitor.errors import ElicitorError
from elicitor.gui.focus import finish_typing
from elicitor.gui.session import Session
from elicitor.gui.study.commands import add_quantity
from elicitor.gui.theme import set_role
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, row, show_if
from elicitor.gui.widgets.tabs import Tabs
from elicitor.gui.workspaces import (
    LISTED,
    WORKSPACES,
    Selector,
    analysable,
    offered,
    takes_derived,
    workspace_of,
)
from elicitor.study.anonymity import redact, redactor
from elicitor.study.model import POOL

_NEW = object()


class TopBar(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._workspaces, self._pages = self._tabs("Workspaces"), self._tabs("Pages")
        set_role(self._workspaces, "workspaces")
        self._divider = QFrame(frameShape=QFrame.Shape.VLine)
        self._quantity = Choice[object]("Current quantity", {}, self._choose_quantity)
        self._expert = Choice[str]("Current expert", {}, lambda key: self._select(expert=key))
        self._round = Choice[str]("Current round", {}, lambda key: self._select(round=key))
        choices = self._quantity.fitted(22), self._expert.fitted(13), self._round.fitted(12)
        layout = row(self._workspaces, self._divider, self._pages, None, *choices)
        layout.setContentsMargins(6, 0, 12, 1)
        self.setLayout(layout)
        self._listed: object = None
        self._page = "Prior"
        self._selectors: tuple[Selector, ...] = ()

    def refresh(self) -> None:
        if self.session.dragging:
            return
        self._show_tabs()
        study, slot = self.session.study, self.session.slot
        all_items = "item" in self._selectors
        self._quantity.setVisible(all_items or "quantity" in self._selectors)
        titles = {each.id: each.title for each in (study.items if all_items else study.quantities)}
        if takes_derived(self._page):
            titles = analysable(study) | {slot.quantity: self.session.quantity.title}
        quantities: dict[object, str] = dict(titles.items())
        rounds = {r.id: r.title + " (closed)" * r.closed for r in study.rounds}
        if self.session.projecting:
            clean = redactor(study)
            quantities = {each.id: redact(each.as_asked(), clean).title for each in study.asked}
            rounds = {id_: clean(title) for id_, title in rounds.items()}
        else:
            quantities[_NEW] = "Add a quantity"
        self._quantity.offer(quantities, self.session.item.id if all_items else slot.quantity)
        if (listed := (study.experts, self.session.names_hidden)) != self._listed:
            self._listed = listed
            self._expert.show_options({**self.session.names, POOL: "Pool"})
        self._expert.show_value(slot.expert)
        several = len(study.experts) > 1 or slot.expert != study.experts[0].id
        self._expert.setVisible(
            "expert" in self._selectors and several and not self.session.derived
        )
        self._round.offer(rounds, slot.round)
        several = len(study.rounds) > 1 or study.rounds[0].closed
        self._round.setVisible("round" in self._selectors and several and not self.session.derived)

    def follow(self, page: str, selectors: tuple[Selector, ...]) -> None:
        self._page, self._selectors = page, selectors
        self.refresh()

    def _show_tabs(self) -> None:
        page, workspace = self._page, workspace_of(self._page)
        titles = offered(WORKSPACES[workspace], self.session, page)
        self._workspaces.show_titles(list(WORKSPACES), workspace)
        self._pages.show_titles(titles, page)
        show_if(len(titles) > 1 and workspace != LISTED, self._divider, self._pages)

    def _tabs(self, name: str) -> Tabs:
        tabs = Tabs(name, (), lambda index: self.session.view_requested.emit(tabs.tabText(index)))
        tabs.setUsesScrollButtons(False)
        tabs.setObjectName("pages")
        return tabs

    def add_quantity(self) -> None:
        try:
            add_quantity(self.session)
        except ElicitorError as error:
            self.session.notify(str(error))

    def _choose_quantity(self, key: object) -> None:
        if isinstance(key, str):
            finish_typing()
            self.session.select_item(replace(self.session.slot, quantity=key))
        else:
            self.add_quantity()

    def _select(self, **part: str) -> None:
        finish_typing()
        self.session.select(replace(self.session.slot, **part))
