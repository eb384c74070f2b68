"""A Bayesian trial as code: its analysis as a whole model, or its design as a script for RBesT."""

import math
from collections.abc import Sequence

from elicitor.analysis.trials.bayesian.rules import Above, Rule
from elicitor.analysis.trials.bayesian.settings import ARMS
from elicitor.analysis.trials.bayesian.trial import BayesianTrial, Seen
from elicitor.codegen.layout import listed
from elicitor.codegen.model import ModelScript
from elicitor.codegen.numbers import number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Item, Reference, Script
from elicitor.codegen.targets import find_target
from elicitor.distributions import Prior
from elicitor.numerals import percent
from elicitor.study import anonymity
from elicitor.study.bayesian_designs import design_of
from elicitor.study.bayesian_plan import BayesianPlan
from elicitor.study.model import Study

TARGET_KEYS = ("jags", "bugs", "stan", "nimble", "pymc", "rbest-r")
_LINKS = {"difference": "identity", "ratio": "log", "odds-ratio": "logit"}
#: Fewer digits, as in a snippet, could move a decision boundary.
_DIGITS = 10


def export_plan(study: Study, plan: BayesianPlan, target: str) -> Script:
    """With the trial's final data, or else its interim data. No expert is named in it."""
    design, clean = design_of(study, plan), anonymity.redactor(study)
    seen = design.seen("final") or design.seen("interim") or ()
    notes = [f"Source: {clean(arm.source)}." for arm in design.arms]
    script = export_trial(design.trial, target, seen, design.values, design.truths, notes)
    script.head(clean(plan.title))
    return script


def export_trial(
    trial: BayesianTrial,
    target: str,
    seen: Sequence[Seen] = (),
    values: Sequence[float] = (),
    truths: Sequence[Prior | float] = (),
    notes: Sequence[str] = (),
) -> Script:
    """`values`, `truths` and `notes` are each arm's true value, design prior and source."""
    script = find_target(target)(whole=True)
    if script.key not in TARGET_KEYS:
        raise Refusal(f"{script.title} cannot hold a trial. Use one of: {', '.join(TARGET_KEYS)}.")
    outcome = trial.outcome
    script.head(f"Go if {trial.reading.describe(trial.rule)}.")
    if outcome.whole != 1:
        script.head(f"Rates and their differences are divided by {number(outcome.whole)} here.")
    observed = trial.read(seen) if seen else []
    sigma = outcome.sigma if outcome.kind.likelihood.needs_sigma else None
    items = []
    for index, (prior, error) in enumerate(zip(trial.mixtures, trial.errors, strict=True)):
        said = list(notes[index : index + 1])
        if error:
            said.append(
                "APPROXIMATION. This is the conjugate mixture that the design uses. Its cumulative "
                f"probabilities differ from the prior's by at most {percent(error, mark='.')}."
            )
            script.approximations.append(said[-1].removeprefix("APPROXIMATION. "))
        name = "log_hazard_ratio" if outcome.logged else ARMS[index]
        own = tuple(data for data, size in observed[index : index + 1] if size)
        items.append(Item(name, prior, tuple(said), data=own, reference=Reference(None, sigma)))
    if isinstance(script, ModelScript):
        _write_model(script, trial, items)
    else:
        _write_design(script, trial, items, values, truths or trial.priors)
    return script


def _write_model(model: ModelScript, trial: BayesianTrial, items: list[Item]) -> None:
    if not any(item.data for item in items):
        model.head(
            "There are no data yet, so this samples the priors. Give them, and export again."
        )
    nodes = [model.add(item) for item in items]
    model.gap()
    reading, contrast = trial.reading, nodes[0]
    if reading.arms == 2 or trial.outcome.logged:
        contrast = model.names.claim(reading.subject.replace(" ", "_"))
        code = {
            "difference": "{0} - {1}",
            "ratio": model.maths.call("exp", "{0}") if trial.outcome.logged else "{0} / {1}",
            "odds-ratio": "{0} * (1 - {1}) / ({1} * (1 - {0}))",
        }[trial.contrast]
        model.deterministic(contrast, code.format(*nodes))
    for title, rule in (("go", trial.rule), ("no_go", trial.no_go)):
        for place, each in enumerate(rule, 1):
            name = model.names.claim(f"{title}_{place}")
            value = each.value if trial.outcome.logged else reading.inward(each.value)
            at_most = model.maths.call("step", f"{number(value)} - {contrast}")
            model.deterministic(
                name,
                f"1 - {at_most}" if isinstance(each, Above) else at_most,
                f"Its mean is {each.event(reading.subject)}, which must be over "
                f"{number(each.probability)}.",
            )


