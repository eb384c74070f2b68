"""A page or two for a committee: the questions, who was asked, and the priors and their effect."""

import re
from collections.abc import Iterable, Iterator

from elicitor.distributions import Prior, parts_of
from elicitor.distributions.traced import Traced
from elicitor.fitting.wording import describe_miss
from elicitor.numerals import counted, plain
from elicitor.presentation.densities import titled
from elicitor.presentation.numbers import CENTRE_HEADINGS, centre
from elicitor.presentation.readback import read_back_for
from elicitor.progress import Progress, tracked
from elicitor.reporting.document import Document
from elicitor.reporting.sections.conduct import removals, tally
from elicitor.reporting.sections.findings import Findings, moment
from elicitor.reporting.sections.formulas import is_decision
from elicitor.reporting.sections.panel import uncounted
from elicitor.reporting.sections.prior import formula
from elicitor.study.derive import FinalPrior, opinions_behind
from elicitor.study.model import DerivedPrior, Item, Quantity
from elicitor.study.protocol import PROTOCOLS
from elicitor.study.wording import answers_another_question

_HEADINGS = ("Quantity", "Prior", *CENTRE_HEADINGS, "Effective sample size", "Source")
#: Up to this many items are also put into words.
_FEW = 3
_MOST_LINES, _MOST_FORMULAS = 8, 12
_ACCEPTED = ", accepted"
_SEE = ": see its section"
_LONGEST_EXPERTISE = 300
_ORIGINS = {"expert": "One expert", "stated": "Not elicited"}


def add_summary(
    document: Document, found: Findings, changes: Iterable[tuple[str, str]], progress: Progress
) -> None:
    """`changes` are the lines of "What it changes"."""
    study, items = found.study, found.items
    document.heading(1, "Summary")
    document.facts(
        [
            ("Purpose", study.purpose),
            ("Who was asked", _who(found)),
            ("Their expertise", _expertise(found)),
            ("Facilitator", study.facilitator),
            ("Recorded", " to ".join(dict.fromkeys(found.days[:1] + found.days[-1:]))),
            ("Report written", f"{moment(document.written)}, by {document.software}"),
        ]
    )
    rows = [_row(found, item) for item in tracked(items, progress)]
    # A long table comes last, so that the first page has what a committee must not miss.
    if long := len(rows) > _MOST_FORMULAS:
        _add_findings(document, found, changes)
    _add_priors(document, rows, brief=long)
    for item in items if len(items) <= _FEW else ():
        _add_in_words(document, found, item)
    if not long:
        _add_findings(document, found, changes)


def _add_priors(document: Document, rows: list[tuple[str, ...]], *, brief: bool) -> None:
    """Many priors fit on two pages if they are `brief`, with a line each."""
    document.heading(3, "The priors")
    accepted = brief and any(row[-1].endswith(_ACCEPTED) for row in rows)
    if brief:
        rows = [_one_line(*row) for row in rows]
    document.table(_HEADINGS, rows)
    sized = any(row[4] not in ("", "–") for row in rows)
    document.paragraph(
        "The effective sample size is the number of observations that the prior is worth." * sized,
        "A dash means that it is not counted so." * (sized and any(row[4] == "–" for row in rows)),
        "A consensus or one expert's prior was accepted, unless its line says otherwise."
        * accepted,
        note=True,
    )


def _one_line(name: str, prior: str, median: str, *rest: str) -> tuple[str, ...]:
    """Without its formula. Where it has no figures, the words in its place follow its name."""
    if median in ("", "–"):
        name += f": {prior[0].lower()}{prior[1:]}".removesuffix(_SEE)
    return name, "", median, *rest[:-1], rest[-1].removesuffix(_ACCEPTED)


def _add_findings(document: Document, found: Findings, changes: Iterable[tuple[str, str]]) -> None:
    document.heading(3, "What it changes")
    lines = list(changes)
    document.facts(lines[:_MOST_LINES])
    if not lines:
        document.paragraph("Not assessed, as no data, trial or decision was set up.")
    elif (more := len(lines) - _MOST_LINES) > 0:
        document.paragraph(f"The sections below give {counted(more, 'more finding')}.", note=True)
    if cautions := list(_cautions(found)):
        document.heading(3, "Points to note")
        document.paragraph("\n".join(cautions))


