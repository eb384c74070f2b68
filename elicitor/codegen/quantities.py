"""One of a study's quantities as code. No expert is named in it."""

import re

from msgspec.structs import replace

from elicitor.codegen.forms import form_of
from elicitor.codegen.offers import exactly
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import DEFAULT_NAME, Item, Reference
from elicitor.codegen.targets import find_target
from elicitor.codegen.targets.stan_density import STAN_LAWS
from elicitor.distributions import Prior
from elicitor.fitting.answers import Answer, Stated
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.likelihoods import pooled
from elicitor.study import anonymity
from elicitor.study.derive import Pooled, final_prior, opinions_behind, pool_of, response_at
from elicitor.study.fits import fit_response
from elicitor.study.model import CONSENSUS, POOL, DerivedPrior, Quantity, Slot, Study
from elicitor.study.redaction import Redactor
from elicitor.study.texts import role_of
from elicitor.study.updating import observed
from elicitor.study.wording import answers_another_question


def export_response(study: Study, slot: Slot, target: str, whole: bool = False) -> str:
    """One response as code. Quick enough for every pointer move, so a refusal offers nothing."""
    kind = find_target(target)
    return exactly(kind, whole, [response_item(study, slot, whole and kind.has_whole)]).text()


def response_item(study: Study, slot: Slot, whole: bool) -> Item:
    quantity, response = study.quantity(slot.quantity), response_at(study, slot)
    clean = anonymity.redactor(study)
    if isinstance(quantity, DerivedPrior):
        return final_item(study, quantity, whole, clean)
    fit = fit_response(quantity, response)
    notes = _said(quantity, response.answer, fit)
    if slot.expert == POOL:
        notes += _misses(pool_of(study, quantity, slot.round))
    elif len(study.experts) > 1:
        who = anonymity.names(study, anonymous=True)[slot.expert]
        alone = "" if slot.expert == CONSENSUS else " alone"
        notes.insert(0, f"Source: {who}{alone}, {study.round(slot.round).title}.")
    return _item(quantity, fit.prior, notes, whole, clean)


def final_item(study: Study, quantity: Quantity, whole: bool, clean: Redactor) -> Item:
    final = final_prior(study, quantity)
    plain = final.origin in ("expert", "stated") and len(study.experts) == 1
    notes = [] if plain else [f"{final.description}."]
    answer = study.response(final.slot).answer if final.slot else None
    if answer and final.fit:
        notes += _said(quantity, answer, final.fit)
    elif final.pooled:
        notes += _misses(final.pooled)
    if any(each.asked for each in quantity.responses) and any(
        answers_another_question(quantity, each.response)
        for each in opinions_behind(study, quantity, final)
    ):
        notes.append("The question was changed after it was answered.")
    item = _item(quantity, final.prior, notes, whole, clean)
    return replace(item, computed=answer is None or _is_computed(answer))


def _is_computed(answer: Answer) -> bool:
    """Whether it is a pool or a posterior that was taken as a prior."""
    if not isinstance(answer, Stated):
        return False
    try:
        form_of(answer.prior, STAN_LAWS.keys())
    except Refusal:
        return True
    return re.search(r"\b(posterior|pool)\b", answer.source, re.IGNORECASE) is not None


def _misses(pooled: Pooled) -> list[str]:
    if not (misses := pooled.misses.values()):
        return []
    return [
        f"MISS. For {len(misses)} of the experts, the fitted prior misses a stated probability, "
        f"by up to {round(100 * max(misses))} points."
    ]


def _said(quantity: Quantity, answer: Answer, fit: Fit) -> list[str]:
    if isinstance(answer, Stated):
        notes = [f"Source: {answer.source}."] if answer.source else []
    else:
        notes = [f"Judgements. {'; '.join(answer.describe(quantity.units))}."]
    return notes + describe_fit(fit, quantity.units)


def describe_fit(fit: Fit, units: str = "") -> list[str]:
    """What had to be assumed, and any judgement that the prior misses."""
    notes = list(fit.assumptions)
    if miss := describe_miss(fit, units):
        notes.append(f"MISS. {miss}")
    return notes


def _item(quantity: Quantity, prior: Prior, notes: list[str], whole: bool, clean: Redactor) -> Item:
    wording = role_of(type(quantity), "name")
    about = [quantity.definition, f"Units: {quantity.units}." if quantity.units else ""]
    stages = observed(quantity) if whole else ()
    if stages and not quantity.analysis.real:
        notes.append("The study's data are left out, as it does not mark them as real.")
        stages = ()
    return Item(
        clean(quantity.name, wording).strip() or DEFAULT_NAME,
        prior,
        tuple(clean(note) for note in notes if note),
        quantity.model_scale,
        (pooled(stages),) if stages else (),
        Reference(quantity.counted_in, quantity.sigma),
        quantity.bounds.limits,
        quantity.units,
        tuple(clean(note, wording) for note in about if note),
    )
