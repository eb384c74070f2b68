"""The pages that ask for no numbers."""

from elicitor.gui.files import StudyFiles
from elicitor.gui.interview.guide import Guide
from elicitor.gui.interview.pages.page import Page
from elicitor.gui.study.commands import edit_expert
from elicitor.gui.widgets import Text, captioned, column, row, scrolling
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.layout import Item
from elicitor.presentation import welcome
from elicitor.study import agenda, anonymity
from elicitor.study.model import CONSENSUS


class PausedPage(Page):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self.title.setText("One moment, please")
        self.lay_out(Text("The facilitator is preparing the next step."), None)


class WelcomePage(Page):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self._about, self._form = Text(), Form(self._edit, self.notice)
        practised = guide.practised
        practise = self.button(
            "Try a practice question", lambda: guide.go("practice"), "" if practised else "primary"
        )
        begin = self.button(
            "Begin" if practised else "Skip the practice",
            lambda: guide.go("brief"),
            "primary" if practised else "",
        )
        details = row(
            captioned(self._form.words(welcome.EXPERTISE, "expertise")),
            captioned(self._form.words(welcome.INTERESTS, "interests")),
        )
        self.lay_out(
            (scrolling(column(self._about, None)), 1),
            details,
            self._form.check_box(welcome.CONSENT, "consent"),
            buttons=(None, practise, begin) if practised else (None, begin, practise),
        )

    def refresh(self) -> None:
        study = self.session.study
        expert = study.expert(self.slot.expert)
        self.caption.setText(study.title)
        self.title.setText(welcome.greeting(expert))
        self._about.setText("\n\n".join(welcome.welcome(study)))
        self._form.show(expert)

    def _edit(self, field: str, value: object) -> None:
        who = anonymity.names(self.session.study, anonymous=True)[self.slot.expert]
        edit_expert(self.session, self.slot.expert, who, field, value)


class BriefPage(Page):
    """What the item means, before any question about it."""

    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self._definition, self._range, self._earlier = (Text() for _ in range(3))
        self._earlier_title = Text("What you said last time", "heading")
        response = self.session.study.item_response(self.slot)
        blank = response.blank
        buttons: tuple[Item, ...]
        if guide.earlier and blank and not guide.earlier.outside_expertise:
            buttons = (
                self.button("Answer afresh", guide.start_questions),
                self.button("Start from my earlier answers", guide.start_from_earlier, "primary"),
            )
        else:
            title = "Start" if blank or response.outside_expertise else "Carry on"
            buttons = (self.button(title, guide.start_questions, "primary"),)
        self._decline = self.button("This is outside my expertise", guide.decline)
        texts = (self._definition, self._range, self._earlier_title, self._earlier)
        body = column(*texts, None, gap=12)
        self.lay_out((scrolling(body), 1), buttons=(self._decline, None, *buttons))

    def refresh(self) -> None:
        study, item, earlier = self.session.study, self.session.item, self.guide.earlier
        items, shown = agenda.askable(study), self.presentation
        place = f"Topic {items.index(item) + 1} of {len(items)}"
        self.caption.setText(f"{study.round(self.slot.round).title}  ·  {place}")
        self.title.setText(item.title)
        group = self.slot.expert == CONSENSUS
        self._decline.setVisible(not group)
        said = shown.recalled(earlier) if earlier else []
        for widget, text in (
            (self._definition, item.definition),
            (self._range, f"{shown.introduction()} {welcome.OBSERVER * group}".strip()),
            (self._earlier, "\n".join(said)),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))
        self._earlier_title.setVisible(bool(said))


class ThanksPage(Page):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self.title.setText("Thank you")
        back = self.button("Look at my answers again", self._again)
        files = guide.parent().window().findChild(StudyFiles)  # type: ignore[union-attr]
        if self.session.study.questionnaire and files:
            text = "That was the last question. Save this file, and send it to the facilitator."
            save = self.button("Save", lambda: self._save(files), "primary")
            self.lay_out(Text(text), None, buttons=(back, None, save))
        else:
            text = "Your answers are recorded. The facilitator will take it from here."
            self.lay_out(Text(text), None, buttons=(back, None))

    def _again(self) -> None:
        self.guide.go("review" if self.guide.has_prior else "brief")

    def _save(self, files: StudyFiles) -> None:
        if files.save():
            self.notice.say(f"Saved as {files.path}. Please send that file back.")
