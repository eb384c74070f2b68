"""What makes a study whole: its size, and that each id in it refers to something."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime

from elicitor.distributions import TRANSFORMS
from elicitor.errors import ElicitorError, located
from elicitor.study.dependencies import check_dependencies
from elicitor.study.letters import letters_of
from elicitor.study.model import CONSENSUS, POOL, Quantity, Study
from elicitor.study.trial import Linked

LIMITS = {"quantities": 10_000, "experts": 2_000, "rounds": 100}


def check_sizes(study: Study) -> None:
    for part, limit in LIMITS.items():
        if not 1 <= (count := len(getattr(study, part))) <= limit:
            raise ElicitorError(
                f"A study has from 1 to {limit:,} {part}, but this one would have {count:,}. "
                + ("Split it into several studies." if count else "Add one first.")
            )


def check_study(study: Study) -> None:
    check_sizes(study)
    _distinct("quantity", [item.id for item in study.items_and_derived])
    check_dependencies(study)
    experts = _distinct("expert", [CONSENSUS, POOL, *(expert.id for expert in study.experts)])
    experts.remove(POOL)
    if len(set(letters_of(study).values())) < len(study.experts):
        raise ElicitorError("Two experts have the same letter.")
    rounds = _distinct("round", [round_.id for round_ in study.rounds])
    quantities = {quantity.id for quantity in (*study.quantities, *study.derived)}
    for item in study.items_and_derived:
        with located(f"In “{item.name or item.id:.60}”"):
            slots = {(response.expert, response.round) for response in item.responses}
            if len(slots) < len(item.responses):
                raise ElicitorError("one expert has two responses in one round.")
            _known("expert", {expert for expert, _ in slots}, experts)
            _known("round", {round_ for _, round_ in slots}, rounds)
            _known("round", item.revealed, rounds)
            _known("expert", (*dict(item.pooling.weights), *item.pooling.left_out), experts)
            _known("quantity", item.quantity_ids, quantities)
            check_times(each.accepted.time for each in item.responses if each.accepted)
            if isinstance(item, Quantity):
                _known("quantity", linked_quantities(item), quantities)
                _known("scale", filter(None, [item.model_scale]), TRANSFORMS)
                for response in item.responses:
                    response.answer.check_lengths()
    _distinct("survival analysis", [each.id for each in study.survival])
    judged = _distinct("judged time", [id_ for s in study.survival for id_ in s.quantity_ids])
    with located("In a survival analysis"):
        _known("quantity", judged, {quantity.id for quantity in study.quantities})
    _distinct("trial design", [plan.id for plan in study.trials])
    for plan in study.trials:
        with located(f"In “{plan.title:.60}”"):
            _known("quantity", plan.sources, quantities)


def linked_quantities(quantity: Quantity) -> list[str]:
    """The ids of the other quantities whose priors its trial plan uses."""
    plan = quantity.trial
    return [each.quantity for each in (plan.spread, plan.control) if isinstance(each, Linked)]


def check_times(times: Iterable[datetime]) -> None:
    """Systems cannot turn a time outside these years into local time."""
    for year in {time.year for time in times}:
        if not 1970 <= year <= 2999:
            raise ElicitorError(f"a time must be from 1970 to 2999, but one is in {year}.")


def _distinct(kind: str, ids: list[str]) -> set[str]:
    for id_, count in Counter(ids).most_common(1):
        if count > 1:
            raise ElicitorError(f"More than one {kind} has the id {id_!r:.40}.")
    return set(ids)


def _known(kind: str, ids: Iterable[str], known: Collection[str]) -> None:
    for id_ in ids:
        if id_ not in known:
            raise ElicitorError(f"it refers to the {kind} {id_!r:.40}, which does not exist.")
