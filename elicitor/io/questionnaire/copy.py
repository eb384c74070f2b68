"""An absent expert's own copy of the study, from which every kind of questionnaire is made."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.storage import FilePath
from elicitor.study import agenda, anonymity, file
from elicitor.study.items import Related
from elicitor.study.items.registry import method_of
from elicitor.study.model import Item, Round, Study
from elicitor.study.rules import frozen


def make(study: Study, expert_id: str, round_id: str) -> Study:
    """The questions, and the expert's own answers from the round before.

    It is built from a list of what belongs in it, so that a field added later cannot leak.
    """
    expert, round_ = study.expert(expert_id), study.round(round_id)
    if round_.closed:
        raise frozen(round_, "no questionnaire can be written for it")
    earlier = study.rounds[: study.rounds.index(round_)][-1:]

    def asked(item: Any) -> Any:
        own = (
            response
            for response in item.responses
            if response.expert == expert_id
            and any(response.round == each.id for each in earlier)
            and method_of(study, item).is_own(response)
        )
        return item.as_asked(responses=tuple(own))

    copy = Study(
        title=study.title,
        purpose=study.purpose,
        facilitator=study.facilitator,
        questions=study.questions,
        questionnaire=True,
        one_curve=study.one_curve,
        dossier=study.dossier.current([item.id for item in agenda.askable(study)]),
        quantities=tuple(map(asked, study.quantities)),
        related=tuple(asked(item) for item in agenda.askable(study) if isinstance(item, Related)),
        survival=tuple(plan.as_asked() for plan in study.survival if plan.times),
        rounds=(
            *(Round(each.id, each.name, closed=True) for each in earlier),
            Round(round_.id, round_.name),
        ),
        experts=(replace(expert, name="", absent=False, letter=""),),
    )
    cleaned = anonymity.redact(copy, anonymity.redactor(study, keep=expert_id), own=True)
    return replace(cleaned, experts=(replace(cleaned.experts[0], name=expert.name),))


def reworded(study: Study, expert_id: str) -> list[Item]:
    """The items that read differently in a questionnaire, as they name another expert."""
    clean = anonymity.redactor(study, keep=expert_id)
    return [
        item for item in study.items if anonymity.redact(item.as_asked(), clean) != item.as_asked()
    ]


def write(path: FilePath, study: Study, expert_id: str, round_id: str) -> None:
    there = None
    with suppress(ElicitorError):
        there = file.load(path)
    if there and (there.history or not there.study.questionnaire):
        raise ElicitorError(
            f"{path} already holds a study or returned answers, and was left as it is. "
            "Give the questionnaire a new name."
        )
    file.save(path, make(study, expert_id, round_id))
