"""A meta-analysis as a whole hierarchical model."""

from collections.abc import Sequence

import numpy as np

from elicitor.analysis.meta.analysis import MetaAnalysis
from elicitor.codegen.model import ModelScript, as_model
from elicitor.codegen.numbers import number
from elicitor.codegen.script import Item, Script
from elicitor.codegen.targets import find_target
from elicitor.distributions import Floats
from elicitor.errors import located
from elicitor.likelihoods import Binomial, Data, Poisson
from elicitor.numerals import plain, rounded_like
from elicitor.study import anonymity
from elicitor.study.model import Study
from elicitor.study.sources import meta_analysis_of, origin
from elicitor.study.updating import observed

_MOST_LISTED = 40


def meta_model(
    past: MetaAnalysis, target: str, name: str, notes: Sequence[str] = (), data: Sequence[Data] = ()
) -> ModelScript:
    """The node called `name` is a new study's true value, given any `data` from it."""
    model = as_model(find_target(target)(True), "hierarchical model")
    evidence, studies = past.evidence, past.model.studies
    new = model.names.claim(name)
    low, middle, high = (plain(x, 4) for x in past.predictive.ppf([0.025, 0.5, 0.975]))
    model.head(
        *notes,
        f"Each study's {evidence.scale} is Normal(mu, tau). {new} is a new study's true value.",
        f"Before any data from it, its median is {middle}, with 95% from {low} to {high}.",
    )
    mu, tau = model.add(Item("mu", past.model.mean)), model.add(Item("tau", past.model.tau))
    typical, spread = float(evidence.link.forward(past.typical()[1])), float(past.tau.ppf(0.5))
    # Samplers mix best on the effects where each study settles its own, and otherwise on scores.
    centred = not past.tau.atoms and past.tau.ppf(0.05) ** 2 > np.median(evidence.variances)
    if mu in model.inits:
        model.inits[mu] = rounded_like(typical, spread or 1, 3)
    with model.section():
        size = model.datum("studies", len(studies))
        effect = model.names.claim("effect")
        with model.loop(size) as i:
            if centred:
                model.stochastic(effect + i, "normal", mean=mu, sd=tau)
                model.inits[effect] = _short(evidence.estimates, evidence.variances**0.5)
            else:
                score = model.names.claim("score")
                model.stochastic(score + i, "normal", mean="0", sd="1", precision="1")
                model.deterministic(effect + i, f"{mu} + {tau} * {score}{i}")
            _observe(model, past, effect + i, size, i)
    with model.section():
        value = _back(model, past, f"{mu} + {tau} * {model.standard_normal('new score')}")
        whole = studies[0].whole if isinstance(studies[0], Binomial) else 1
        model.deterministic(new, value if whole == 1 else f"{number(whole)} * {value}")
        model.condition(new, data)
    return model


def _short(values: Floats, units: Floats) -> list[float]:
    return [rounded_like(*each, 2) for each in zip(values.tolist(), units.tolist(), strict=True)]


def _back(model: ModelScript, past: MetaAnalysis, effect: str) -> str:
    inverse = past.evidence.link.inverse
    return model.maths.call(inverse.replace("-", "_"), effect) if inverse else effect


def _observe(model: ModelScript, past: MetaAnalysis, effect: str, size: str, i: str) -> None:
    studies, evidence = past.model.studies, past.evidence

    def column(title: str, values: Sequence[float]) -> str:
        return model.datum(title, list(values), size) + i

    if trials := [each for each in studies if isinstance(each, Binomial)]:
        events = column("events", [each.successes for each in trials])
        patients = column("patients", [each.trials for each in trials])
        chance = model.intermediate("chance", _back(model, past, effect))
        model.observe(events, "binomial", size=patients, chance=chance)
    elif counts := [each for each in studies if isinstance(each, Poisson)]:
        events = column("events", [each.events for each in counts])
        exposure = column("exposure", [each.exposure for each in counts])
        expected = model.intermediate("expected", f"{exposure} * {_back(model, past, effect)}")
        model.observe(events, "poisson", mean=expected)
    else:
        estimate = column("estimate", evidence.estimates.tolist())
        error = column("error", (evidence.variances**0.5).tolist())
        model.observe(estimate, "normal", mean=effect, sd=error)


def export_meta(study: Study, derived_id: str, target: str) -> Script:
    """The model behind a derived prior, with any real data that were entered for it."""
    study = anonymity.anonymise(study)
    derived = study.derived_prior(derived_id)
    with located(derived.title):
        recipe, past = meta_analysis_of(study, derived_id)
        labels = [each.label for each in recipe.included]
        notes = [f"{origin(study, derived_id)}."]
        notes += [f"In order: {'; '.join(labels)}."] * (len(labels) <= _MOST_LISTED)
        data = observed(derived) if derived.analysis.real else ()
        return meta_model(past, target, derived.title, notes, data)
