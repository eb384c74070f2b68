"""`elicitor --self-test`: uses every part of a bundle, as a missing file shows only when needed."""

import os
import stat
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elicitor.gui.window import Window

_BUNDLE = Path(getattr(sys, "_MEIPASS", "."))
#: One black pixel. Qt reads this format, but cannot write it.
_GIF = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")


def modules_load(window: "Window", folder: Path) -> None:
    # The recipe lists the project's modules, and every library module that they name.
    for name in (_BUNDLE / "modules.txt").read_text().split():
        if name != "elicitor.__main__":
            import_module(name)


def licences_are_present(window: "Window", folder: Path) -> None:
    for name in ("README.txt", "Qt/LGPL-3.0.txt", "scipy/LICENSE.txt"):
        assert (_BUNDLE / "licences" / name).is_file(), name


def a_drag_is_saved_and_reopened(window: "Window", folder: Path) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from elicitor.distributions import Bounds
    from elicitor.study.editor import Editor
    from elicitor.study.file import load
    from elicitor.study.model import Quantity, Study

    quantity = Quantity("q1", "Zoë 王", bounds=Bounds(0, 1))
    window.session.load(Editor(Study(quantities=(quantity,))))
    _settle(window)
    plot, left = window.plot, Qt.MouseButton.LeftButton
    for start, end in ((0.2, 0.1), (0.8, 0.9), (0.45, 0.5), (0.35, 0.42), (0.65, 0.58)):
        QTest.mousePress(plot.viewport(), left, pos=plot.pixel(start, 0.3))
        QTest.mouseMove(plot.viewport(), plot.pixel(end, 0.3))
        QTest.mouseRelease(plot.viewport(), left, pos=plot.pixel(end, 0.3))
        _settle(window)
    assert window.session.prior and abs(window.session.prior.mean - 0.5) < 0.02
    assert window.files.save_as(folder / "Zoë 王.elicit")
    assert load(folder / "Zoë 王.elicit").study == window.session.study
    lock = (folder / ".Zoë 王.elicit.lock").stat()
    assert sys.platform != "win32" or lock.st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    for name in ("plot.png", "plot.svg"):
        plot.save(folder / name)
        assert (folder / name).stat().st_size > 1000


def every_view_shows_every_example(window: "Window", folder: Path) -> None:
    from elicitor.gui.start import examples
    from elicitor.gui.workspaces import PAGES

    assert examples()
    for path in examples().values():
        assert window.files.open_example(path), path
        for title in PAGES:
            window.bring(title)
            _settle(window)
            window.grab()


def the_manual_opens(window: "Window", folder: Path) -> None:
    from elicitor.gui.help.window import show_help
    from elicitor.presentation import manual

    assert manual.pages()
    for page in manual.pages():
        shown = show_help(window, page.path.stem)
        assert page.title in shown.browser.toPlainText(), page.path
    shown.close()


def every_target_exports(window: "Window", folder: Path) -> None:
    from pygments.lexers import get_lexer_by_name

    from elicitor.codegen.targets import TARGETS

    for key, target in TARGETS.items():
        _command(
            "export", folder / "Zoë 王.elicit", "--to", key, "-o", folder / f"{key}{target.suffix}"
        )
        if target.lexer:
            get_lexer_by_name(target.lexer)


def tables_are_written_read_and_scored(window: "Window", folder: Path) -> None:
    from elicitor.io.tables import read_table
    from elicitor.locate import resource

    for name in ("scores.xlsx", "scores.csv"):
        _command("score", resource("examples", "panel.elicit"), "-o", folder / name)
        assert read_table(folder / name).rows[0].cells[0] == "Expert"
    table = folder / "judgements.csv"
    table.write_bytes("quantity;expert;5%;50%;95%\nGröße;Zoë;1,5;2,5;4\n".encode("cp1252"))
    _command("fit", table, "--json")


def a_layout_settles_a_table(window: "Window", folder: Path) -> None:
    import elicitor as el

    table = folder / "ponds.csv"
    table.write_bytes("Analyst,Topic,Low,High\nŻaneta,głębokość,2,6\n".encode("cp1250"))
    layout = folder / "ponds.toml"
    el.Layout(encoding="cp1250", given={"confidence": "90%", "lower": 0}).save(layout)
    study = el.import_study(table, layout=layout)
    assert (study.quantities[0].name, study.experts[0].name) == ("głębokość", "Żaneta")


def every_report_is_written(window: "Window", folder: Path) -> None:
    from elicitor.locate import resource

    starts = {".html": b"<!DOCTYPE", ".pdf": b"%PDF", ".docx": b"PK", ".xlsx": b"PK"}
    for suffix, start in starts.items():
        report = folder / f"report{suffix}"
        _command("report", resource("examples", "workshop.elicit"), "-o", report)
        assert report.read_bytes().lstrip().startswith(start)


def names_are_hidden(window: "Window", folder: Path) -> None:
    import elicitor as el

    book = el.new_study()
    book.add_quantity("Survival", kind="percentage")
    for name in ("Ольга Кузнецова", "Jack Frost", "Taro Yamamoto", "Margaret Oduya"):
        book.add_expert(name)
    reason = "Kuznetsova, Peggy and 山本 counted after a hard frost. So did Zuzu."
    book.answer(None, "Jack Frost", {0.05: 60, 0.5: 75, 0.95: 85}, reason=reason)
    el.report(book, folder / "anonymous.html")
    text = (folder / "anonymous.html").read_text("utf-8")
    assert "[name], [name] and [name] counted after a hard frost. So did [withheld]." in text


