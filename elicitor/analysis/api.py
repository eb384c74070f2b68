"""The public names of this package."""

from elicitor.analysis.meta.analysis import MetaAnalysis, meta_analyse
from elicitor.analysis.prediction.predictive import predict
from elicitor.analysis.robustify import robustify
from elicitor.analysis.sample_size.ess import ess
from elicitor.analysis.scales import on_scale
from elicitor.analysis.survival.constant_hazard import ConstantHazard
from elicitor.analysis.survival.data import Survival
from elicitor.analysis.survival.fits import fit_survival
from elicitor.analysis.survival.life_table import LifeTable
from elicitor.analysis.trials.bayesian.rules import Above, Below
from elicitor.analysis.trials.bayesian.trial import BayesianTrial
from elicitor.analysis.trials.classical import Trial, classical_size
from elicitor.analysis.trials.design import TrialDesign
from elicitor.analysis.updating.conflict import conflict
from elicitor.analysis.updating.discount import discount
from elicitor.analysis.updating.posterior import Posterior
from elicitor.analysis.updating.reference import reference_prior
from elicitor.analysis.updating.update import update

__all__ = [
    "Above",
    "BayesianTrial",
    "Below",
    "ConstantHazard",
    "LifeTable",
    "MetaAnalysis",
    "Posterior",
    "Survival",
    "Trial",
    "TrialDesign",
    "classical_size",
    "conflict",
    "discount",
    "ess",
    "fit_survival",
    "meta_analyse",
    "on_scale",
    "predict",
    "reference_prior",
    "robustify",
    "update",
]
