"""Mixtures made from something else: the present prior, a column of draws or a specification."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor.codegen.specification import read_items
from elicitor.errors import IncompleteError
from elicitor.gui.session import Session
from elicitor.gui.tables.preview import TablePreview
from elicitor.gui.widgets import (
    Choice,
    Notice,
    Task,
    ask_open,
    button,
    captioned,
    check_box,
    column,
    row,
    show_if,
)
from elicitor.io.draws import DRAW_SUFFIXES, Draws, draws_in
from elicitor.io.layouts import Source, UnsettledError, settle
from elicitor.presentation.importing.data import present_draws
from elicitor.presentation.proposals import (
    FileContents,
    Proposal,
    approximated,
    from_draws,
    from_priors,
)


class Sources(QWidget):
    """Nothing replaces the expert's answer until it has been shown and accepted."""

    def __init__(
        self,
        session: Session,
        proposed: Callable[[], object],
        accepted: Callable[[Proposal], object],
    ) -> None:
        super().__init__()
        self._session, self._proposed, self._accepted = session, proposed, accepted
        self.proposal: Proposal | None = None
        self._subject: object = None
        self._contents: FileContents | None = None
        self._notice = Notice()
        self._task = Task(self._notice)
        self._parameters = Choice[int]("Parameter in the file", {}, self._choose).fitted(0)
        self._parameter_holder = captioned(self._parameters)
        self._as_given = check_box(
            "Keep the file’s numbers as they are", lambda _: self._choose(self._parameters.value)
        )
        show_if(False, self._parameter_holder, self._as_given)
        close = "A Beta, Gamma or Normal mixture close to this prior"
        drawn = "Fit a mixture to a column of MCMC draws"
        specified = "Read a mixture specification: Elicitor’s or RBesT’s JSON"
        self._approximating = button(
            "Approximate", self._notice.guard(self._approximate), tip=close
        )
        buttons = row(
            self._approximating,
            button("Import draws…", self._import_draws, tip=drawn),
            button("Open mixture…", self._open, tip=specified),
            gap=6,
        )
        self.setLayout(
            column(buttons, self._parameter_holder, self._task, self._notice, self._as_given)
        )

    def refresh(self) -> None:
        """Drop a proposal, or the work on one, once what it would replace has changed."""
        session = self._session
        self._approximating.setEnabled(not session.response.answer.blank)
        subject = (
            session.slot,
            session.quantity.bounds,
            session.quantity.whole,
            session.response.answer,
            session.response.options,
        )
        if subject != self._subject:
            self._subject = subject
            self._reset()

    def _reset(self) -> None:
        self.proposal = self._contents = None
        self._task.cancel()
        self._notice.clear()
        self._as_given.setChecked(False)
        show_if(False, self._parameter_holder, self._as_given)

    def _begin(self) -> None:
        self._reset()
        self._proposed()

    def _approximate(self) -> None:
        self._begin()
        prior, bounds = self._session.prior, self._session.quantity.bounds
        if prior is None:
            raise IncompleteError("There is no prior to approximate yet. Finish the answer first.")
        self._task.start("Approximating", lambda _: approximated(prior, bounds), self._offer)

    def _import_draws(self) -> None:
        if not (path := ask_open(self, "Import draws", {"Tables and CODA": DRAW_SUFFIXES})):
            return
        self._begin()

        def job(_: object) -> Draws | None:
            with suppress(UnsettledError):
                return settle(draws_in, Source.file(path))
            return None

        def use(draws: Draws | None) -> None:
            if draws:
                self._list(from_draws(draws, path.name, self._session.quantity))
            else:
                load = partial(Source.file, path)
                TablePreview(self, "Import draws", load, draws_in, present_draws, use)

        self._task.start("Reading", job, use)

    def _open(self) -> None:
        if path := ask_open(self, "Open a mixture specification", {"JSON": (".json",)}):
            self._begin()
            quantity = self._session.quantity

            def job(_: object) -> FileContents:
                named = [(item.name, item.prior) for item in read_items(path)]
                return from_priors(named, path.name, quantity)

            self._task.start("Reading", job, self._list)

    def _list(self, contents: FileContents) -> None:
        self._contents, names = contents, contents.names
        own = self._session.quantity.name.casefold()
        first = next((key for key, name in names.items() if name.casefold() == own), min(names))
        self._parameters.offer(names, first)
        self._parameter_holder.setVisible(len(names) > 1)
        self._choose(first)

    def _choose(self, key: int) -> None:
        if contents := self._contents:
            self.proposal = None
            self._notice.clear()
            self._proposed()
            kept = self._as_given.isChecked()
            self._task.start("Fitting", lambda _: contents.proposal(key, kept), self._offer)

    def _offer(self, proposal: Proposal | None) -> None:
        self.proposal = proposal
        if proposal is None:
            self._notice.say("This prior is conjugate already, so it needs no approximation.")
            return
        accept = self._notice.guard(partial(self._accepted, proposal))
        self._as_given.setVisible(proposal.rescaled or self._as_given.isChecked())
        self._notice.say(f"{proposal.source}.", remedy=("Use it", accept))
        self._proposed()
