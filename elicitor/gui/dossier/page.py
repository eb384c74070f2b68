"""The page of Plan on which the evidence is put together."""

from functools import partial

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.gui.dossier.exhibit_dialog import KINDS, ExhibitDialog, words_of
from elicitor.gui.dossier.view import EvidenceView
from elicitor.gui.session import Session
from elicitor.gui.study.controls import Movers, plan_layout
from elicitor.gui.view import View
from elicitor.gui.widgets import Card, Choice, Notice, Text, ask_open, button, captioned, label, row
from elicitor.gui.widgets.roster import Roster
from elicitor.presentation.dossier import evidence_of
from elicitor.presentation.parts import Sentence
from elicitor.reporting.pages.pictures import PICTURE_SUFFIXES, read_figure
from elicitor.study import dossier
from elicitor.study.exhibits import LARGEST_DOSSIER, Exhibit, Figure

_NOTHING = (
    "There is no evidence here yet. What you add is in view while each expert answers, goes into "
    "their questionnaire, and is kept in the report as they saw it."
)


class EvidencePage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._item, self._place = "", 0
        self._notice, self._size, self.preview = Notice(), Text(role="muted"), EvidenceView()
        self._about: Choice[str] = Choice("Evidence about", {}, self._choose_item)
        self._list = Roster("Exhibits", self._choose_exhibit)
        self._list.itemActivated.connect(lambda _: self._edit())
        adders = (
            button(f"{name}…", partial(self._add, kind)) for kind, (name, *_) in KINDS.items()
        )
        self._tools = edit, remove = button("Edit…", self._edit), button("Remove", self._remove)
        self._movers = Movers(self._list, self._move)
        side = Card(
            captioned(self._about),
            row(label("Add", "muted"), *adders, None),
            (self._list, 1),
            row(edit, *self._movers.buttons, None, remove),
            self._notice,
            self._size,
        )
        shown = Card(label("What the experts see", "heading"), (self.preview, 1))
        self.setLayout(plan_layout(session, (side, 2), (shown, 3)))
        self.setFocusProxy(self._about)

    @property
    def _exhibits(self) -> list[Exhibit]:
        return self.session.study.dossier.about(self._item)

    def refresh(self) -> None:
        study = self.session.study
        options = {"": "The whole study"} | {item.id: item.title for item in study.asked}
        self._item = self._item if self._item in options else ""
        self._about.offer(options, self._item)
        exhibits = self._exhibits
        self._place = max(min(self._place, len(exhibits) - 1), 0)
        titles = {str(place): _line(each) for place, each in enumerate(exhibits)}
        self._list.show_items(titles, str(self._place))
        for tool in self._tools:
            tool.setEnabled(bool(exhibits))
        self._movers.refresh()
        used, most = study.dossier.size / 1e6, LARGEST_DOSSIER / 1e6
        self._size.setText(f"All the evidence takes {used:.1f} of {most:g} MB.")
        self.preview.show_parts(evidence_of(study, self._item) or [Sentence(_NOTHING, "note")])

    def _choose_item(self, item_id: str) -> None:
        self._item, self._place = item_id, 0
        self.refresh()

    def _choose_exhibit(self, place: str) -> None:
        self._place = int(place)
        self._movers.refresh()

    def _add(self, kind: type) -> None:
        about, figure = self._item, None

        def save(exhibit: Exhibit) -> None:
            study = dossier.add_exhibit(self.session.study, replace(exhibit, about=about))
            self._place = len(self._exhibits)
            self.session.commit(study, "Add to the evidence")

        with self._notice.catching():
            if kind is Figure:
                if not (path := ask_open(self, "Choose a figure", {"Pictures": PICTURE_SUFFIXES})):
                    return
                figure = read_figure(path)
            ExhibitDialog(self, kind, figure, save).open()

    def _edit(self) -> None:
        old = self._exhibits[self._place]

        def save(exhibit: Exhibit) -> None:
            if old not in self._exhibits:
                raise ElicitorError("This exhibit is no longer in the study. Add it again.")
            if (new := replace(exhibit, about=old.about, since=old.since)) != old:
                study = dossier.replace_exhibit(self.session.study, old, new)
                self.session.commit(study, "Change the evidence")

        ExhibitDialog(self, type(old), old, save).open()

    def _move(self, places: int) -> None:
        study = dossier.move_exhibit(self.session.study, self._exhibits[self._place], places)
        self._place = min(max(self._place + places, 0), len(self._exhibits) - 1)
        self.session.commit(study, "Put the evidence in order")

    def _remove(self) -> None:
        study = dossier.replace_exhibit(self.session.study, self._exhibits[self._place], None)
        self.session.commit(study, "Withdraw from the evidence")
        self.session.notify("It was withdrawn. Undo brings it back.")


def _line(exhibit: Exhibit) -> str:
    words = exhibit.title or " ".join(words_of(exhibit)[:200].split())
    return f"{KINDS[type(exhibit)][0]}: {words}"
