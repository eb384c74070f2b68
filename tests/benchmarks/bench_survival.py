"""Survival beside flexsurv and Stan. Times that are not of frames are processor times."""

import statistics
import time
from contextlib import suppress

import numpy as np
import pytest

import elicitor as el
from elicitor.analysis.survival import fits, grid, lattice, likelihood
from elicitor.analysis.survival.extrapolation import SKETCH
from elicitor.codegen.survival import export_curve
from tests.analysis.survival.cases import FLEXSURV, invented_study, run_flexsurv, simulated, veteran
from tests.benchmarks.harness import SHARED_DATA, Result, discard, drag_results, window_with
from tests.engines.runners import inputs, run_stan
from tests.gui.driving import click, go_to, settle

JUDGED = {300: el.Beta(10, 40)}


_CACHES = (lattice.even_quantiles, fits.best_fit, grid.grid_of, likelihood.sample_of)


def _cold_ms(action, repeats=21, caches=_CACHES):
    """With every fit and grid forgotten each time, unless fewer `caches` are named."""
    times = []
    for _ in range(repeats):
        for cache in caches:
            cache.cache_clear()
        start = time.process_time()
        action()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def _flexsurv_ms(data):
    with suppress(pytest.skip.Exception):
        code = f"""
        t <- c{data.times}; e <- c{data.events}
        seven <- function() lapply(c({FLEXSURV}), function(d) flexsurvreg(Surv(t, e) ~ 1, dist = d))
        results <- list(seconds = median(replicate(7, system.time(seven())[[1]])))
        """
        return 1000 * run_flexsurv(code)["seconds"][0]
    return None


def _stan(curve):
    """The time of 2 chains of 2,000 iterations, and the largest gap in probability over 20."""
    with suppress(pytest.skip.Exception):
        files, seconds = inputs(export_curve(curve, "stan", [600])), []
        draws = run_stan(**files, draws=1000, chains=20, seconds=seconds)["survival_600"]
        chances = np.linspace(0.02, 0.98, 25)
        gap = np.abs(curve.at(600).cdf(np.quantile(draws, chances)) - chances).max()
        return 2000 * statistics.mean(seconds), gap
    return None, None


def beside_peers():
    data, times = veteran(SHARED_DATA), np.linspace(0, 900, 40)
    size = data.describe()
    ours = _cold_ms(lambda: [fit.aic for fit in el.fit_survival(data).values()])
    yield Result("Seven survival fits", "API", size, ours, "ms", "flexsurv", _flexsurv_ms(data))

    def band():
        return el.extrapolate(data, "weibull", JUDGED).band(times, SKETCH)

    stan, gap = _stan(el.extrapolate(data, "weibull", JUDGED))
    yield Result("A survival curve and its band", "API", size, _cold_ms(band), "ms", "Stan", stan)
    again = _cold_ms(band, caches=_CACHES[:1])
    yield Result("The same, for a new judgement", "API", size, again, "ms", "Stan", stan)
    if gap is not None:
        yield Result("Its largest gap from Stan's draws", "API", size, gap, "chance", limit=0.02)


def large():
    data = simulated(size=100_000)

    def average():
        arm = el.Survival(data.times, data.events)
        el.extrapolate(arm, "average", {60: el.Beta(6, 40)}).mean_survival(240)

    size = "100,000 patients"
    yield Result("Mean survival over seven models", "API", size, _cold_ms(average, 3), limit=2000)


def dragging():
    window = window_with(invented_study().study)
    click(view := go_to(window, "Survival"), "Judgement")
    settle(window)
    plot = view.judging.plot
    middle = sorted((each for each in plot.drawn.handles if each.x == 60), key=lambda h: h.y)[1]
    yield from drag_results("Drag survival", "7 models, 2 times", plot, middle.key, y=0.26)
    discard(window)


def measure():
    if SHARED_DATA.is_dir():
        yield from beside_peers()
    yield from large()
    yield from dragging()
