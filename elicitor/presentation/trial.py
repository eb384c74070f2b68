"""A planned trial's results, in numbers and in words, for the window and for reports."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from elicitor.analysis.scales import divided
from elicitor.analysis.trials.classical import Trial
from elicitor.analysis.trials.design import MOST_PATIENTS, TrialDesign
from elicitor.distributions import Floats, Prior
from elicitor.errors import IncompleteError, located
from elicitor.fitting.answers import Stated
from elicitor.fitting.fit import fit_answer
from elicitor.numerals import counted, exact, percent, plain, significant
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.scale import round_up
from elicitor.study.derive import final_prior
from elicitor.study.model import Quantity, Study
from elicitor.study.real_data import real_data, with_real_data
from elicitor.study.trial import Estimate, Linked, TrialPlan, Typed
from elicitor.study.trial_defaults import estimate_prior, plan_of

Rows = list[tuple[str, str]]

_LOW_POWER = 0.7
_CURVE = np.linspace(0, 1, 33) ** 2


@dataclass(frozen=True)
class TrialResult:
    plan: TrialPlan
    trial: Trial
    #: The least size that reaches the plan's assurance, if any does.
    assured_size: int | None
    #: The trial with the classical calculation's fixed values, if those show a benefit.
    classical: Trial | None
    #: The size that the findings are about, and the assurance there.
    size: int
    assurance: float
    #: Assurance against size.
    sizes: Floats
    assurances: Floats
    headline: str
    assumptions: Rows
    findings: Rows
    warning: str
    #: What was done with any real data.
    basis: str

    @property
    def parts(self) -> list[Part]:
        """The words that go under a chart."""
        return [
            Sentence(self.headline, "headline"),
            Table("Findings", (), self.findings),
            Sentence(self.basis, "note"),
        ]


def trial_result(study: Study, quantity: Quantity, prior: Prior) -> TrialResult:
    plan = plan_of(quantity, prior)
    prior, effect_text = with_real_data(quantity, prior, plan.use_data)
    trial, nuisance_text = _trial(study, plan, plan.supposing(prior))
    classical = _classical(plan, trial)
    classical_size = _classical_size(classical)
    assured = trial.size_for_assurance(plan.assurance)
    size = plan.size or assured or min(classical_size or 100, MOST_PATIENTS)
    widest = max(size, assured or 0, min(classical_size or 0, 10 * size))
    longest = min(round_up(max(2 * widest, 10)), MOST_PATIENTS)
    sizes = np.unique(np.maximum(np.round(_CURVE * longest), 1))
    assurance = trial.assurance(size)
    findings = [
        (
            "Assurance",
            f"{percent(assurance)} chance of success with {size_text(plan, size)}. "
            f"The most that any size gives is {_ceiling(trial)}.",
        ),
        *_recruitment(plan, trial, size),
        *_uncertain_findings(trial, size),
    ]
    if classical and classical_size:
        findings.append(("Classically", _classical_text(classical, classical_size, size)))
    return TrialResult(
        plan=plan,
        trial=trial,
        assured_size=assured,
        classical=classical,
        size=size,
        assurance=assurance,
        sizes=sizes,
        assurances=trial.assurance_curve(sizes),
        headline=_headline(plan, trial, assured),
        assumptions=_assumptions(plan, effect_text, nuisance_text),
        findings=findings,
        warning=_warning(plan, trial),
        basis=f"The prior is {effect_text}." if real_data(quantity) else "",
    )


def nuisance_name(plan: TrialPlan) -> str:
    if plan.in_events:
        return "Controls with an event"
    return "Control rate" if plan.outcome == "binary" else "Outcome’s spread"


def size_name(design: TrialDesign) -> str:
    if design.outcome == "time-to-event":
        return "Events in all"
    return "Patients in each arm" if design.allocation == 1 else "Patients on control"


def size_text(design: TrialDesign, size: float, *, in_full: bool = False) -> str:
    size = max(round(size), 1)
    if design.outcome == "time-to-event":
        return counted(size, "event", digits=12)
    if design.allocation == 1:
        return (
            f"{counted(size, 'patient', digits=12)} in each arm"
            if in_full
            else f"{plain(size)} per arm"
        )
    treated = plain(math.ceil(size * design.allocation - 1e-9))
    return f"{treated}{' patients' * in_full} on treatment and {plain(size)} on control"


def _recruitment(plan: TrialPlan, trial: Trial, size: int) -> Rows:
    rows = []
    if plan.in_events:
        side = "above" if plan.higher_is_better else "below"
        ratio = plain(trial.critical_ratio(size))
        rows.append(("To succeed", f"The estimated hazard ratio must be {side} {ratio}."))
        if trial.nuisance is not None:
            patients = plain(math.ceil(trial.patients(size)))
            lost = f", with {percent(plan.dropout)} lost" if plan.dropout else ""
            rows.append(("Patients", f"About {patients} in all give so many events{lost}."))
    elif plan.dropout:
        left = size_text(plan, size * plan.analysed)
        rows.append(("Dropout", f"Sizes are those to recruit. About {left} give an outcome."))
    return rows


def _trial(study: Study, plan: TrialPlan, prior: Prior) -> tuple[Trial, str]:
    """The trial, and its nuisance in words."""
    binary = plan.outcome != "normal"
    kind = "" if binary else f"{plan.spread_scale} "
    match plan.nuisance:
        case Typed(typed):
            nuisance = fit_answer(Stated(typed), plan.nuisance_bounds).prior
            return Trial(prior, nuisance, plan), f"{kind}{nuisance.describe()}"
        case Linked(id_):
            linked = study.quantity(id_)
            with located(f"“{linked.title:.60}”"):
                own = final_prior(study, linked).prior
                nuisance, name = with_real_data(linked, own, plan.use_data)
            scaled = divided(nuisance, (binary and linked.whole) or 1)
            return Trial(prior, scaled, plan), f"{kind}{name}, {nuisance.describe()}"
        case Estimate(float() | int() as value, observations):
            text = percent(value) if binary else f"sd {exact(value)}"
            if observations is None:
                design = replace(plan, spread_scale="sd")
                return Trial(prior, value, design), f"{text}, taken as known"
            nuisance = estimate_prior(plan, value, observations)
            worth = counted(observations, "patient", digits=12)
            text += f", worth {worth}: {'' if binary else 'precision '}"
            design = replace(plan, spread_scale="precision")
            return Trial(prior, nuisance, design), text + nuisance.describe()
    if plan.in_events:
        return Trial(prior, None, plan), ""
    raise IncompleteError(
        "Give the rate that you expect in the control arm."
        if binary
        else "Give the outcome’s standard deviation between patients."
    )


def _classical(plan: TrialPlan, trial: Trial) -> Trial | None:
    effect = plan.effect
    if effect is None and (typical := trial.typical_benefit) is not None:
        effect = significant(typical, 4)
    if effect is None:
        return None
    if plan.in_events:
        return Trial(effect, None, plan)
    if isinstance(plan.nuisance, Estimate) and plan.nuisance.value:
        return Trial(effect, plan.nuisance.value, replace(plan, spread_scale="sd"))
    with located("The classical calculation"):
        return Trial(effect, trial.typical_nuisance, plan)


def _classical_size(classical: Trial | None) -> int | None:
    size = float(classical.size_quantiles(0.5)) if classical else math.inf
    return max(math.ceil(size - 1e-9), 1) if size < 1e15 else None


def _classical_text(classical: Trial, needed: int, size: int) -> str:
    design, effect = classical.design, exact(classical.effect.mean)
    power = percent(classical.assurance(size))
    wanted = percent(classical.design.power)
    if power == wanted and size < needed:
        power = "just under that"
    return (
        f"If the effect is exactly {effect}, {wanted} power needs {size_text(design, needed)}, "
        f"and {size}{' on control' * _unequal(design)} give {power}."
    )


def _uncertain_findings(trial: Trial, size: int) -> Rows:
    if trial.required_sizes.size == 1:
        return []
    design, powers = trial.design, np.sort(trial.powers(size))
    weak = percent(np.searchsorted(powers, _LOW_POWER) / powers.size)
    low, median, high = trial.size_quantiles([0.25, 0.5, 0.75]).tolist()
    wanted = f"{percent(trial.design.power)} power"
    if math.isinf(median):
        needed = f"More likely than not, no size gives {wanted}."
    else:
        half = "or more" if math.isinf(high) else f"to {_patients(high)}"
        needed = (
            f"The median for {wanted} is about {size_text(design, median)}. "
            f"The middle half is {_patients(low)} {half}{' on control' * _unequal(design)}."
        )
    return [
        (
            "Power",
            f"The median with {size_text(design, size)} is {percent(powers[powers.size // 2])}. "
            f"The chance that it is under {percent(_LOW_POWER)} is {weak}.",
        ),
        ("Size needed", needed),
    ]


def _unequal(design: TrialDesign) -> bool:
    """Whether a bare size needs the words "on control"."""
    return design.allocation != 1 and design.outcome != "time-to-event"


def _patients(size: float) -> str:
    return plain(max(round(size), 1))


def _ceiling(trial: Trial) -> str:
    # The lattice cannot tell a very small chance from none.
    return "over 99.9%" if trial.ceiling > 0.999 else percent(trial.ceiling)


def _headline(plan: TrialPlan, trial: Trial, assured: int | None) -> str:
    target = percent(plan.assurance)
    if assured:
        return f"{target} assurance needs {size_text(plan, assured, in_full=True)}."
    if plan.assurance < trial.ceiling:
        unit = size_name(plan).lower()
        return f"{target} assurance needs over {MOST_PATIENTS // 10**6} million {unit}."
    hope = "helps" if plan.margin is None else "is within the margin"
    chance = percent(trial.chance_of_benefit)
    rest = ", and false successes add the rest" * (percent(trial.ceiling) != chance)
    return (
        f"No trial reaches {target} assurance. The ceiling is {_ceiling(trial)}, because the "
        f"chance that the treatment {hope} is {chance}{rest}."
    )


def _warning(plan: TrialPlan, trial: Trial) -> str:
    atoms = trial.effect.atoms
    if 0 < sum(atoms.values()) < 1 and not (trial.chance_of_no_effect or plan.no_effect in atoms):
        return (
            f"The point mass at {exact(min(trial.effect.atoms))} counts as a real effect. "
            "No effect is 0 for a difference or a log ratio, and 1 for a ratio."
        )
    harm = 1 - trial.chance_of_benefit - trial.chance_of_no_effect
    if harm > 0.6:
        better, other = ("higher", "lower") if plan.higher_is_better else ("lower", "higher")
        return (
            f"If {better} is better, the prior gives a {percent(harm)} chance of harm"
            f"{' beyond the margin' * (plan.margin is not None)}. Is {other} better?"
        )
    if trial.impossible > 0.001 and not plan.in_events:
        return (
            f"{percent(trial.impossible)} of the prior puts the treated rate outside 0% to 100%. "
            "It is counted as 0% or 100%."
        )
    return ""


def _assumptions(plan: TrialPlan, effect_text: str, nuisance_text: str) -> Rows:
    outcome = {"normal": "Normal", "binary": "binary"}.get(plan.outcome, "time to an event")
    arms = "in two equal arms"
    if plan.allocation != 1:
        arms = f"with {exact(plan.allocation)} on treatment for each on control"
    direction = "higher" if plan.higher_is_better else "lower"
    shows = "is significant in favour of the treatment"
    if plan.margin is not None:
        bound = plain(plan.null * plan.scale.whole, 6)
        side = "above" if plan.higher_is_better else "below"
        contrast = plan.scale.contrast.replace("-", " ")
        shows = f"shows the treatment to be within the margin: the {contrast} is {side} {bound}"
    rows = [
        ("Outcome", f"{outcome}, {arms}; {direction} is better"),
        ("Effect", f"{plan.scale.title.lower()}: {effect_text}"),
        *_what_if(plan),
        (nuisance_name(plan), nuisance_text),
        ("Lost", f"{percent(plan.dropout)} of patients give no outcome" * bool(plan.dropout)),
        (
            "Success",
            f"a {'two' if plan.sides == 2 else 'one'}-sided {_test_name(plan)} at "
            f"{percent(plan.alpha)} {shows}",
        ),
    ]
    return [(name, text) for name, text in rows if text]


def _what_if(plan: TrialPlan) -> Rows:
    if plan.chance_of_no_effect is None or plan.no_effect is None:
        return []
    chance = percent(plan.chance_of_no_effect)
    return [("Chance of no effect", f"{chance}, supposed by the analyst for this design alone")]


def _test_name(plan: TrialPlan) -> str:
    if plan.in_events:
        return "log-rank test"
    return (
        "test of two proportions"
        if plan.outcome == "binary" and plan.test == "t"
        else f"{plan.test} test"
    )
