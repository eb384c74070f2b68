"""What each `bench_AREA.measure()` uses. It yields `Result`s."""

import os
import re
import statistics
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

SHARED_DATA = Path(__file__).parents[3] / "shared" / "data"


class Result(NamedTuple):
    feature: str
    #: window, command or API.
    through: str
    #: The size of the input, in words.
    size: str
    value: float
    unit: str = "ms"
    baseline: str = ""
    baseline_value: float | None = None
    #: The highest acceptable `value`.
    limit: float | None = None


def peak_megabytes(process="self"):
    """Not `ru_maxrss`, which starts from the memory of the parent process."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


def median_ms(action, repeats=20):
    """The median time of `action()`, after one call to warm up."""
    action()
    return statistics.median(_elapsed_ms(action) for _ in range(repeats))


def _elapsed_ms(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def python_ms(*arguments, repeats=3):
    """The median time of a whole Python process."""
    command = [sys.executable, *map(str, arguments)]
    return median_ms(lambda: subprocess.run(command, check=True, capture_output=True), repeats)


def command_ms(*arguments, repeats=3):
    return python_ms("-m", "elicitor", *arguments, repeats=repeats)


@cache
def application():
    """The application, set up as in the product. Without a display it draws offscreen."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from elicitor.gui.application import prepare

    return prepare()


def window_with(study, *views):
    """The whole window at 1280 x 720 on `study`, with the named views in front."""
    application()
    from elicitor.gui.window import Window
    from elicitor.study.editor import Editor
    from tests.gui.driving import settle, show

    window = show(Window())
    window.session.load(Editor(study))
    for title in views:
        window.session.view_requested.emit(title)
    settle(window)
    return window


def discard(window):
    window.hide()
    window.deleteLater()


def drag_frames(plot, key, x=None, y=None, frames=300, between=None):
    """Milliseconds from pointer move to painted frame, as a handle goes to (x, y) and back.

    Moves come 60 times a second, and one that snaps to the same value as the last is not counted.
    At each end `between` is called, and every fit but the one on show is forgotten.
    """
    from elicitor.gui.session import try_fit
    from elicitor.study import fits
    from tests.gui import driving

    grabbed, session = driving.handle(plot, key), plot.window().session
    start = np.array([grabbed.x, grabbed.y])
    end = np.array([grabbed.x if x is None else x, grabbed.y if y is None else y])
    driving.press(plot, start)
    times = []
    for frame in range(frames):
        if frame % 20 == 0:
            driving.settle(plot.window())
            if between:
                between()
            fits._cached_fit.cache_clear()
            try_fit(session.quantity, session.response)
        before = plot.drawn
        point = end + abs(frame % 40 - 19.5) / 19.5 * (start - end)
        elapsed = _frame_ms(partial(driving.move, plot, point))
        if plot.drawn is not before:
            times.append(elapsed)
    driving.release(plot, start)
    assert times, "the handle did not move"
    return times


def _frame_ms(action):
    elapsed = _elapsed_ms(action)
    time.sleep(max(0, 16 - elapsed) / 1000)
    return elapsed


class BarePlot:
    """A pyqtgraph plot with one smooth filled curve and three handles, beside `window`."""

    def __init__(self, window, size):
        import pyqtgraph as pg

        self.times = []
        self.plot = plot = pg.PlotWidget()
        plot.move(window.geometry().topRight())
        plot.resize(size)
        plot.show()
        self._curve = plot.plot(
            pen=pg.mkPen("b", width=2), fillLevel=0, brush=(0, 0, 255, 50), antialias=True
        )
        self._lines = [pg.InfiniteLine(at, movable=True) for at in (0.4, 0.5, 0.6)]
        for line in self._lines:
            plot.addItem(line)
        plot.setRange(xRange=(0, 1), yRange=(0, 1.2))

    def drag(self):
        self.times += [_frame_ms(partial(self._move, at)) for at in np.linspace(0.42, 0.58, 10)]

    def _move(self, centre):
        x = np.linspace(0, 1, 400)
        self._lines[1].setValue(centre)
        self._curve.setData(x, np.exp(-(((x - centre) / 0.15) ** 2)))
        application().processEvents()
        application().processEvents()


def drag_results(feature, size, plot, key, x=None, y=None, as_large_as=None):
    """The median and 99th percentile frame of a drag, beside a bare plot.

    That is as large as the window, or the given widget. The two take turns, because a machine's
    speed drifts.
    """
    bare = BarePlot(plot.window(), (as_large_as or plot.window()).size())
    times = drag_frames(plot, key, x, y, between=bare.drag)
    discard(bare.plot)
    peer = "bare pyqtgraph", np.median(bare.times)
    yield Result(f"{feature}, median frame", "window", size, np.median(times), "ms", *peer)
    yield Result(f"{feature}, 99% of frames", "window", size, np.percentile(times, 99), limit=16)
