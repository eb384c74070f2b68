"""The feedback between rounds as a document to print."""

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.io import questionnaire
from elicitor.presentation.parts import Sentence
from elicitor.presentation.questionnaire.feedback import panel_feedback, revealed
from elicitor.reporting.document import Document
from elicitor.study import agenda
from elicitor.study.model import Study


def feedback_pack(study: Study, expert_id: str, round_id: str) -> Document:
    """What a questionnaire for this round shows of the one before.

    Once the round's own answers are revealed, it shows those instead.
    """
    rounds = study.rounds[: study.rounds.index(study.round(round_id)) + 1]
    opened = replace(study, rounds=(*rounds[:-1], replace(rounds[-1], closed=False)))
    sent = questionnaire.make(opened, expert_id, round_id)
    document = Document(sent.title)
    document.subtitle = f"The panel's answers, for {sent.experts[0].name or 'an expert'}"
    document.paragraph(
        "Your own answers are marked “You”. The other experts are under letters. Please keep "
        "this to yourself, as it shows which answers are yours."
    )
    for asked in agenda.askable(sent):
        item = study.item(asked.id)
        answered = {response.round for response in item.responses if not response.blank}
        shown = [r for r in rounds[-2:] if r.id in answered and revealed(study, item, r.id)]
        if shown and (parts := panel_feedback(study, sent, item.id, shown[-1], expert_id)):
            if document.contents:
                document.page_break()
            document.heading(1, asked.title)
            document.paragraph(asked.definition)
            document.paragraph(f"As of {sent.round(shown[-1].id).title}.", note=True)
            for part in parts:
                if isinstance(part, Sentence) and part.role == "headline":
                    document.heading(3, part.text)
                else:
                    document.add(part)
    if not document.contents:
        raise ElicitorError(
            "There is no feedback yet, as no other expert's answers have been revealed. "
            "Reveal the round first."
        )
    return document
