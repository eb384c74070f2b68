from types import SimpleNamespace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.widgets import Notice, NumberField, boxed, button, column, label
from elicitor.gui.widgets.code import CodeBox
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.row_list import RowList
from tests.gui.driving import LEFT, choose, click, enter, words
from tests.gui.legibility import faults


def test_typing_replaces_a_number_after_a_click_and_after_enter(shown):
    entered, holder = [], QWidget()
    field = NumberField("Chance", entered.append, Notice(), in_percent=True)
    holder.setLayout(column(other := button("Other", print), field))
    shown(holder)
    field.show_value(0.8)
    other.setFocus()
    QTest.mouseClick(field, LEFT)
    for digits in ("60", "50"):
        QTest.keyClicks(field, digits)
        QTest.keyClick(field, Qt.Key.Key_Return)
    assert entered == [0.6, 0.5]


def test_the_code_on_show_is_always_the_code_that_is_copied(shown):
    box = shown(CodeBox())
    for code in ("a <- 1\nb <- 2", "a <- 1\nb <- '<b>😀'", "# 王\nb <- 3", "x", ""):
        box.show_code(code, "r", "prior", ".R")
        assert box.editor.toPlainText() == box.text() == code


def test_a_form_shows_its_record_and_takes_back_a_choice_that_is_refused(shown):
    record, notice = SimpleNamespace(name="Ash", size="small", dead=False), Notice()

    def edit(field, value):
        if value in ("large", True):
            raise ElicitorError("That cannot be.")
        setattr(record, field, value)

    form = Form(edit, notice)
    sizes = {"small": "Small", "large": "Large"}
    name, size = form.words("Name", "name"), form.choice("Size", "size", sizes)
    page = shown(boxed(column(name, size, dead := form.check_box("Dead", "dead"), notice)))
    form.show(record)
    assert name.text() == "Ash"
    enter(page, "Name", " Elm ")
    choose(page, "Size", "Large")
    click(page, "Dead")
    assert (record.name, size.value, dead.isChecked()) == ("Elm", "small", False)
    assert notice.text() == "That cannot be."


def test_a_row_list_keeps_the_rows_that_are_still_needed(shown):
    rows = shown(RowList(lambda place: label(f"Row {place}")))
    (first, _), _ = rows.showing("ab")
    assert rows.showing("c") == [(first, "c")] and words(rows) == "Row 0"


def test_a_computed_number_fits_its_field_and_is_not_changed_by_a_visit(shown):
    entered = []
    holder = shown(boxed(column(field := NumberField("Sd", entered.append, Notice()))))
    for value, text in ((2**0.5, "1.41421"), (1e6 * 2**0.5, "1414214"), (1990.4567, "1990.4567")):
        field.show_value(value)
        QTest.keyClick(field, Qt.Key.Key_Return)
        assert (field.text(), entered, faults(holder)) == (text, [], [])
    field.show_text("1.41421356237")
    assert faults(holder) == ["NumberField “Sd” cuts the number 1.41421356237"]
