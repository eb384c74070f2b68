"""Any joint prior, written into a script."""

from collections.abc import Sequence
from functools import partial

from elicitor.codegen.joint.copula import add_copula, check_continuous
from elicitor.codegen.joint.regression import add_regression
from elicitor.codegen.joint.sums import broken_line, unlinked
from elicitor.codegen.model import as_model
from elicitor.codegen.numbers import number
from elicitor.codegen.script import Item, Script, refusing
from elicitor.joint.conditioning import ConditionalPrior
from elicitor.joint.dependence import Copula
from elicitor.joint.regression import RegressionPrior
from elicitor.joint.shares import SharesPrior

Joint = RegressionPrior | SharesPrior | Copula | ConditionalPrior

_DIGITS = 10


def add_joint(
    script: Script, prior: Joint, title: str, *notes: str, nodes: Sequence[str] = ()
) -> list[str]:
    """Returns the code for each of its quantities, in a modelling language.

    `nodes` are the names of a copula's quantities, if claimed, or of a given one, if written.
    """
    if isinstance(prior, ConditionalPrior) and not nodes and script.models:
        nodes = [script.add(Item("given", prior.given))]
    with script.section(), refusing(script, title):
        script.comment(f"“{title}”", *notes)
        match prior:
            case RegressionPrior():
                return add_regression(script, prior, title)
            case SharesPrior():
                return _add_shares(script, prior, title)
            case Copula():
                check_continuous(prior)
                names = list(nodes or map(script.names.claim, prior.names))
                add_copula(script, prior, names)
                return names
            case ConditionalPrior():
                return [_add_conditional(script, prior, title, nodes)]


def _add_shares(script: Script, prior: SharesPrior, title: str) -> list[str]:
    model = as_model(script, "Dirichlet prior for shares")
    name = script.names.claim(title)
    script.comment(f"A Dirichlet prior, worth {number(prior.ess, 3)} observations.")
    script.monitors.append(name)
    model.dirichlet(name, [number(value, 7) for value in prior.alpha.tolist()], prior.names)
    return [f"{name}[{place + model.first_index}]" for place in range(len(prior.names))]


def _add_conditional(
    script: Script, prior: ConditionalPrior, title: str, nodes: Sequence[str]
) -> str:
    model = as_model(script, "prior that depends on another")
    name, given = script.names.claim(title), nodes[0]
    scale = {"exp": "log", "inverse-logit": "logit", None: "its own"}[prior.link.inverse]
    script.background(
        f"Given {given}, {name} is Normal on {'the ' * bool(prior.link.inverse)}{scale} scale. "
        "The mean and sd run straight between the values judged."
    )
    draw = model.standard_normal(name, "z")
    line = partial(broken_line, given, prior.values, digits=_DIGITS)
    mean = model.intermediate(f"{name} mean", line(prior.means, level_ends=False))
    sd = model.intermediate(f"{name} sd", line(prior.sds, level_ends=True))
    model.deterministic(name, unlinked(prior.link, f"{mean} + {sd} * {draw}", script.maths))
    return name
