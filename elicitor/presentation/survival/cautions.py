"""What a reader must know before relying on an extrapolated curve."""

from elicitor.analysis.survival.extrapolation import CONFLICT, Extrapolation
from elicitor.analysis.survival.lattice import POINTS
from elicitor.analysis.survival.models import AVERAGE, MODELS
from elicitor.numerals import exact, percent
from elicitor.presentation.numbers import p_value


class SurvivalCurve(Extrapolation):
    """The figures of an extrapolation, with its `cautions` in words."""

    def __init__(self, curve: Extrapolation) -> None:
        # It shares all that has been worked out.
        vars(self).update(vars(curve))

    def cautions(self, count: int = POINTS) -> list[str]:
        """What a reader must know before relying on the curve."""
        return cautions_about(self, count)


def cautions_about(curve: Extrapolation, count: int = POINTS) -> list[str]:
    """Any conflict with the data, and how many of `count` curves the life table overrules."""
    said = _first_conflict(curve) + [
        f"The model cannot pass through the judgement at {exact(time)} as well "
        f"{_in_brackets(p)}. Try another model, or another reading."
        for time, p in curve.later_conflicts.items()
        if p < CONFLICT
    ]
    if curve.life_table and (overruled := curve.curves(count).overruled) >= 0.005:
        said.append(
            f"In {percent(overruled)} of the curves, the patients would outlive the population "
            "up to a judged time. The life table overrules the judgement there."
        )
    return said


def _first_conflict(curve: Extrapolation) -> list[str]:
    failed = [MODELS[key].title for key, p in curve.conflicts.items() if p < CONFLICT]
    if not failed:
        return []
    both = f"both the data and the judgement {_in_brackets(curve.conflict)}"
    if curve.model != AVERAGE:
        remedy = "Try another model, or the average."
        return [f"The {failed[0]} model cannot pass through {both}. {remedy}"]
    if len(failed) == len(curve.conflicts):
        return [f"No model can pass through {both}. Go over the judgement with the experts."]
    return [
        "The average weighs each model by how well it meets both the data and the "
        f"judgement. On their own, these cannot pass through both: {', '.join(failed)}."
    ]


def _in_brackets(p: float) -> str:
    return f"(conflict p {p_value(p, 'below ')})"