def questionnaires_go_out_and_come_back(window: "Window", folder: Path) -> None:
    from PySide6.QtGui import QImage

    import elicitor as el

    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    assert picture.save(str(folder / "figure.jpg"))
    (folder / "figure.gif").write_bytes(_GIF)
    book = el.new_study()
    book.add_quantity("Survival", kind="proportion")
    book.add_expert("Zoë")
    for name in ("figure.jpg", "figure.gif"):
        book.add_evidence(figure=folder / name)
    book.add_evidence(text="**Bold**")
    page = book.write_questionnaires(folder)[0].read_bytes()
    assert all(part in page for part in (b"<strong>Bold", b"data:image/", b"addEventListener"))
    assert book.merge(book.write_questionnaires(folder, "xlsx")[0]) == []
    theirs = el.open_study(sent := book.write_questionnaires(folder, "elicit")[0])
    theirs.answer(None, None, {0.05: 0.2, 0.5: 0.5, 0.95: 0.8})
    theirs.save(sent)
    assert book.merge(sent) == [] and abs(book.prior("Survival").mean - 0.5) < 0.01


def past_studies_design_a_trial(window: "Window", folder: Path) -> None:
    import elicitor as el

    counts = (23, 107), (12, 44), (19, 51), (9, 39), (39, 139), (6, 20), (9, 78), (10, 35)
    past = el.meta_analyse([el.Binomial(*each) for each in counts], tau=el.HalfNormal(1))
    priors = el.Beta(0.5, 1), el.robustify(past.prior, 0.2)
    trial = el.BayesianTrial("binomial", priors, (24, 6), [el.Above(0, 0.95)])
    assert abs(trial.chance_at(0.6, 0.25) - 0.77) < 0.01
    assert el.Trial(el.Normal(5, 2), 10).size_for_assurance(0.6)
    assert all("model" in el.export(each, "jags") for each in (past, trial))


def formulas_value_information(window: "Window", folder: Path) -> None:
    import elicitor as el

    inputs = {"x": el.Normal(1, 0.6), "y": el.Normal(0, 0.8)}
    assert abs(el.formula("x + y", inputs).shares["x"] - 0.36) < 0.01
    assert abs(el.value_of_information({"wait": "0", "act": "x + y"}, inputs).evpi - 0.0833) < 1e-3


def survival_is_extrapolated(window: "Window", folder: Path) -> None:
    import elicitor as el

    book = el.new_study()
    data = el.Survival([2, 3, 5, 7, 8, 11, 14, 18, 24, 24], [1, 1, 1, 0, 1, 1, 0, 1, 0, 0])
    book.add_survival("Survival", data, "months", [60], draws=100)
    book.answer(None, None, {0.05: 8, 0.5: 18, 0.95: 32})
    assert abs(book.extrapolate().at(60).ppf(0.5) - 0.18) < 0.01
    book.write_survival_curves(folder / "curves.xlsx")
    assert book.write_survival_model("stan", folder / "survival.stan")


_CHECKS: tuple[Callable[["Window", Path], None], ...] = (
    a_drag_is_saved_and_reopened,
    every_view_shows_every_example,
    the_manual_opens,
    every_target_exports,
    tables_are_written_read_and_scored,
    a_layout_settles_a_table,
    every_report_is_written,
    names_are_hidden,
    questionnaires_go_out_and_come_back,
    past_studies_design_a_trial,
    formulas_value_information,
    survival_is_extrapolated,
    modules_load,
    licences_are_present,
)


def _command(*words: str | Path) -> None:
    from contextlib import redirect_stdout
    from io import StringIO

    from elicitor.cli.main import main

    with redirect_stdout(StringIO()):
        assert main([str(word) for word in words]) == 0, words


def _settle(window: "Window") -> None:
    from PySide6.QtWidgets import QApplication

    from elicitor.gui.background import Background

    deadline = time.monotonic() + 120
    QApplication.processEvents()
    while any(job.busy for job in window.findChildren(Background)):
        assert time.monotonic() < deadline, "Background work did not finish."
        time.sleep(0.005)
        QApplication.processEvents()


def main() -> int:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    # Errors in event handlers come here, and not to the code that sent the event.
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    # A library that misses one of its files may only warn.
    warnings.simplefilter("error", UserWarning)
    failures = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["ELICITOR_HOME"] = folder
        from elicitor.gui.application import prepare
        from elicitor.gui.window import Window

        print(f"Drawing with {prepare().platformName()}.")
        window = Window()
        window.show()
        for check in _CHECKS:
            try:
                check(window, Path(folder))
            except (Exception, SystemExit) as error:
                errors.append(error)
            print("FAILED" if errors else "ok    ", check.__name__.replace("_", " "), flush=True)
            failures += bool(errors)
            while errors:
                traceback.print_exception(errors.pop())
        # A check that failed may have left edits, and closing would ask about them.
        if not window.files.modified:
            window.close()
    return 1 if failures else 0
