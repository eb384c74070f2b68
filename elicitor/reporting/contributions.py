"""Every feature's part in the report, in the order that they are printed."""

from elicitor.reporting.sections import (
    bayesian_trials,
    consequences,
    formulas,
    meta,
    panel,
    survival,
)
from elicitor.reporting.sections.base import Contribution

CONTRIBUTIONS: tuple[Contribution, ...] = (
    # A line each.
    Contribution(summary=consequences.summary, item=consequences.add_consequences),
    meta.CONTRIBUTION,
    bayesian_trials.CONTRIBUTION,
    formulas.CONTRIBUTION,
    survival.CONTRIBUTION,
    Contribution(section=panel.add_scores, tables=panel.score_tables),
)
