"""About a page on one item: a quantity, related quantities or one of the analyst's priors."""

from elicitor.fitting.kinds import KINDS
from elicitor.fitting.wording import range_name
from elicitor.numerals import capitalised, exact, with_units
from elicitor.presentation.dossier import evidence_on_record
from elicitor.presentation.items.summary import Summary, summarise
from elicitor.presentation.parts import Sentence
from elicitor.reporting.document import Document
from elicitor.reporting.sections import panel, prior
from elicitor.reporting.sections.findings import Findings
from elicitor.study import sources
from elicitor.study.derive import FinalPrior
from elicitor.study.model import CONSENSUS, DerivedPrior, Item, Quantity
from elicitor.study.wording import answers_another_question

Facts = list[tuple[str, str]]


def add_item(document: Document, found: Findings, item: Item) -> None:
    result = found.result(item)
    derived = isinstance(item, DerivedPrior)
    joint = Summary() if isinstance(item, Quantity) else summarise(found.study, item)
    facts = [
        ("Definition", item.definition or ("" if derived else "Not recorded")),
        *(_terms(item) if isinstance(item, Quantity) else [("Kind", item.KIND)]),
        ("What was asked", " ".join(joint.setup)),
        ("Evidence", item.evidence),
    ]
    if final := result.final:
        if isinstance(item, Quantity):
            facts.append(("Prior", prior.formula(final.prior)))
        facts += _source(found, item, final)
    if isinstance(item, Quantity) and final and result.worth and item.kind != "event":
        facts.append(("What it is worth", prior.worth_words(item, final.prior, result.worth)))
    document.heading(1, item.title)
    document.facts(facts)
    if problem := joint.problem or result.problem:
        document.paragraph("" if "no prior" in problem else "There is no prior yet.", problem)
    if isinstance(item, Quantity) and final:
        prior.add_prior(document, found, item, final)
    _add_joint(document, joint)
    document.paragraph(*panel.pool_sentences(found, item), _reworded(found, item))
    if item.discussion:
        document.heading(3, "Discussion")
        document.paragraph(item.discussion)
    if not derived and (evidence := evidence_on_record(found.study, item.id)):
        document.heading(3, "Evidence that the experts saw")
        document.add(*evidence)


def _terms(quantity: Quantity) -> Facts:
    def amount(value: float | None) -> str:
        return "" if value is None else with_units(exact(value), quantity.units)

    possible = range_name(*quantity.bounds.limits)
    words = (
        KINDS[quantity.kind].title if quantity.kind else "",
        f"Units: {quantity.units}" if quantity.units else "",
        f"Possible values: {'any' if possible == 'anywhere' else possible}",
    )
    return [
        ("Kind", " ".join(f"{each}." for each in words if each)),
        ("True value", amount(quantity.true_value)),
        ("Value for no effect", amount(quantity.no_effect)),
    ]


def _source(found: Findings, item: Item, final: FinalPrior) -> Facts:
    study, words = found.study, capitalised(final.description)
    if isinstance(item, DerivedPrior):
        rests = (f"“{title}”: {origin}" for title, origin in sources.lineage(study, item.id)[1:])
        return [("Source", words), ("It rests on", "\n".join(rests))]
    if slot := final.slot:
        accepted = study.item_response(slot).accepted
        if final.origin != "stated":
            who = [] if slot.expert == CONSENSUS else [found.called[slot.expert]]
            words += f" ({', '.join([*who, study.round(slot.round).title])})"
        if accepted or final.origin != "stated":
            when = found.acceptance(accepted)
            words += f". Accepted: {when[0].lower()}{when[1:]}."
    return [("Source", words)]


def _add_joint(document: Document, summary: Summary) -> None:
    document.add(Sentence(" ".join(summary.sentences)))
    for table in summary.tables:
        if table.rows:
            document.heading(3, table.title)
            document.add(table)
    document.add(*summary.charts)


def _reworded(found: Findings, item: Item) -> str:
    stale = {r.expert for r in item.responses if not r.blank and answers_another_question(item, r)}
    if not stale:
        return ""
    return (
        f"The question was changed after answers were given ({found.listed(stale)}). "
        "The full record gives the wording that each answered."
    )
