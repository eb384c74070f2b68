"""One expert's whole questionnaire as plain data, for a page or a workbook to lay out."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from elicitor.errors import ElicitorError, IncompleteError
from elicitor.io import questionnaire
from elicitor.io.questionnaire.reply import Answered, stub_of
from elicitor.presentation.dossier import Evidence, evidence_of
from elicitor.presentation.items.ranged import bins_across
from elicitor.presentation.items.registry import present, presentation_of
from elicitor.presentation.parts import Part
from elicitor.presentation.questionnaire import own_answers
from elicitor.presentation.questionnaire.asking import Ask, asks_of, typed_values
from elicitor.presentation.questionnaire.feedback import own_prior, panel_feedback
from elicitor.presentation.questions import Script
from elicitor.presentation.welcome import greeting, welcome
from elicitor.study import agenda, anonymity
from elicitor.study.items.quantity import split
from elicitor.study.items.registry import method_of
from elicitor.study.model import Expert, Item, Response, Slot, Study
from elicitor.study.opinions import earlier_response


@dataclass(frozen=True)
class Topic:
    """One item."""

    id: str
    title: str
    definition: str
    introduction: str
    log_axis: bool
    asks: list[Ask]
    parts: list[own_answers.Part]
    bets: list[own_answers.Bet]
    evidence: list[Evidence]
    #: The panel's answers in the round before.
    feedback: list[Part]
    #: What the expert said then, in words, and as replies if the questions were the same.
    earlier_words: list[str]
    earlier: Answered | None
    #: What they have said in this round, with its prior or else what is wrong with it.
    start: Answered
    prior: list[Part]
    problem: str


@dataclass(frozen=True)
class Form:
    #: The expert's copy of the study.
    sent: Study
    topics: list[Topic]

    @property
    def expert(self) -> Expert:
        return self.sent.experts[0]

    @property
    def title(self) -> str:
        return self.sent.title or "Expert questionnaire"

    @property
    def greeting(self) -> str:
        return greeting(self.expert)

    @property
    def welcome(self) -> list[str]:
        if any(topic.prior and not topic.start.accepted for topic in self.topics):
            return [
                "Thank you for your answers. We have drawn a curve from them, and the curve is "
                "what the study will use. Please check that it says what you believe, and accept "
                "it or revise your answers."
            ]
        return welcome(self.sent, feedback=any(topic.feedback for topic in self.topics))

    @property
    def returning(self) -> bool:
        """Whether the expert has answered before, and so needs no practice."""
        return any(topic.earlier_words or topic.start.values for topic in self.topics)

    @property
    def evidence(self) -> list[Evidence]:
        """The whole study's."""
        return evidence_of(self.sent)

    @property
    def stub(self) -> str:
        return stub_of(self.sent)


def form_of(study: Study, expert_id: str, round_id: str) -> Form:
    sent = _with_present_answers(study, questionnaire.make(study, expert_id, round_id))
    slots = (Slot(item.id, expert_id, round_id) for item in agenda.askable(sent))
    return Form(sent, [_topic(study, sent, slot) for slot in slots])


def _with_present_answers(study: Study, sent: Study) -> Study:
    """With the expert's answers in this round, and whole, the priors that they are to be shown."""
    expert_id, round_id = sent.experts[0].id, sent.rounds[-1].id
    clean = anonymity.redactor(study, keep=expert_id)

    def add(asked: Any) -> Any:
        item = study.item(asked.id)
        response: Any = study.item_response(Slot(item.id, expert_id, round_id))
        method = method_of(sent, asked)
        if response not in item.responses or not method.is_own(response):
            return asked
        if not _has_usual_bins(present(method).script(response)):
            return asked
        response = anonymity.redact(response, clean, own=True)
        return replace(asked, responses=(*asked.responses, response))

    def store(asked: Any) -> Any:
        response: Any = sent.item_response(Slot(asked.id, expert_id, round_id))
        with suppress(ElicitorError):
            whole = method_of(sent, asked, response).accepting(response)[1]
            return replace(
                asked, responses=(*asked.responses[:-1], replace(response, stored=whole))
            )
        return asked

    sent = sent.with_items(add)
    return sent.with_items(store)


def _topic(study: Study, sent: Study, slot: Slot) -> Topic:
    item, response = sent.item(slot.quantity), sent.item_response(slot)
    shown = presentation_of(sent, item)
    script = shown.script(response)
    asks, tried = asks_of(shown.script, response)
    way = type(split(tried.answer)[1] if isinstance(tried, Response) else tried)
    parts, bets = own_answers.parts_and_bets(asks, way)
    before, earlier = earlier_response(sent, slot), None
    if before and not before.outside_expertise and _has_usual_bins(then := shown.script(before)):
        same = [each.name for each in then.questions] == [each.name for each in asks]
        earlier = replace(_answered(then, before), accepted=False) if same else None
    prior, problem = _prior(sent, item, response)
    rounds = sent.rounds[:-1]
    return Topic(
        item.id,
        item.title,
        item.definition,
        shown.introduction(),
        script.log_axis,
        asks,
        parts,
        bets,
        evidence_of(sent, item.id),
        panel_feedback(study, sent, item.id, rounds[-1], slot.expert) if rounds else [],
        shown.recalled(before) if before else [],
        earlier,
        _answered(script, response),
        prior,
        problem,
    )


def _answered(script: Script, response: Any) -> Answered:
    return Answered(
        typed_values(script),
        script.bins.chips,
        response.reason,
        response.outside_expertise,
        bool(response.accepted),
    )


def _has_usual_bins(script: Script) -> bool:
    """A page has only the interview's equal bins, though an imported roulette may have others."""
    edges = script.bins.edges
    return len(edges) < 2 or edges == bins_across(edges[0], edges[-1]).edges


def _prior(sent: Study, item: Item, response: Any) -> tuple[list[Part], str]:
    try:
        return own_prior(sent, item, response), ""
    except IncompleteError:
        return [], ""
    except ElicitorError as error:
        return [], str(error)
