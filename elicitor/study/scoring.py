"""The classical model applied to a study. A quantity with a true value is a seed question."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from elicitor.distributions import Floats
from elicitor.errors import ElicitorError, IncompleteError, located
from elicitor.fitting.answers import Quantiles
from elicitor.panel import classical
from elicitor.panel.classical import OVERSHOOT, Scores, Seeds
from elicitor.study import anonymity
from elicitor.study.model import CONSENSUS, Item, Quantity, Response, Study
from elicitor.study.opinions import not_withdrawn, opinion_of, responses_by_expert
from elicitor.study.pooling import Weighting

_USUAL_PROBABILITIES = (0.05, 0.5, 0.95)


@dataclass(frozen=True)
class _Asked:
    """A cache key that compares seed answers by identity, which is far quicker than by value."""

    study: Study = field(compare=False)
    round_id: str | None
    state: object


def _asked(study: Study, round_id: str | None) -> _Asked:
    seeds = seed_questions(study)
    answers = tuple((id(q.responses), q.true_value, q.log_axis, q.bounds, q.kind) for q in seeds)
    rounds = tuple(round_.id for round_ in study.rounds)
    round_id = None if round_id == rounds[-1] else round_id
    return _Asked(study, round_id, (answers, study.experts, rounds))


def seed_questions(study: Study) -> list[Quantity]:
    return [quantity for quantity in study.quantities if quantity.true_value is not None]


def score_study(
    study: Study, round_id: str | None = None, overshoot: float = OVERSHOOT, power: float = 1.0
) -> Scores:
    """Every expert's scores from their latest answers up to a round, in the study's order."""
    return _scores(_asked(study, round_id), (), overshoot, power)


def performance_weights(
    study: Study,
    quantity: Item,
    weighting: Weighting,
    round_id: str | None = None,
    left_out: Collection[str] = (),
) -> dict[str, float]:
    """Global or item weights by expert id, not yet summing to 1, as if `left_out` were absent."""
    kept = [expert.id not in left_out for expert in study.experts]
    dropped = tuple(index for index, keep in enumerate(kept) if not keep)
    scores = _scores(_asked(study, round_id), dropped, OVERSHOOT, 1.0)
    information = np.array([expert.information for expert in scores.experts])
    if weighting.startswith("item"):
        if not isinstance(quantity, Quantity):
            raise ElicitorError("Item weights need a single quantity. Choose global weights.")
        values = _quantiles(study, quantity, scores.probabilities, round_id, left_out)[0]
        values = values[None, kept]
        ends = classical.intrinsic_range(values, np.array([_truth(quantity)]))
        own = classical.information(values, np.array(scores.probabilities), *ends)[0]
        # Tied quantiles have no finite information, so the expert's usual figure stands in.
        answered = ~np.isnan(values[0]).any(axis=1)
        information = np.where(np.isnan(own), information * answered, own)
    calibration = np.array([expert.calibration for expert in scores.experts])
    weights = calibration * information * (calibration >= scores.pools[weighting].cutoff)
    ids = (expert.id for expert in study.experts if expert.id not in left_out)
    return dict(zip(ids, weights.tolist(), strict=True))


@lru_cache(maxsize=64)
def _scores(asked: _Asked, dropped: tuple[int, ...], overshoot: float, power: float) -> Scores:
    seeds = _seeds(asked)
    names = tuple(name for index, name in enumerate(seeds.experts) if index not in dropped)
    values = np.delete(seeds.values, np.array(dropped, dtype=int), axis=1)
    remaining = Seeds(names, seeds.probabilities, values, seeds.truths, seeds.notes)
    return classical.score_seeds(remaining, overshoot, power)


@lru_cache(maxsize=4)
def _seeds(asked: _Asked) -> Seeds:
    study = asked.study
    if not (questions := seed_questions(study)):
        raise IncompleteError(
            "Scoring needs seed questions. Give some quantities their true values under Plan."
        )
    stated = Counter(
        tuple(level for level in response.answer.probabilities if 0 < level < 1)
        for question in questions
        for response in question.responses
        if isinstance(response.answer, Quantiles)
        and response.expert != CONSENSUS
        and None not in response.answer.values
    )
    commonest = max(stated, key=lambda levels: stated[levels], default=())
    probabilities = tuple(sorted(set(commonest))) if len(commonest) > 1 else _USUAL_PROBABILITIES
    tables = [_quantiles(study, question, probabilities, asked.round_id) for question in questions]
    notes = []
    if fitted := sum(count for _, count, _ in tables):
        notes.append(
            f"Answers given in another way ({fitted}) were scored by their fitted quantiles."
        )
    if faulty := sum(count for _, _, count in tables):
        notes.append(f"Answers that must be corrected ({faulty}) were not scored.")
    names = anonymity.names(study)
    return Seeds(
        tuple(names[expert.id] for expert in study.experts),
        probabilities,
        np.array([values for values, _, _ in tables]),
        np.array([_truth(question) for question in questions]),
        tuple(notes),
    )


def _truth(quantity: Quantity) -> float:
    if quantity.true_value is None:
        return math.nan
    return float(_on_scale(quantity, np.array(quantity.true_value)))


def _on_scale(quantity: Quantity, values: Floats) -> Floats:
    if quantity.log_axis and (values <= 0).any():
        raise ElicitorError(
            f"“{quantity.title}” is on a log scale, so its answers and true value must be above 0. "
            "Correct them, or turn its log axis off."
        )
    return np.log(values) if quantity.log_axis else values


def _quantiles(
    study: Study,
    quantity: Quantity,
    probabilities: tuple[float, ...],
    round_id: str | None,
    left_out: Collection[str] = (),
) -> tuple[Floats, int, int]:
    """A row of quantiles for each expert, how many came from a fit, and how many were faulty."""
    responses = responses_by_expert(study, quantity, round_id)
    values, fitted, faulty = np.full((len(study.experts), len(probabilities)), math.nan), 0, 0
    for index, expert in enumerate(study.experts):
        own = [] if expert.id in left_out else responses.get(expert.id, [])
        for response in not_withdrawn(own):
            if (stated := _stated(response, probabilities)) is not None:
                values[index] = stated
                break
            opinion = None if _lacks_a_quantile(response) else opinion_of(study, quantity, response)
            if not opinion:
                continue
            if opinion.prior is None:
                faulty += 1
            else:
                with located(f"{quantity.title}, Expert {anonymity.labels(study)[expert.id]}"):
                    values[index] = opinion.prior.ppf(probabilities)
                fitted += 1
            break
    return _on_scale(quantity, values), fitted, faulty


def _lacks_a_quantile(response: Response) -> bool:
    return isinstance(response.answer, Quantiles) and None in response.answer.values


def _stated(response: Response, probabilities: tuple[float, ...]) -> list[float] | None:
    """The values that the expert gave for these probabilities, if they gave them all in order."""
    if not isinstance(answer := response.answer, Quantiles):
        return None
    given = dict(zip(answer.probabilities, answer.values, strict=False))
    values = [value for level in probabilities if (value := given.get(level)) is not None]
    return values if len(values) == len(probabilities) and values == sorted(values) else None
