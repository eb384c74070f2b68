"""What is said about a pool."""

from elicitor.analysis.sample_size import ess
from elicitor.distributions import Prior
from elicitor.numerals import counted, percent
from elicitor.presentation.numbers import centre
from elicitor.presentation.panel.snapshot import Snapshot
from elicitor.presentation.sample_size import Worth
from elicitor.study import agenda
from elicitor.study.derive import faulty_answers
from elicitor.study.model import Item, Quantity, Response, Slot, Study
from elicitor.study.opinions import declining, responses_by_expert, standing_opinions
from elicitor.study.pooling import Pooling

_METHODS = {
    "linear": "Keeps the experts' disagreement.",
    "logarithmic": "Favours what all find plausible.",
    "quantile": "Gives a typical expert.",
}
_WEIGHTINGS = {
    "equal": "",
    "set": "Type each weight below.",
    "global": "Weighted by the seed questions.",
    "global-optimised": "Weighted by the seeds, with a cut-off.",
    "item": "Weighted by the seeds and this answer.",
    "item-optimised": "Weighted by the seeds and this answer, with a cut-off.",
}


def pool_headline(pool: Prior, quantity: Quantity) -> str:
    if quantity.kind == "event":
        return f"A chance of {percent(pool.mean)} that it happens"
    median, interval = centre(pool, quantity.units)
    return f"Median {median}, 90% interval {interval}"


def pool_details(snapshot: Snapshot, worth: Worth) -> str:
    """What the pool is worth, and how the consensus differs from it."""
    if snapshot.quantity.kind == "event":
        return ""
    # Nothing says that a biomass or a cost is a rate of events, until the user does.
    guessed = snapshot.quantity.counted_in is None and worth.data != "binomial"
    sample = "" if worth.size is None or guessed else worth.sentence
    if sample and (method := ess.METHOD_TITLES.get(worth.method)):
        sample = f"{sample.removesuffix('.')} ({method})."
    return "\n".join(filter(None, (sample, snapshot.comparison)))


def pool_warning(snapshot: Snapshot, names: dict[str, str]) -> str:
    uncounted = _uncounted(snapshot.study, snapshot.quantity, snapshot.rounds[-1].id)
    return _faults(snapshot, names) or snapshot.problem or uncounted or _misses(snapshot, names)


def left_out_sentences(study: Study, item: Item, round_id: str) -> list[str]:
    """Who is not in the pool, and why. They are counted, as a letter could tell who is meant."""
    opinions = standing_opinions(study, item, round_id)
    counts = {
        "Outside their expertise": len(declining(study, item, round_id)),
        "Left out of the pool": len(opinions.keys() & set(item.pooling.left_out)),
        "Gave no prior": sum(each.prior is None for each in opinions.values()),
    }
    said = [f"{why}: {counted(count, 'expert')}." for why, count in counts.items() if count]
    return list(filter(None, (*said, _uncounted(study, item, round_id))))


def waiting_sentence(study: Study, item: Item, round_id: str) -> str:
    states = [agenda.state_of(study, Slot(item.id, each.id, round_id)) for each in study.experts]
    done = sum(state in ("accepted", "answered", "outside expertise") for state in states)
    return (
        f"{done} of the {len(states)} experts {'has' if done == 1 else 'have'} answered. "
        "They judge in private, so that nobody is swayed by another’s numbers."
    )


def _uncounted(study: Study, item: Item, round_id: str) -> str:
    latest = (own[0] for own in responses_by_expert(study, item, round_id).values())
    if not (count := sum(isinstance(each, Response) and each.uncounted for each in latest)):
        return ""
    return (
        f"Left out of the pool: {counted(count, 'answer')} to which Elicitor 0.1.0 gave no prior. "
        "Progress, under Elicit, opens each to be fitted afresh."
    )


def _misses(snapshot: Snapshot, names: dict[str, str]) -> str:
    misses = snapshot.pooled.misses if snapshot.pooled else {}
    if not misses:
        return ""
    worst = max(misses, key=lambda expert: misses[expert])
    accepted = any(snapshot.opinions[expert].response.accepted for expert in misses)
    advice = "Another fit would need accepting again." if accepted else "Try another fit."
    return (
        f"The fit misses a stated chance for {len(misses)} of these experts, by up to "
        f"{round(100 * misses[worst])} in 100 for “{names[worst]}”. {advice}"
    )


def _faults(snapshot: Snapshot, names: dict[str, str]) -> str:
    faults = faulty_answers(snapshot.study, snapshot.quantity, snapshot.rounds[-1].id)
    for expert, problem in faults.items():
        others = (
            f" Nor {'has' if len(faults) == 2 else 'have'} {counted(len(faults) - 1, 'other')}."
        )
        return f"{names[expert]} has no prior to pool.{others * (len(faults) > 1)} {problem}"
    return ""


def pooling_hint(pooling: Pooling) -> str:
    return f"{_METHODS[pooling.method]} {_WEIGHTINGS[pooling.weighting]}".strip()