def _row(found: Findings, item: Item) -> tuple[str, ...]:
    """The cells under `_HEADINGS`."""
    title, result = titled(item.title, getattr(item, "units", "")), found.result(item)
    if not (final := result.final):
        return title, "No prior yet", "", "", "", ""
    source = item.recipe.TITLE if isinstance(item, DerivedPrior) else _source(found, item, final)
    if not isinstance(item, Quantity) or is_decision(item):
        return title, getattr(item, "KIND", "A decision") + _SEE, "–", "–", "–", source
    if item.kind == "event":
        return title, formula(item, final.prior), "–", "–", "–", source
    size = result.worth.size if result.worth else None
    figures = (*centre(final.prior), "–" if size is None else plain(size))
    return title, _short(final.prior), *figures, source


def _short(prior: Prior) -> str:
    if isinstance(prior, Traced):
        return "Computed"  # Its description would repeat the next two columns.
    if (parts := len(parts_of(prior))) <= 3 and len(whole := prior.describe()) <= 60:
        return whole
    return f"Mixture of {parts}" if parts > 1 else "See its section"


def _source(found: Findings, item: Item, final: FinalPrior) -> str:
    source = _ORIGINS.get(final.origin, final.origin.capitalize())
    if final.origin == "stated":
        kinds = ("posterior", "pool", "reference", "typed", "mixture")
        words = re.findall(r"\w+", final.description.lower())
        source = next((each for each in kinds if each in words), "stated").capitalize()
    response = found.study.item_response(final.slot) if final.slot else None
    if response and response.accepted:
        return source + _ACCEPTED
    if response and found.lapsed(item, response):
        return f"{source}, lapsed"
    return f"{source}, not accepted yet" if final.origin in ("consensus", "expert") else source


def _who(found: Findings) -> str:
    study, absent = found.study, found.conduct.absent
    if not found.has_panel:
        return "No expert has answered."
    # An imported table has the default protocol, though nobody was interviewed here.
    followed = study.protocol != "interview" or len(study.experts) == 1
    heard = {each.expert for item in study.items for each in item.responses if not each.blank}
    silent = sum(expert.id not in heard for expert in study.experts)
    words = (
        f"{counted(len(study.experts), 'expert')}, in {counted(len(study.rounds), 'round')}.",
        f"{PROTOCOLS[study.protocol]}." * followed,
        f"{silent} gave no answer of their own." * bool(silent),
        f"{absent} answered by questionnaire." * bool(absent),
    )
    return " ".join(filter(None, words))


def _expertise(found: Findings) -> str:
    fields = [member.expertise for member in found.conduct.panel]
    words = tally(fields).replace("\n", "; ") if any(fields) else ""
    return words if len(words) <= _LONGEST_EXPERTISE else "See Participants."


def _add_in_words(document: Document, found: Findings, item: Item) -> None:
    result = found.result(item)
    if result.final and result.worth and isinstance(item, Quantity) and not is_decision(item):
        question = f"“{item.title}”{f': {item.definition}' if item.definition else ''}"
        words = read_back_for(item, result.final.prior)
        document.paragraph(
            question if question[-1] in ".?" else f"{question}.",
            *words[:-1] or words,
            result.worth.sentence if result.worth.size is not None and item.kind != "event" else "",
        )


def _cautions(found: Findings) -> Iterator[str]:
    notes: dict[str, list[str]] = {}
    for item in found.items:
        for note in _cautions_about(found, item):
            notes.setdefault(note, []).append(f"“{item.title}”")
    for note, titles in notes.items():
        where = ", ".join(titles) if len(titles) <= _FEW else f"{len(titles)} of the quantities"
        yield f"{note}: {where}."
    yield from filter(None, [removals(found)])
    if unseen := found.conduct.unseen:
        yield (
            f"For {counted(unseen, 'answer')} given by questionnaire, the expert has not seen the "
            "fitted prior."
        )


def _cautions_about(found: Findings, item: Item) -> Iterator[str]:
    final, _, opinions, _ = found.result(item)
    if final is None:
        return
    used = opinions_behind(found.study, item, final, opinions)
    if final.pooled:
        if found.result(item).faulty(item):
            yield "The pool leaves out an answer that must be corrected"
        if not all(each.response.accepted for each in used):
            yield "Not every expert in the pool has accepted their own prior"
        if item.pooling.weighting == "set" and 0 in final.pooled.weights.values():
            yield "An expert was given no weight in the pool"
    elif final.slot:
        order = [each.id for each in found.study.rounds].index
        if any(order(each.response.round) > order(final.slot.round) for each in opinions.values()):
            yield "Experts answered again in a round after the consensus"
    if any(answers_another_question(item, each.response) for each in used):
        yield "The question was changed after it was answered"
    if any(each.fit and describe_miss(each.fit, "") for each in used):
        yield "A fitted prior misses a stated judgement"
    if item.pooling.left_out:
        yield "An expert was left out of the pool"
    if uncounted(found.study, item, opinions):
        yield "An answer from an older study file is not counted"
