"""A prior as it looks on another scale."""

from elicitor.analysis.scales import SCALES, divided, on_scale
from elicitor.distributions import Prior, parts_of
from elicitor.numerals import percent, plain
from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.curves import plausible_span
from elicitor.presentation.densities import Density
from elicitor.presentation.layout import drawable
from elicitor.presentation.parts import Part, Sentence


def on_other_scale(original: Prior, whole: float, scale: str) -> list[Part]:
    """`whole` is what the quantity is out of, such as 100 for a percentage."""
    prior = on_scale(divided(original, whole if SCALES[scale].of_probability else 1), scale)
    probability = SCALES[scale].result == "Probability"
    ends = [part.ppf([0.1, 0.9]).tolist() for _, part in parts_of(prior)]
    log = not (probability or prior.support[0] < 0 or 0 in prior.atoms) and max(
        high for _, high in ends
    ) > 1000 * min(low for low, _ in ends)
    span = (0.0, 1.0) if probability else drawable(plausible_span([prior], log), log)
    axis = Axis(span, SCALES[scale].result, percent=probability, log=log)
    chart = Chart("The prior on another scale", axis).add(*Density(prior, axis).marks(fill=True))
    first, *rest = scale_sentences(prior, scale)
    return [chart, Sentence(first, "headline"), Sentence(" ".join(rest))]


def scale_sentences(seen: Prior, scale: str) -> list[str]:
    """What a prior says, once it is `seen` on a scale."""
    probability = SCALES[scale].result == "Probability"
    low, median, high = (
        (percent if probability else plain)(value) if abs(value) < 1e299 else "beyond any number"
        for value in seen.ppf([0.025, 0.5, 0.975]).tolist()
    )
    sentences = [f"The median is {median}. The central 95% runs from {low} to {high}."]
    if probability:
        extreme = percent(seen.cdf(0.01) + seen.sf(0.99))
        sentences.append(
            f"{extreme} of the prior is below 1% or above 99%. A uniform prior has 2% there."
        )
    return sentences
