"""A design's terms in words."""

from collections.abc import Sequence

from elicitor.analysis.trials.bayesian.finding import Reading
from elicitor.analysis.trials.bayesian.rules import Condition, Rule, direction_of
from elicitor.analysis.trials.bayesian.settings import ARMS
from elicitor.distributions import Prior, parts_of
from elicitor.numerals import counted, exact, percent, plain
from elicitor.presentation.parts import Table
from elicitor.study.bayesian_designs import Design

DECISIONS = {"go": "Go", "between": "Between", "no-go": "No-go"}


def in_percent(reading: Reading) -> bool:
    """Whether the contrast is shown as a percentage."""
    return reading.outcome.name == "binomial" and reading.inner_contrast == "difference"


def contrast_text(reading: Reading, value: float, digits: int = 3) -> str:
    shown = in_percent(reading) and value
    return f"{plain(100 * value, digits)}%" if shown else plain(value, digits)


def contrast_phrase(reading: Reading, value: float) -> str:
    """Such as "a difference of 10%"."""
    article = "an" if reading.subject.startswith("odds") else "a"
    return f"{article} {reading.subject} of {contrast_text(reading, value)}"


def value_text(design: Design, value: float) -> str:
    """An arm's true value."""
    return f"{plain(100 * value, 3)}%" if design.plan.outcome == "binomial" else plain(value, 4)


def at_values(design: Design) -> str:
    values = " against ".join(value_text(design, each) for each in design.values)
    return f"a true {design.trial.outcome.kind.value} of {values}"


def event_text(reading: Reading, condition: Condition) -> str:
    return f"P({reading.subject} {condition.sign} {contrast_text(reading, condition.value, 8)})"


def rule_text(reading: Reading, rule: Rule) -> str:
    return " and ".join(
        f"{event_text(reading, each)} > {plain(100 * each.probability, 8)}%" for each in rule
    )


def sizes_text(design: Design, sizes: Sequence[float]) -> str:
    unit = design.trial.outcome.kind.size
    if len(sizes) == 1:
        return f"{exact(sizes[0])} {unit}"
    if sizes[0] == sizes[1]:
        return f"{exact(sizes[0])} {unit} in each arm"
    return f"{exact(sizes[0])} {unit} on treatment and {exact(sizes[1])} on control"


def truths_text(design: Design) -> str:
    """What the assurance averages over."""
    words = [
        source if isinstance(truth, Prior) else value_text(design, truth)
        for truth, source in zip(design.truths, design.truth_sources, strict=True)
    ]
    return words[0] if len(words) == 1 else f"{words[0]} for treatment and {words[1]} for control"


def has_assurance(design: Design) -> bool:
    return any(isinstance(truth, Prior) for truth in design.truths)


def has_between(design: Design) -> bool:
    """Whether any result can be neither go nor no-go."""
    plan = design.plan
    return bool(plan.no_go or (plan.rule[1:] and direction_of(plan.rule)))


def approximations(design: Design) -> str:
    sentences = []
    for name, mixture, error in zip(ARMS, design.trial.mixtures, design.trial.errors, strict=False):
        if error:
            family = design.trial.outcome.kind.family.__name__
            count = counted(sum(not part.atoms for _, part in parts_of(mixture)), family)
            sentences.append(
                f"The {f'{name} ' * (len(design.arms) - 1)}prior is analysed as a mixture of "
                f"{count}, whose cumulative probabilities are within {percent(error)} of it."
            )
    if design.shared:
        sentences.append(
            f"Both arms’ priors rest on “{design.shared}”, but the trial takes them to be "
            "independent. Trial, under Analyse, keeps an effect and a control rate apart."
        )
    return " ".join(sentences)


def design_table(design: Design) -> Table:
    """All that a protocol must state for the design to be reproduced."""
    plan, trial = design.plan, design.trial
    reading, outcome = trial.reading, trial.outcome
    described = outcome.kind.title
    if plan.outcome == "normal":
        described += f", with a known sd of {exact(outcome.sigma)} between patients"
    elif outcome.logged:
        described += (
            f", with {exact(plan.allocation)} on treatment for each on control. Hazards are "
            "proportional, and the estimated log hazard ratio is Normal"
        )
    rows = [("Outcome", described), ("Size", sizes_text(design, trial.sizes))]
    for name, arm, mixture in zip(ARMS, design.arms, trial.mixtures, strict=False):
        title = f"Prior on {name}" if reading.arms == 2 else "Prior"
        scale = "the log hazard ratio is " * outcome.logged
        rows.append((title, f"{arm.source}: {scale}{mixture.describe()}"))
    if reading.arms == 2:
        order = "less" if plan.contrast == "difference" else "over"
        rows.append(("Contrast", f"The {reading.subject}, treatment {order} control"))
    rows.append(("Go", rule_text(reading, plan.rule)))
    if plan.no_go:
        rows.append(("No-go", f"{rule_text(reading, plan.no_go)}, unless it is go"))
    else:
        rows.append(("No-go", "None of these is met" if has_between(design) else "Otherwise"))
    return Table("The design", (), rows)
