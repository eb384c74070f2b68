"""Each survival analysis: its data, its curves, and how much they depend on the model."""

from collections.abc import Iterator
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.presentation.parts import Table
from elicitor.presentation.survival import evidence, results
from elicitor.presentation.survival.judgement import implications
from elicitor.reporting.document import Document
from elicitor.reporting.sections.base import Contribution
from elicitor.study.model import Study
from elicitor.study.recipes.survival import measured
from elicitor.study.sources import Sources


def _summary(study: Study) -> Iterator[tuple[str, str]]:
    for plan in study.survival:
        with suppress(ElicitorError):
            curves = results.curves_of(Sources(study), plan)
            means = (
                f"{results.summary(each.mean_survival(plan.end), 'mean')} for {arm.name}"
                for arm, each in zip(plan.arms, curves, strict=True)
            )
            text = f"Mean survival to {plan.words(plan.end)} is {', and '.join(means)}."
            if len(curves) == 2:
                gain = results.summary(measured(curves, "mean", plan.end), "mean")
                text += f" The difference is {gain}."
            warned = " See the cautions in its section." * bool(results.cautions(plan, curves))
            yield plan.name, f"{text} Brackets hold 95% intervals.{warned}"


def _section(document: Document, study: Study) -> None:
    sources = Sources(study)
    for plan in study.survival:
        document.heading(1, f"Survival: {plan.name}")
        document.facts(
            (arm.name, f"{arm.data.describe()}, for up to {plan.words(arm.data.follow_up)}")
            for arm in plan.arms
        )
        with document.or_why_not("There is no extrapolation."):
            document.add(*results.result_parts(sources, plan))
        for arm in plan.arms:
            document.heading(2, arm.name)
            if not arm.judged:
                document.add(evidence.at_risk_table(plan, arm), evidence.hazard_chart(plan, [arm]))
            # Otherwise these are among the evidence about each judged time.
            if not (arm.judged and evidence.all_answered(study, plan)):
                document.add(*evidence.fits_parts(plan, arm), *evidence.scenario_parts(plan, arm))
            with document.or_why_not("The models cannot be compared yet."):
                for position, each in enumerate(plan.curve_from(sources, arm).judged):
                    document.paragraph(*implications(plan, arm, position, each.prior))
                document.add(*results.model_parts(sources, plan, arm))


def _tables(study: Study) -> Iterator[Table]:
    for plan in study.survival:
        with suppress(ElicitorError):
            table = results.summary_table(plan, results.curves_of(Sources(study), plan))
            yield table._replace(title=plan.name)


def _method(study: Study) -> Iterator[str]:
    if study.survival:
        yield (
            "Each arm’s survival is extrapolated apart from the others’, by quadrature and with "
            "no simulation. A model’s location on the log of time has the vague prior Normal(0, "
            "5), and its shapes have vague priors too. An average over the models gives each its "
            "Akaike weight, and then follows how well it meets the judgement. A later time is "
            "judged as a share of those alive at the one before."
        )


CONTRIBUTION = Contribution(summary=_summary, section=_section, tables=_tables, method=_method)
