"""Launch to a painted window, from pip and from the bundle, beside a bare pyqtgraph window.

Needs Xvfb. The bundle is timed if `python packaging/build.py` has made one.
"""

import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import numpy as np

import elicitor as el
from tests.benchmarks.harness import Result, peak_megabytes

ROOT = Path(__file__).parents[2]
BUNDLE = Path(os.environ.get("ELICITOR_BUNDLE", ROOT / "build/linux/frozen/elicitor/elicitor"))
BARE = """
from PySide6.QtWidgets import QApplication
import pyqtgraph as pg
application = QApplication([])
plot = pg.PlotWidget()
plot.plot([0, 1, 0], pen="r")
plot.resize(1280, 760)
plot.show()
application.exec()
"""


def launch(command, screen, frame):
    """The time until the screen last changes before the program falls idle, and its peak MB."""
    start = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | screen, stderr=subprocess.DEVNULL) as program:
        blank = seen = frame()
        changed = start
        while seen == blank or time.perf_counter() - changed < 2:
            assert program.poll() is None and changed - start < 60, f"{command} did not settle"
            time.sleep(0.005)
            if (now := frame()) != seen:
                seen, changed = now, time.perf_counter()
        peak = peak_megabytes(program.pid)
        program.terminate()
    time.sleep(0.3)
    return 1000 * (changed - start), peak


def measure(repeats=5):
    sys.path.append(str(ROOT / "packaging"))
    frames = Path(os.environ["ELICITOR_HOME"])
    ways = {"pip": [sys.executable, "-m", "elicitor"]}
    if BUNDLE.exists():
        ways["bundle"] = [BUNDLE]
    commands = {"bare": [sys.executable, "-c", BARE]}
    commands["with SciPy"] = [sys.executable, "-c", f"import scipy.optimize{BARE}"]
    for way, command in ways.items():
        commands[f"{way}, to the start screen"] = command
        commands[f"{way}, to a study's fitted prior"] = [*command, _one_prior(frames)]

    with import_module("screen").display("-fbdir", frames) as display:
        pixels = np.memmap(frames / "Xvfb_screen0", np.uint32, "r")
        screen = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        # Taking turns spreads any other load evenly. The first turn warms the disk cache.
        turns = [
            {
                name: launch(command, screen, lambda: pixels[1024::37].tobytes())
                for name, command in commands.items()
            }
            for _ in range(repeats + 1)
        ]
    medians = {name: np.median([turn[name] for turn in turns[1:]], axis=0) for name in commands}
    bare, _ = medians.pop("bare")
    floor = medians.pop("with SciPy")
    yield Result("Launch", "window", "bare, with SciPy's optimisers", floor[0], "ms", "bare", bare)
    for name, (value, memory) in medians.items():
        yield Result("Peak memory", "window", name, memory, "MB", "bare, with SciPy", floor[1], 200)
        limit = 1.1 * bare if "start screen" in name else None
        yield Result(
            "Launch", "window", name, value, "ms", "bare PySide6 and pyqtgraph", bare, limit
        )
    for download in sorted((BUNDLE.parents[4] / "dist").glob("elicitor*")):
        if download.suffix != ".sha256":
            yield Result(
                "Download", "file", download.name, download.stat().st_size / 1e6, "MB", limit=90
            )


def _one_prior(folder):
    book = el.new_study()
    book.add_quantity("Response rate", "%", 0, 100)
    book.answer(None, None, {0.05: 45, 0.5: 57, 0.95: 69})
    book.save(path := folder / "one.elicit")
    return path
