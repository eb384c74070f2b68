"""The public names of this package."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from elicitor.analysis.formulas.result import FormulaResult
from elicitor.analysis.meta.analysis import MetaAnalysis
from elicitor.analysis.survival.extrapolation import Extrapolation
from elicitor.analysis.trials.bayesian.trial import BayesianTrial
from elicitor.codegen.formulas import export_result
from elicitor.codegen.joint.priors import Joint, add_joint
from elicitor.codegen.meta import meta_model
from elicitor.codegen.model import ModelScript
from elicitor.codegen.offers import written
from elicitor.codegen.quantities import describe_fit
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.saving import save
from elicitor.codegen.script import DEFAULT_NAME, Item, Script
from elicitor.codegen.simplifying import Simplify
from elicitor.codegen.specification import read_prior
from elicitor.codegen.survival import export_curve
from elicitor.codegen.targets import find_target
from elicitor.codegen.trial import export_trial
from elicitor.codegen.whole_study import export_study
from elicitor.distributions import Prior
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import range_name
from elicitor.likelihoods import Data
from elicitor.likelihoods.data import require_data, with_whole
from elicitor.numerals import percent
from elicitor.storage import FilePath, as_path
from elicitor.study.editor import Editor
from elicitor.study.model import Study

__all__ = ["Refusal", "export", "read_prior", "write_model"]

Source = (
    Extrapolation
    | Prior
    | Fit
    | BayesianTrial
    | FormulaResult
    | MetaAnalysis
    | Joint
    | Study
    | Editor
)


def export(
    source: Source,
    target: str,
    name: str = DEFAULT_NAME,
    whole: bool = False,
    *,
    scale: str | None = None,
    data: Data | Iterable[Data] = (),
    notes: str = "",
    approximate: bool = False,
    simplify: Simplify | None = None,
) -> Any:
    """The `source`, a prior, fit, joint prior or whole study, as code: text, or bytes for "xlsx".

    `target` is "jags", "bugs", "stan", "nimble", "brms", "pymc", "r", "scipy", "rbest", "rbest-r",
    "json" or "xlsx". `name` is the variable's, and `notes` go in comments. `whole` gives a model
    that runs as it is, conditioned on any `data`; `write_model` keeps those in a file of their
    own. `scale` is the one that the model uses, such as "logit".

    A `BayesianTrial` is always whole, with the `data` of each arm; for "rbest-r", it is its design.

    A prior that the target cannot express raises `Refusal`, unless `approximate` allows a stand-in.
    `simplify` writes a mixture as the smallest "mixture" that matches it, or as one "curve".
    A comment gives the measured error of either. The result of `formula` is written as that formula
    over its inputs or, with `simplify` or outside the modelling languages, as a fitted mixture.

    >>> import elicitor as el
    >>> print(el.export(el.Beta(2, 3), "jags", "p"))
    p ~ dbeta(2, 3)
    """
    script = _script(source, target, name, whole, scale, data, notes, approximate, simplify)
    return script.content() if script.binary else script.text()


def write_model(
    source: Source,
    target: str,
    path: FilePath,
    name: str = DEFAULT_NAME,
    *,
    scale: str | None = None,
    data: Data | Iterable[Data] = (),
    notes: str = "",
    approximate: bool = False,
    simplify: Simplify | None = None,
) -> list[Path]:
    """Write a whole model to `path`, with files of its data and initial values beside it.

    `source`, `target`, `name`, `scale`, `data`, `notes`, `approximate` and `simplify` are as for
    `export`. Returns the paths, the model's first.

    >>> import tempfile, elicitor as el
    >>> seen = el.Binomial(3, 9)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     paths = el.write_model(el.Beta(2, 3), "stan", f"{folder}/p.stan", data=seen)
    >>> [path.name for path in paths]
    ['p.stan', 'p.data.json', 'p.inits.json']
    """
    script = _script(source, target, name, True, scale, data, notes, approximate, simplify)
    return save(script, as_path(path))


def _script(
    source: Source,
    target: str,
    name: str,
    whole: bool,
    scale: str | None,
    data: Data | Iterable[Data],
    notes: str,
    approximate: bool,
    simplify: Simplify | None,
) -> Script:
    if isinstance(source, Editor):
        source = source.study
    if isinstance(source, Study):
        if scale or data or notes or name != DEFAULT_NAME:
            raise ElicitorError(
                "A study has its own names, scales, data and notes. Leave these out."
            )
        script = export_study(source, target, whole, approximate=approximate, simplify=simplify)
    elif isinstance(source, MetaAnalysis):
        if scale:
            raise ElicitorError("A meta-analysis has its own scale. Leave `scale` out.")
        item = _item(source.predictive, name, notes, None, data)
        script = meta_model(source, target, item.name, item.notes, item.data)
    elif isinstance(source, BayesianTrial):
        if scale or simplify or name != DEFAULT_NAME:
            raise ElicitorError("A trial has its own names, scales and mixtures. Leave these out.")
        script = export_trial(source, target, list(data) if isinstance(data, Iterable) else [data])
        script.head(*str(notes).splitlines())
    elif isinstance(source, Extrapolation):
        if scale or data:
            raise ElicitorError("A survival curve has its own scale and data. Leave these out.")
        script = export_curve(source, target)
        script.head(*str(notes).splitlines())
    elif isinstance(source, Joint):
        if scale or data:
            raise ElicitorError("A joint prior takes no scale or data. Leave these out.")
        script = find_target(target)(whole)
        add_joint(script, source, str(name).strip() or DEFAULT_NAME, *str(notes).splitlines())
    elif isinstance(source, FormulaResult):
        if scale or data:
            raise ElicitorError("A formula takes no scale or data. Export its .prior for those.")
        item, kind = _item(source.prior, name, notes, None, ()), find_target(target)
        if issubclass(kind, ModelScript) and not simplify:
            return export_result(source, kind, item, whole, approximate)
        script = written(
            kind, whole, [replace(item, computed=True)], approximate, simplify or "mixture"
        )
    else:
        item = _item(source, name, notes, scale, data)
        if item.data and not whole:
            raise ElicitorError("Only a whole model holds data. Add whole=True, or leave them out.")
        script = written(find_target(target), whole, [item], approximate, simplify)
    return script


def _item(
    source: Prior | Fit, name: str, notes: str, scale: str | None, data: Data | Iterable[Data]
) -> Item:
    for what, text in (("name", name), ("notes", notes), ("scale", scale or "")):
        if not isinstance(text, str):
            raise ElicitorError(f"The {what} must be text, but is {text!r:.40}.")
    prior = require_prior(source.prior if isinstance(source, Fit) else source)
    said = [_stated(source), *describe_fit(source)] if isinstance(source, Fit) else []
    stages = data if isinstance(data, Iterable) else [data]
    observed = tuple(with_whole(require_data(stage), prior.support) for stage in stages)
    return Item(name.strip() or DEFAULT_NAME, prior, (*notes.splitlines(), *said), scale, observed)


def _stated(fit: Fit) -> str:
    ranges = (f"{percent(at.stated)} {range_name(at.low, at.high)}" for at in fit.agreements)
    return f"Judgements. {'; '.join(ranges)}." if fit.agreements else ""
