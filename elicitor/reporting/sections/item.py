"""About a page on one item: a quantity, related quantities or one of the analyst's priors."""

from elicitor.fitting.kinds import KINDS
from elicitor.fitting.wording import range_name
from elicitor.numerals import capitalised, exact, with_units
from elicitor.presentation.dossier import evidence_on_record, summaries_on_record
from elicitor.presentation.items.summary import Summary, summarise
from elicitor.presentation.parts import Sentence
from elicitor.reporting.document import Document
from elicitor.reporting.sections import panel, prior
from elicitor.reporting.sections.findings import Findings
from elicitor.reporting.sections.formulas import is_decision
from elicitor.reporting.sections.judgements import by_round
from elicitor.study import sources
from elicitor.study.derive import FinalPrior, opinions_behind
from elicitor.study.items.records import Wording
from elicitor.study.model import CONSENSUS, DerivedPrior, Item, Quantity
from elicitor.study.wording import answered_wording, answers_another_question

Facts = list[tuple[str, str]]


def add_item(document: Document, found: Findings, item: Item) -> None:
    result = found.result(item)
    derived = isinstance(item, DerivedPrior)
    joint = Summary() if isinstance(item, Quantity) else summarise(found.study, item)
    facts = [
        ("Definition", item.definition or ("" if derived else "Not recorded")),
        *_earlier_wordings(found, item),
        *(_terms(item) if isinstance(item, Quantity) else [("Kind", item.KIND)]),
        ("What was asked", " ".join(joint.setup)),
        *summaries_on_record(found.study, item),
    ]
    # A decision's own section follows. The net benefit of its best option is no prior.
    shown = not is_decision(item)
    if final := result.final:
        if isinstance(item, Quantity) and shown:
            facts.append(("Prior", prior.formula(item, final.prior)))
        facts += _source(found, item, final)
    if isinstance(item, Quantity) and final and shown and result.worth and item.kind != "event":
        facts.append(("What it is worth", prior.worth_words(item, final.prior, result.worth)))
    document.heading(1, item.title)
    document.facts(facts)
    if problem := joint.problem or result.problem:
        document.paragraph("" if "no prior" in problem else "There is no prior yet.", problem)
    if isinstance(item, Quantity) and final and shown:
        prior.add_prior(document, found, item, final)
    _add_joint(document, joint)
    about_panel = " ".join(filter(None, panel.pool_sentences(found, item)))
    document.facts([("The panel", about_panel), ("Discussion", item.discussion)])
    if not derived and (evidence := evidence_on_record(found.study, item.id)):
        document.heading(3, "Evidence that the experts saw")
        document.add(*evidence)


def _terms(quantity: Quantity) -> Facts:
    def amount(value: float | None) -> str:
        return "" if value is None else with_units(exact(value), quantity.units)

    possible = range_name(*quantity.bounds.limits).replace("anywhere", "any")
    words = (
        KINDS[quantity.kind].title if quantity.kind else "",
        f"Units: {quantity.units}" if quantity.units else "",
        "" if quantity.kind == "event" else f"Possible values: {possible}",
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
        weights = panel.chosen_weights(found, item.recipe)
        return [("Source", words), ("Weights", weights), ("It rests on", "\n".join(rests))]
    if slot := final.slot:
        response = study.item_response(slot)
        if final.origin != "stated":
            who = [] if slot.expert == CONSENSUS else [found.called[slot.expert]]
            words += f" ({', '.join([*who, study.round(slot.round).title])})"
        if found.lapsed(item, response):
            words += ". Its acceptance lapsed when the question changed."
        elif response.accepted or final.origin != "stated":
            when = found.acceptance(item, response)
            words += f". Accepted: {when[0].lower()}{when[1:]}."
    elif final.pooled:
        used = opinions_behind(study, item, final, found.result(item).opinions)
        words += panel.rounds_pooled(found, used)
        return [("Source", words), ("Weights", panel.unequal(found, final.pooled.weights))]
    return [("Source", words)]


def _add_joint(document: Document, summary: Summary) -> None:
    document.add(Sentence(" ".join(summary.sentences)))
    for table in summary.tables:
        if table.rows:
            document.heading(3, table.title)
            document.add(table)
    document.add(*summary.charts)


def _earlier_wordings(found: Findings, item: Item) -> Facts:
    """How each differs from the present one, and who answered it. There may be no appendix."""
    answered: dict[Wording | None, list[str]] = {}
    for round_, responses in by_round(found, item):
        stale: dict[Wording | None, set[str]] = {}
        for response in responses:
            if answers_another_question(item, response):
                stale.setdefault(answered_wording(item, response), set()).add(response.expert)
        for wording, who in stale.items():
            whose = "everyone" if len(who) == len(responses) > 1 else found.listed(who)
            answered.setdefault(wording, []).append(f"{whose} in {round_.title}")
    return [
        ("Earlier wording", f"{_changed(item.wording, wording)}\nAnswered by {'; '.join(who)}.")
        for wording, who in answered.items()
    ]


def _changed(now: Wording, then: Wording | None) -> str:
    if then is None:
        return "It is in the history."
    parts = (
        (now.name, then.name, f"Name: {then.name}"),
        (now.definition, then.definition, then.definition or "No definition."),
        (now.units, then.units, f"Units: {then.units or 'none'}"),
        (now.details, then.details, ", ".join(then.details)),
    )
    return "\n".join(words for new, old, words in parts if new != old)
