"""Effective sample size, updating and sensitivity, beside SciPy used as a script would use it."""

import tempfile
from pathlib import Path

import numpy as np
from scipy import integrate, stats

import elicitor as el
from elicitor.fitting.answers import Quantiles
from elicitor.fitting.options import FitOptions
from elicitor.likelihoods.captures import _over_detection
from elicitor.study.analysis import Analysis
from elicitor.study.model import Quantity, Response, Study
from tests.benchmarks.harness import Result, discard, drag_results, median_ms, window_with
from tests.gui.driving import find

THREE = [(0.5, 3, 12), (0.3, 25.6, 19.3), (0.2, 2, 2)]


def _mixture(parts):
    weights = np.array([weight for weight, _, _ in parts])
    return el.Mixture([el.Beta(a, b) for _, a, b in parts], weights / weights.sum())


def _elir_by_quad(parts):
    w, a, b = np.array(parts).T

    def term(x):
        densities = w / w.sum() * stats.beta.pdf(x, a, b)
        scores, bends = (a - 1) / x - (b - 1) / (1 - x), (a - 1) / x**2 + (b - 1) / (1 - x) ** 2
        slope = densities @ scores
        return (densities @ (bends - scores**2) + slope**2 / densities.sum()) * x * (1 - x)

    return integrate.quad(term, 0, 1)[0]


def _mean_by_quad(successes, trials):
    def product(x, power):
        return x**power * stats.norm.pdf(x, 0.57, 0.073) * stats.binom.pmf(successes, trials, x)

    areas = [integrate.quad(product, 0, 1, (k,), points=[successes / trials])[0] for k in (0, 1)]
    return areas[1] / areas[0]


def _simulated(animals, occasions):
    rng = np.random.default_rng(1)
    since = np.arange(occasions) - rng.integers(occasions - 1, size=(animals, 1))
    alive = (since >= 0) & (since < rng.geometric(0.44, (animals, 1)))
    return (alive & ((since == 0) | (rng.random(since.shape) < 0.85))).astype(int)


def _mean_on_grid(path):
    histories, animals = np.unique(np.loadtxt(path), axis=0, return_counts=True)
    points = (np.arange(200) + 0.5) / 200
    phi, p, logs = points[:, None], points[None, :], 0
    for history, count in zip(histories, animals, strict=True):
        alive, dead = 1.0, 0.0
        for seen in history[history.argmax() + 1 :]:
            alive, dead = (
                alive * phi * (p if seen else 1 - p),
                (dead + alive * (1 - phi)) * (1 - seen),
            )
        logs = logs + count * np.log(alive + dead)
    weights = np.exp(logs - logs.max())
    return (weights * phi).sum() / weights.sum()


def _mean_from_file(path):
    _over_detection.cache_clear()
    return el.update(el.Beta(1, 1), el.read_captures(path)).mean


def _beside(feature, size, action, baseline, other, limit=None):
    return Result(
        feature, "API", size, median_ms(action), "ms", baseline, median_ms(other, 3), limit
    )


def _api():
    thirty = [(w, a + k, b + 2 * k) for w, a, b in THREE for k in range(10)]
    for parts in (THREE[:1], THREE, thirty):
        yield _beside(
            "ELIR",
            f"{len(parts)}-component mixture",
            lambda parts=parts: el.ess(_mixture(parts), "binomial", "elir"),
            "scipy.integrate.quad",
            lambda parts=parts: _elir_by_quad(parts),
            2 if parts is THREE else None,
        )
    for successes, trials in ((3, 6), (29, 57), (290, 570)):
        data = el.Binomial(successes, trials)
        yield _beside(
            "Posterior mean, not conjugate",
            data.describe(),
            lambda data=data: el.update(el.Truncated(el.Normal(0.57, 0.073), 0, 1), data).mean,
            "scipy.integrate.quad",
            lambda data=data: _mean_by_quad(data.successes, data.trials),
        )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "histories.dat")
        for animals, occasions in ((30, 3), (300, 7), (3000, 20)):
            np.savetxt(path, _simulated(animals, occasions), "%d")
            yield _beside(
                "Survival from a file of histories",
                f"{animals} animals, {occasions} occasions",
                lambda: _mean_from_file(path),
                "NumPy, 200 × 200 grid",
                lambda: _mean_on_grid(path),
            )
    for name, prior in (("Beta", el.Beta(26, 19)), ("logit-Normal", el.LogitNormal(0.3, 0.3))):
        took = median_ms(lambda prior=prior: el.sensitivity(prior, el.Binomial(6, 24)))
        yield Result("Sensitivity, four priors", "API", name, took)


def _window():
    captures = el.Captures(["".join(map(str, row)) for row in _simulated(300, 7)])
    for size, family, stages in (
        ("conjugate", "beta", (el.Binomial(15, 20),)),
        ("300 capture histories", "normal", (captures,)),
        ("10 stages, not conjugate", "logit-normal", (el.Binomial(15, 20),) * 10),
    ):
        said = Response("e1", "r1", Quantiles(values=(0.45, 0.55, 0.65)), FitOptions(family))
        quantity = Quantity(
            "q1", "θ", "", el.Bounds(0, 1), responses=(said,), analysis=Analysis(stages)
        )
        for view in ("Update", "Sensitivity"):
            window = window_with(Study(quantities=(quantity,)), view)
            plot = window.plot
            key = max(plot.drawn.handles, key=lambda each: each.x * (each.x < 0.7)).key
            yield from drag_results(f"Drag a prior beside {view}", size, plot, key, 0.8)
            if view == "Update" and stages[0] is not captures:
                plot = find(window, "Prior, likelihood and posterior")
                yield from drag_results("Drag the data", size, plot, "estimate", 0.35)
            discard(window)


def measure():
    yield from _api()
    yield from _window()