def _write_design(
    script: Script,
    trial: BayesianTrial,
    items: list[Item],
    values: Sequence[float],
    truths: Sequence[Prior | float],
) -> None:
    outcome, arms = trial.outcome, len(items)
    if any(item.prior.atoms for item in items) or 0 in trial.sizes:
        raise Refusal(
            "RBesT has no point masses and no empty arms. Export the model for JAGS, BUGS or Stan."
        )
    for item in items:
        script.add(item)
    priors, lines = [item.name for item in items], script.lines
    design = ", ".join([*priors, *map(number, trial.sizes)])
    script.gap()
    script.comment(f"The rules. {_scale_of(trial)}")
    for name, rule in (("go", trial.rule), ("no_go", trial.no_go)):
        lines += _decision(name, trial, rule) if rule else []
    lines.append(f"boundary <- decision{arms}S_boundary({design}, go)")
    script.gap()
    script.comment("The chance of go at true values: the power, or the type I error.")
    lines.append(f"chance_at <- oc{arms}S({design}, go)")
    if values:
        inner = [number(float(outcome.inner(each).mean), _DIGITS) for each in values]
        lines += [f"power <- chance_at({', '.join(inner)})", "print(power)"]
    designs = []
    for name, own, truth in zip(priors, trial.priors, truths, strict=True):
        designs.append(name if truth is own else _design_prior(script, trial, name, truth, items))
    script.gap()
    script.comment("The assurance: that chance, averaged over design priors.")
    lines += [f"assurance <- pos{arms}S({design}, go)({', '.join(designs)})", "print(assurance)"]
    if any(item.data for item in items):
        script.gap()
        script.comment("Whether the data meet the rule.")
        posteriors = ", ".join(item.name + "_posterior" * bool(item.data) for item in items)
        lines += [f"decision <- go({posteriors})", "print(decision)"]


def _scale_of(trial: BayesianTrial) -> str:
    if trial.outcome.logged:
        return "Values are log hazard ratios, and the size is the number of events."
    return "" if trial.contrast == "difference" else "Their values are logs of the ratio."


def _decision(name: str, trial: BayesianTrial, rule: Rule) -> list[str]:
    reading = trial.reading
    if len({type(each) for each in rule}) > 1:
        raise Refusal(
            "RBesT’s designs need every condition of a rule to point one way. "
            "Export the model for JAGS, BUGS or Stan."
        )
    logged = reading.inner_contrast != "difference"
    values = (math.log(each.value) if logged else reading.inward(each.value) for each in rule)
    arguments = [
        f"pc = c({', '.join(number(each.probability) for each in rule)})",
        f"qc = c({', '.join(map(number, values))})",
        f"lower.tail = {'FALSE' if isinstance(rule[0], Above) else 'TRUE'}",
        *[f'link = "{_LINKS[trial.contrast]}"'] * logged,
    ]
    return listed(f"{name} <- decision{reading.arms}S(", arguments, ")")


def _design_prior(
    script: Script, trial: BayesianTrial, arm: str, truth: Prior | float, items: list[Item]
) -> str:
    outcome, notes = trial.outcome, []
    if isinstance(truth, Prior):
        prior, error = outcome.conjugate(truth)
        if error:
            notes.append(f"APPROXIMATION, within {percent(error, mark='.')} in probability.")
    else:
        prior = outcome.nearly_known(truth)
        notes.append("A known value, as a very narrow prior.")
    return script.add(Item(f"{arm}_design", prior, tuple(notes), reference=items[0].reference))
