import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton

from elicitor.gui.tables import commands
from elicitor.io.tables import read_table
from elicitor.locate import resource
from elicitor.study import protocol
from elicitor.study.editor import Editor
from elicitor.study.file import load
from elicitor.study.model import Study
from tests.gui.driving import choose, click, find, settle, words

TABLE = "quantity\texpert\t5%\t95%\n<b>\tAnn\t1\t4\n<b>\tBo\t2\tlots\n"
EXAMPLE = load(resource("examples", "panel.elicit")).study


def test_nothing_changes_until_the_preview_is_accepted_and_one_undo_reverses_it(session, paste):
    dialog = paste(TABLE)
    assert dialog.roles.sheet.model().index(0, 1).data() == "<b>"
    assert "row 3, column D" in dialog.remarks.toPlainText() and session.study == Study()
    click(dialog, "Set the bounds that the answers suggest: 0 to ∞ for 1 quantity")
    settle(dialog)
    click(dialog, "Import, leaving out 1 row")
    assert session.prior.family_key == "gamma" and session.prior.ppf(0.95) == pytest.approx(4)
    assert session.editor.history[-1].what == "Import 1 judgement, leaving out 1 row"
    session.undo()
    assert session.study == Study()


def test_a_corrected_file_is_read_again(session, parent, tmp_path):
    (path := tmp_path / "Day one.txt").write_text(TABLE)
    commands.import_file(session, parent, path)
    settle(parent)
    path.write_text(TABLE.replace("lots", "5"))
    click(parent, "Read it again")
    settle(parent)
    click(parent, "Import")
    assert (session.study.title, len(session.study.experts)) == ("Day one", 2)


def test_a_conflicting_answer_can_go_into_a_new_round(session, paste):
    click(paste(TABLE), "Import, leaving out 1 row")
    dialog = paste("quantity,expert,5%,95%\n<b>,Ann,2,3")
    assert "another answer" in dialog.remarks.toPlainText()
    choose(dialog, "Import into", "A new round")
    settle(dialog)
    click(dialog, "Import")
    assert [r.answer.values for r in session.quantity.responses] == [(1, 4), (2, 3)]
    assert session.slot.round == session.study.rounds[1].id


def test_what_is_no_table_is_explained_in_the_dialog(paste):
    dialog = paste("Dear colleague")
    assert "no header of judgements" in words(dialog)
    assert not find(dialog, "Import", QAbstractButton).isEnabled()


def test_export_is_anonymous_until_names_are_asked_for(session, parent, dialogs, tmp_path):
    session.load(Editor(EXAMPLE))
    commands.export_table(session, parent)
    settle(parent)
    dialogs.answer(tmp_path / "out.xlsx")
    click(parent, "Save…")
    settle(parent)
    rows = read_table(tmp_path / "out.xlsx").rows
    assert len(rows) == 62 and "Ecologist" not in str(rows)
    commands.export_table(session, parent)
    choose(parent, "Layout", "Long")
    click(parent, "Include experts' names")
    settle(parent)
    click(parent, "Copy")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert len(lines) == 1 + 3 * 61 and "\tEcologist 1\t" in lines[1]


def test_the_export_preview_shows_no_hidden_answer(session, parent):
    session.load(Editor(protocol.conceal(EXAMPLE, "q1", "r2")))
    dialog = commands.export_table(session, parent)
    settle(parent)
    assert dialog.sheet.model().rowCount() == 0 and "not yet revealed" in words(dialog)
