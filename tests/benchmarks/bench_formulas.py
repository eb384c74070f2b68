"""Formulas: the value of information beside R's voi, a drag with ten inputs, and 100 inputs.

Set VOI_SOURCE to a copy of voi's source, and install R's mgcv, to run voi itself.
"""

import math
import os
import statistics
import subprocess
import sys
import time

import numpy as np

import elicitor as el
from elicitor.analysis.formulas import sample
from elicitor.analysis.quantile_tables import quantile_table
from tests.benchmarks.harness import Result, discard, drag_results, window_with
from tests.engines.runners import run_r
from tests.gui.driving import find

PATHWAY = {"N": (1000, 0.3), "p": (0.02, 0.8), "q": (0.1, 0.5)}
#: The benefit of acting, its inputs, how R draws them, and the exact EVPPIs.
CASES = {
    "a difference of Normals": (
        "a - b",
        {"a": el.Normal(1, 1), "b": el.Normal(0, 2)},
        "a = rnorm(n, 1, 1), b = rnorm(n, 0, 2)",
        [0.083315, 0.395593],
    ),
    **{
        title: (
            text,
            {name: el.LogNormal(math.log(median), sd) for name, (median, sd) in PATHWAY.items()},
            ", ".join(f"{k} = rlnorm(n, log({m}), {sd})" for k, (m, sd) in PATHWAY.items()),
            [0.255776, 0.846487, 0.494671],
        )
        for title, text in (
            ("a product of log-normals", "N * p * q - 3"),
            ("the same, hidden in exp and log", "exp(log(N) + log(p) + log(q)) - 3"),
        )
    },
}
_VOI = """
for (file in list.files(file.path(Sys.getenv("VOI_SOURCE"), "R"), full.names = TRUE)) source(file)
n <- 10000
once <- function(seed) {{
  set.seed(seed)
  inputs <- data.frame({draws})
  outputs <- data.frame(wait = 0, act = with(inputs, {text}))
  taken <- system.time(found <- evppi(outputs, inputs, pars = as.list(names(inputs))), FALSE)
  c(1000 * (taken[[1]] + taken[[2]]), found$evppi)
}}
once(0)
runs <- sapply(1:10, once)
results <- list(ms = runs[1, ], values = runs[-1, ])
"""
_HUNDRED = """
import time
import elicitor as el
from tests.benchmarks.harness import peak_megabytes
el.formula("x", {"x": el.Normal(0, 1)})
kinds = (lambda n: el.Beta(2 + n, 30), lambda n: el.Gamma(2 + n, 10))
inputs = {f"x{n}": kinds[n % 2](n) for n in range(100)}
text = "log(1 + " + " + ".join(f"x{n} * x{n + 1}" for n in range(0, 100, 2)) + ")"
start = time.process_time()
el.formula(text, inputs).shares
middle = time.process_time()
el.value_of_information({"wait": "5.18", "act": text}, inputs).evppi
print(middle - start, time.process_time() - middle, peak_megabytes())
"""


def _own(text, priors):
    """From nothing: even the Sobol points are made again."""
    sample._points.cache_clear()
    quantile_table.cache_clear()
    start = time.process_time()
    evppi = el.value_of_information({"wait": "0", "act": text}, priors).evppi
    return 1000 * (time.process_time() - start), [evppi[name] for name in priors]


def _error(values, truth):
    """The root mean square of the relative errors, in percent."""
    return 100 * float(np.sqrt(np.mean((np.reshape(values, (-1, len(truth))) / truth - 1) ** 2)))


def value_of_information():
    for title, (text, priors, draws, truth) in CASES.items():
        times, values = zip(*(_own(text, priors) for _ in range(11)), strict=True)
        speed, error = [statistics.median(times), "ms"], [_error(values, truth), "%"]
        if "VOI_SOURCE" in os.environ:
            peer = run_r(_VOI.format(draws=draws, text=text))
            ms, miss = float(np.median(peer["ms"])), _error(peer["values"], truth)
            speed += ["voi, 10,000 draws", ms, ms / 5]
            error += ["voi, 10,000 draws", miss, miss / 10]
        yield Result("Each input's EVPPI, CPU time", "API", title, *speed)
        yield Result("Each input's EVPPI, error", "API", title, *error)


def ten_inputs():
    book = el.new_study("Invented")
    book.add_expert("Ann")
    for n in range(10):
        book.add_quantity(f"x{n}", kind="proportion")
        book.answer(f"x{n}", "Ann", {0.25: 0.3 + n / 50, 0.5: 0.4 + n / 50, 0.75: 0.5 + n / 50})
    book.add_formula("y", "x0 * x1 * x2 / (1 + x3) + expit(logit(x4) + x5) * max(x6, x7) - x8^x9")
    book.add_decision("Choice", {"Wait": "-0.3", "Act": "y"})
    return book.study


def drags():
    for page in ("Formulas", "Decisions"):
        window = window_with(ten_inputs(), page)
        plot = find(window, "Prior")
        key = max((each for each in plot.drawn.handles if not each.hidden), key=lambda h: h.x).key
        yield from drag_results(f"Drag beside {page}", "10 inputs", plot, key, x=0.56)
        discard(window)


def hundred_inputs():
    done = subprocess.run([sys.executable, "-c", _HUNDRED], check=True, capture_output=True)
    result, decision, memory = map(float, done.stdout.split())
    yield Result("A formula and its shares", "API", "100 inputs", 1000 * result, limit=1000)
    yield Result("A decision and its EVPPIs", "API", "100 inputs", 1000 * decision, limit=1000)
    yield Result("Peak memory for both", "API", "100 inputs", memory, "MB", limit=400)


def measure():
    yield from value_of_information()
    yield from drags()
    yield from hundred_inputs()
