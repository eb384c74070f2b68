"""The public names of this package. Some are analyses whose results also carry their words."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from elicitor.analysis.survival import extrapolation
from elicitor.analysis.updating.sensitivity import compare_priors
from elicitor.presentation.sample_size import worth
from elicitor.presentation.survival.cautions import SurvivalCurve
from elicitor.presentation.updating.findings import Comparison

__all__ = ["extrapolate", "sensitivity", "worth"]

P = ParamSpec("P")
Figures = TypeVar("Figures")
Worded = TypeVar("Worded")


def _worded(
    name: str, analyse: Callable[P, Figures], word: Callable[[Figures], Worded]
) -> Callable[P, Worded]:
    @wraps(analyse, assigned=["__doc__"])
    def public(*arguments: P.args, **options: P.kwargs) -> Worded:
        return word(analyse(*arguments, **options))

    public.__name__ = public.__qualname__ = name
    return public


extrapolate = _worded("extrapolate", extrapolation.extrapolate, SurvivalCurve)
sensitivity = _worded("sensitivity", compare_priors, lambda found: Comparison(*found))
