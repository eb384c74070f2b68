"""Reports of invented studies, beside the time that Qt's own PDF printing takes."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from spellchecker import SpellChecker

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.fitting.answers import Quantiles
from elicitor.study.file import save
from elicitor.study.model import Expert, Quantity, Response, Round, Study
from tests.benchmarks.harness import (
    Result,
    application,
    command_ms,
    discard,
    median_ms,
    window_with,
)
from tests.gui.driving import settle

_FROM_A_COLD_START = """
import sys, time
import elicitor as el
from tests.benchmarks.harness import peak_megabytes
el.report(sys.argv[1], sys.argv[2])
print(time.process_time(), peak_megabytes())
"""
_GIVEN = [
    "Amara",
    "Bruno",
    "Chiara",
    "Dennis",
    "Elif",
    "Farid",
    "Grace",
    "Hiroshi",
    "Ingrid",
    "José",
]
_FAMILY = [
    "Okafor",
    "Lindqvist",
    "Baker",
    "Nakamura",
    "Kowalski",
    "Dubois",
    "Haddad",
    "Young",
    "Petrov",
    "Müller",
    "Reyes",
]


def invented(experts, quantities, rounds):
    """Named experts, whose answers and reasons all differ. None has accepted a prior."""
    random = np.random.default_rng(1)
    names = [f"{_GIVEN[e % len(_GIVEN)]} {_FAMILY[e % len(_FAMILY)]}" for e in range(experts)]
    reasons = _reasons(random, experts * quantities * rounds, names)

    def response(expert, round_):
        middle = random.uniform(30, 60)
        values = (middle + np.array([-12, 0, 15]) * random.uniform(0.5, 1.5, 3)).round(2)
        answer = Quantiles((0.05, 0.5, 0.95), tuple(values.tolist()))
        return Response(f"e{expert}", f"r{round_}", answer, reason=next(reasons))

    return Study(
        "An invented study",
        tuple(
            Quantity(
                f"q{q}", f"Quantity {q}", "%", Bounds(0, 100),
                responses=tuple(response(e, r) for e in range(experts) for r in range(rounds)),
            )
            for q in range(quantities)
        ),
        tuple(Expert(f"e{e}", name) for e, name in enumerate(names)),
        tuple(Round(f"r{r}", f"Round {r + 1}") for r in range(rounds)),
    )  # fmt: skip


def _reasons(random, count, names):
    """Two sentences of words, drawn as often as English uses them. One in ten names an expert."""
    words, uses = zip(*SpellChecker().word_frequency.dictionary.most_common(10_000), strict=True)
    for drawn in random.choice(len(words), (count, 2, 12), p=np.divide(uses, sum(uses))).tolist():
        sentences = [f"{' '.join(words[word] for word in each).capitalize()}." for each in drawn]
        if random.random() < 0.1:
            sentences.append(f"I agree with {random.choice(names)}.")
        yield " ".join(sentences)


def qt_pdf_ms(html):
    from PySide6.QtGui import QPdfWriter, QTextDocument

    def write():
        document = QTextDocument()
        document.setHtml(html.read_text("utf-8"))
        document.print_(QPdfWriter(str(html.with_name("qt.pdf"))))

    return median_ms(write, 1)


def measure():
    application()
    folder = Path(os.environ["ELICITOR_HOME"])
    for shape in ((1, 1, 1), (5, 5, 2), (10, 25, 2)):
        size = "{} experts × {} quantities × {} rounds".format(*shape)
        study = invented(*shape)
        save(path := folder / "study.elicit", study)

        window = window_with(study, "Overview")
        start = time.perf_counter()
        window.bring("Report")
        settle(window, 300)
        yield Result("First preview", "window", size, 1000 * (time.perf_counter() - start))
        frame = median_ms(window.workspaces.view("Report").preview.viewport().repaint)
        yield Result("Preview frame", "window", size, frame, limit=16)
        discard(window)

        for suffix in ("html", "pdf", "docx"):
            report = folder / f"report.{suffix}"
            value = median_ms(lambda study=study, report=report: el.report(study, report), 3)
            peer = ()
            if suffix == "pdf":
                peer = "QTextDocument, without figures", qt_pdf_ms(report.with_suffix(".html"))
            yield Result(f"Report as {suffix}", "API", size, value, "ms", *peer)
        value = command_ms("report", path, "-o", folder / "report.pdf", repeats=1)
        yield Result("Report as pdf", "command", size, value)

    save(path, invented(50, 100, 3))
    size = "50 experts × 100 quantities × 3 rounds"
    for suffix in ("docx", "html", "pdf", "xlsx"):
        command = [sys.executable, "-c", _FROM_A_COLD_START, path, folder / f"large.{suffix}"]
        seconds, megabytes = map(float, subprocess.check_output(command).split())
        time_limit, memory_limit = (15, 500) if suffix == "docx" else (None, None)
        feature = f"Report as {suffix}"
        yield Result(f"{feature}, processor time", "API", size, seconds, "s", limit=time_limit)
        yield Result(f"{feature}, peak memory", "API", size, megabytes, "MB", limit=memory_limit)
