"""The evidence dossier as parts, which the window, the questionnaires and the report all show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from elicitor.numerals import counted
from elicitor.presentation.formatted import Formatted
from elicitor.presentation.items.registry import presentation_of
from elicitor.presentation.parts import Part, Picture, Sentence, Table
from elicitor.study.exhibits import BaseExhibit, DataTable, Exhibit, Figure, Note, Reference
from elicitor.study.model import CONSENSUS, Item, Slot, Study

Evidence = Part | Picture | Formatted


def evidence_of(study: Study, item_id: str = "") -> list[Evidence]:
    """An item's own evidence as it is now, or with no id the whole study's."""
    stored = parts_of(study.dossier.about(item_id))
    if not item_id:
        return stored
    item = study.item(item_id)
    summary: list[Evidence] = [Sentence(item.evidence)] if item.evidence else []
    return [*summary, *presentation_of(study, item).exhibits(), *stored]


def evidence_in_view(study: Study, item_id: str) -> list[Evidence]:
    """All that an expert has beside an item's questions: its own evidence, then the study's."""
    own, shared = evidence_of(study, item_id), evidence_of(study)
    return [*own, *[Sentence("For the whole study:", "note")] * bool(own and shared), *shared]


def evidence_on_record(study: Study, item_id: str = "") -> list[Part | Picture]:
    """For a report: each exhibit that is there now or that an expert saw, and who saw which.

    It is the dossier alone, without an item's own `evidence` text.
    """
    items = [study.item(item_id)] if item_id else study.items
    answered = _editions(items if study.dossier.exhibits else ())
    parts: list[Evidence] = [*presentation_of(study, items[0]).exhibits()] if item_id else []
    usual: list[Exhibit] = []
    changed: list[Evidence] = []
    for exhibit in (each for each in study.dossier.exhibits if each.about == item_id):
        saw = [slot for slot, edition in answered.items() if exhibit.in_edition(edition)]
        if exhibit.until is None and len(saw) == len(answered):
            usual.append(exhibit)
        elif saw or exhibit.until is None:
            changed += [*parts_of([exhibit]), Sentence(_who_saw(study, exhibit, saw), "note")]
    return list(printed([*parts, *parts_of(usual), *changed]))


def summaries_on_record(study: Study, item: Item) -> list[tuple[str, str]]:
    """For a report's facts: an item's own `evidence` text, any earlier one, and who saw which."""
    if not item.earlier_evidence:
        return [("Evidence", item.evidence)]
    answered, rows, since = _editions([item]), [], 0
    versions = [(each.text, each.until) for each in item.earlier_evidence]
    for text, until in (*versions, (item.evidence, None)):
        shown, since = BaseExhibit(since=since, until=until), until or 0
        saw = [slot for slot, edition in answered.items() if shown.in_edition(edition)]
        if text and (saw or not until):
            note = _who_saw(study, shown, saw) if until or len(saw) < len(answered) else ""
            rows.append(("Earlier evidence" if until else "Evidence", f"{text}\n{note}"))
    return rows[::-1]


def _editions(items: Iterable[Item]) -> dict[Slot, int]:
    return {
        Slot(item.id, each.expert, each.round): each.edition
        for item in items
        for each in item.responses
        if not each.blank
    }


def parts_of(exhibits: list[Exhibit]) -> list[Evidence]:
    """References come last, numbered."""
    parts: list[Evidence] = []
    for exhibit in exhibits:
        heading = [Sentence(exhibit.title, "headline")] if exhibit.title else []
        match exhibit:
            case Note():
                parts += [*heading, Formatted(exhibit.notes)]
            case DataTable(rows=rows):
                parts += [*heading, Table(exhibit.title or "Evidence", rows[0], rows[1:])]
            case Figure():
                size = (exhibit.width, exhibit.height)
                words = exhibit.description or exhibit.title or "A figure"
                parts.append(Picture(exhibit.title, words, exhibit.data, exhibit.format, size))
    if cited := [each.citation for each in exhibits if isinstance(each, Reference)]:
        parts.append(Sentence("References", "headline"))
        parts += (Sentence(f"[{number}] {text}") for number, text in enumerate(cited, 1))
    return parts


def printed(evidence: list[Evidence]) -> Iterator[Part | Picture]:
    """For formats that take no markup: formatted text becomes sentences and tables."""
    for part in evidence:
        yield from part.parts() if isinstance(part, Formatted) else [part]


def _who_saw(study: Study, exhibit: BaseExhibit, slots: list[Slot]) -> str:
    if not slots:
        return "It was added after every answer was entered, so no expert is known to have seen it."
    rounds: dict[str, set[str]] = defaultdict(set)
    for slot in slots:
        rounds[slot.round].add(slot.expert)
    counts = [
        f"{len(experts)} of {counted(len(study.experts), 'expert')} in {each.title}"
        for each in study.rounds
        if (experts := rounds[each.id] - {CONSENSUS})
    ]
    counts += ["the group’s consensus"] * any(slot.expert == CONSENSUS for slot in slots)
    later = "Later changed or withdrawn" if exhibit.until else "Added after some answers were given"
    return f"{later}. It was in view for {' and '.join(counts)}."
