"""Opening, editing and saving studies, beside plain JSON doing the least that the job needs."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import count, pairwise
from pathlib import Path

from PySide6.QtCore import QTimer

import elicitor as el
from elicitor.study import anonymity, edits, file
from elicitor.study.model import Study
from tests.benchmarks.harness import (
    Result,
    application,
    discard,
    drag_results,
    median_ms,
    window_with,
)
from tests.study.samples import large, slot_of

# Experts, quantities and rounds; and the limits in ms for opening and for an edit, and in MB.
_SIZES = (
    ((5, 3, 2), 1000, 50, 400),
    ((50, 100, 3), 1000, 50, 400),
    ((50, 1000, 3), 10_000, 500, 4000),
    ((500, 100, 3), 10_000, 500, 4000),
)
_OPEN_IN_A_NEW_PROCESS = """
import sys
from pathlib import Path
from tests.benchmarks.harness import application, peak_megabytes
application()
from elicitor.gui.window import Window
from tests.gui.driving import settle, show
window = show(Window())
window.open_path(Path(sys.argv[1]))
settle(window)
print(peak_megabytes())
window.close()
"""


def measure():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ELICITOR_HOME"] = folder
        for shape, *limits in _SIZES:
            size = "{} experts × {} quantities × {} rounds".format(*shape)
            path, editor = Path(folder) / "study.elicit", large(*shape)
            file.save(path, editor.study, editor.history)
            del editor
            yield from _through_the_api(path, size)
            yield from _through_the_window(path, size, *limits)


def _longest_pause(action):
    """The most milliseconds between two turns of the event loop while `action` runs."""
    turns, timer = [time.perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: turns.append(time.perf_counter()))
    timer.start()
    action()
    turns.append(time.perf_counter())
    timer.stop()
    return 1000 * max(b - a for a, b in pairwise(turns))


def _through_the_api(path, size):
    plain = json.loads(path.read_bytes())
    parse = median_ms(lambda: json.loads(path.read_bytes()), 3)
    yield Result(
        "Open a study",
        "API",
        size,
        median_ms(lambda: el.open_study(path), 3),
        "ms",
        "json.loads, unchecked",
        parse,
    )
    book, copy = el.open_study(path), path.with_name("copy.elicit")
    dump = median_ms(lambda: copy.write_text(json.dumps(plain)), 3)
    yield Result(
        "Save a study",
        "API",
        size,
        median_ms(lambda: book.save(copy), 3),
        "ms",
        "json.dumps, not atomic",
        dump,
    )
    yield Result(
        "Anonymise a study", "API", size, median_ms(lambda: anonymity.anonymise(book.study), 1)
    )


def _through_the_window(path, size, open_limit, edit_limit, memory_limit):
    from tests.gui.driving import settle

    if sys.platform == "linux":
        command = [sys.executable, "-c", _OPEN_IN_A_NEW_PROCESS, str(path)]
        megabytes = float(subprocess.run(command, check=True, capture_output=True).stdout)
        yield Result(
            "Peak memory with a study open", "window", size, megabytes, "MB", limit=memory_limit
        )
    window = window_with(Study())
    session, numbers = window.session, count()

    def open_and_paint():
        window.open_path(path)
        settle(window)

    def edit_and_paint():
        slot = session.slot
        study = edits.edit_response(session.study, slot, reason=str(next(numbers)))
        session.commit(study, "Give a reason", slot)
        application().processEvents()

    yield Result("Open a study", "window", size, median_ms(open_and_paint, 3), limit=open_limit)
    session.select(slot_of(session.study))
    for view in ("Prior", "Overview", "Progress", "Interview"):
        window.bring(view)
        settle(window)
        yield Result(
            f"Edit and autosave, in {view}",
            "window",
            size,
            median_ms(edit_and_paint),
            limit=edit_limit,
        )
    window.bring("Prior")
    settle(window)
    yield from drag_results("Drag in a study", size, window.plot, "highest", 70)
    yield Result("Save a study", "window", size, median_ms(window.files.save, 3), limit=open_limit)
    yield Result("Longest pause while saving", "window", size, _longest_pause(window.files.save))
    window.files.can_close()
    discard(window)
