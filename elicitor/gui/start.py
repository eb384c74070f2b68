"""The first screen: a new prior, a study to open, or an example."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QWidget

from elicitor.fitting.kinds import KINDS
from elicitor.gui.files import Recoverable, StudyFiles
from elicitor.gui.widgets import Notice, Text, boxed, button, column, label, row, scrolling
from elicitor.locate import resource
from elicitor.study.edits import declare_kind
from elicitor.study.model import Quantity, Study

_WIDTH = 1120
_KINDS_ACROSS, _WORK_ACROSS = 4, 3
_LONGEST_LINK = 36


class Work(NamedTuple):
    """A kind of work that the start screen offers."""

    title: str
    #: The page on which a blank study begins it.
    page: str
    #: The name of its file in `resources/examples`, and a few words on that.
    example: str
    about: str
    #: The page that shows the example, if not the one that it opens on.
    shown_on: str = ""


WORK = (
    Work("Plan an interview or a workshop", "Overview", "workshop", "a new wound dressing"),
    Work("Relate several quantities", "Related", "regression", "infection after surgery"),
    Work("Update a prior with data", "Update", "bird-survival", "bird survival"),
    Work("Size a trial", "Trial", "trial-power", "power and assurance"),
    Work(
        "Make a prior from past studies",
        "Past studies",
        "historical-controls",
        "eight placebo arms",
        "Past studies",
    ),
    Work(
        "Design a Bayesian trial",
        "Bayesian trial",
        "historical-controls",
        "fewer patients on placebo",
    ),
    Work("Combine quantities in a formula", "Formulas", "pest-pathway", "fruit fly in imports"),
    Work(
        "Weigh up a decision",
        "Decisions",
        "pest-pathway",
        "whether to treat the fruit",
        "Decisions",
    ),
    Work("Extrapolate survival", "Survival", "survival", "survival beyond a trial"),
)


class _Titled(msgspec.Struct):
    title: str = ""


class _Example(msgspec.Struct):
    study: _Titled


def examples() -> dict[str, Path]:
    """The examples by title. Only the titles are decoded."""
    paths = sorted(resource("examples").glob("*.elicit"))
    titles = (msgspec.json.decode(path.read_bytes(), type=_Example).study.title for path in paths)
    short = (title.removesuffix(" (invented)") for title in titles)
    return dict(sorted(zip(short, paths, strict=True)))


class StartScreen(QWidget):
    def __init__(
        self,
        files: StudyFiles,
        begin: Callable[[Quantity, str], object],
        bring: Callable[[str], object],
        commands: dict[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self._files = files
        logo = QLabel()
        logo.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(56, 56))
        tagline = label("Turn what an expert believes into a prior, and its code.", "muted")
        heading = row(logo, column(label("Elicitor", "display"), tagline, gap=0), None, gap=14)
        cards = [
            _card(kind.title, kind.detail, partial(begin, _blank(key), "Prior"))
            for key, kind in KINDS.items()
        ]
        self.setFocusProxy(cards[0])
        kinds = QGridLayout()
        kinds.setSpacing(12)
        for index, card in enumerate(cards):
            kinds.addWidget(card, *divmod(index, _KINDS_ACROSS))
        self._lost, self._recent = column(), row()
        studies = row(*(_link(title, action) for title, action in commands.items()))
        heading.addLayout(studies)
        grid = QGridLayout()
        grid.setSpacing(12)
        for index, work in enumerate(WORK):
            start = button(work.title, partial(begin, Quantity("q1"), work.page), "work")
            shown = _link(f"Example: {work.about}", partial(self._open, work, bring))
            grid.addLayout(column(start, shown, gap=0), *divmod(index, _WORK_ACROSS))
            grid.setColumnStretch(index % _WORK_ACROSS, 1)
        page = boxed(
            column(
                heading,
                self._lost,
                column(label("New prior: what kind of quantity?", "heading"), kinds),
                column(
                    row(
                        label("Other work", "heading"),
                        label("Most examples are invented. The File menu has more.", "muted"),
                        None,
                    ),
                    grid,
                ),
                self._recent,
                gap=22,
            )
        )
        page.setMaximumWidth(_WIDTH)
        centred = column(None, row(None, (page, 100), None), None, margin=20)
        self.setLayout(column(scrolling(centred)))

    def showEvent(self, event: QShowEvent) -> None:
        self._list_files()

    def _open(self, work: Work, bring: Callable[[str], object]) -> None:
        opened = self._files.open_example(resource("examples", f"{work.example}.elicit"))
        if opened and work.shown_on:
            bring(work.shown_on)

    def _list_files(self) -> None:
        _empty(self._lost)
        _empty(self._recent)
        for lost in self._files.recoverable()[:3]:
            notice = Notice()
            self._lost.addLayout(row((notice, 1), button("Discard", partial(self._discard, lost))))
            notice.say(
                f"“{lost.title}” has unsaved work from {lost.time:%d %B at %H:%M}.",
                "warning",
                ("Recover", partial(self._files.recover, lost)),
            )
        for index, path in enumerate(self._files.recent()[:4]):
            if index == 0:
                self._recent.addWidget(label("Recent", "heading"))
            self._recent.addLayout(_link(path.name, partial(self._files.open, path), str(path)))
        self._recent.addStretch(1)

    def _discard(self, lost: Recoverable) -> None:
        self._files.discard(lost)
        self._list_files()


def _blank(kind: str) -> Quantity:
    return declare_kind(Study(), "q1", kind).quantities[0]


def _card(title: str, detail: str, action: Callable[[], object]) -> QPushButton:
    card = button("", action, "choice")
    card.setAccessibleName(title)
    card.setAccessibleDescription(detail)
    card.setLayout(column(label(title, "heading"), Text(detail, "muted"), None, margin=11, gap=2))
    card.setFixedHeight(3 * card.fontMetrics().height() + 30)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    return card


def _link(title: str, action: Callable[[], object], tip: str = "") -> QLayout:
    short = title if len(title) <= _LONGEST_LINK else f"{title[: _LONGEST_LINK - 1]}…"
    link = button(short, action, "quiet", tip)
    link.setAccessibleName(title)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    return row(link, None)


def _empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            _empty(inner)
