"""The workbook typed into and saved by LibreOffice, in a locale with each decimal mark."""

import shutil
import subprocess
from xml.sax.saxutils import escape

import pytest

from elicitor.io.tables import text_of
from tests.questionnaire import samples
from tests.questionnaire.browser import need
from tests.questionnaire.samples import ANN, HOSTILE, TYPED, said
from tests.questionnaire.workbooks import entries, place_of, read_sheets

SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{locale}</value></prop></item>
</oor:items>"""
MODULE = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">{code}</script:module>"""
# EnterString is what typing does, so it keeps to the locale, the cell's format and the locks.
MACRO = """
Sub Send(book, action, argument, given)
  Dim one(0) As New com.sun.star.beans.PropertyValue
  one(0).Name = argument : one(0).Value = given
  createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch( _
    book.CurrentController.Frame, ".uno:" + action, "", 0, one())
End Sub
Sub Enter(book, cell, typed)
  Send(book, "GoToCell", "ToPoint", cell)
  Send(book, "EnterString", "StringName", typed)
End Sub
Sub Store(book, address, kind)
  Dim one(0) As New com.sun.star.beans.PropertyValue
  one(0).Name = "FilterName" : one(0).Value = kind
  book.storeToURL(address, one())
End Sub
Sub Main
  book = StarDesktop.loadComponentFromURL("{source}", "_blank", 0, Array())
  {typing}
  Store(book, "{target}.xlsx", "Calc MS Excel 2007 XML")
  Store(book, "{target}.ods", "calc8")
  Store(book, "{target}.pdf", "calc_pdf_Export")
  book.close(True)
  StarDesktop.terminate()
End Sub
"""


def type_into(path, cells, locale):
    profile = path.parent / "profile"
    command = [need(shutil.which("soffice"), "LibreOffice"), "--headless", "--norestore"]
    command.append(f"-env:UserInstallation={profile.as_uri()}")
    (profile / "user").mkdir(parents=True)
    (profile / "user/registrymodifications.xcu").write_text(SETTINGS.format(locale=locale))
    subprocess.run([*command, "--terminate_after_init"], check=True, timeout=120)
    typing = "\n".join(
        f'Enter(book, "${sheet}.$C${row}", "{text.replace(chr(34), chr(34) * 2)}")'
        for sheet, row, text in cells
    )
    target = path.with_name("returned")
    code = MACRO.format(source=path.as_uri(), typing=typing, target=target.as_uri())
    (profile / "user/basic/Standard/Module1.xba").write_text(
        MODULE.format(code=escape(code)), "utf-8"
    )
    subprocess.run([*command, "macro:///Standard.Module1.Main"], check=True, timeout=120)
    return target


@pytest.mark.parametrize(("locale", "mark"), [("en-GB", "."), ("de-DE", ",")])
def test_it_merges_equally_with_either_decimal_mark(tmp_path, locale, mark):
    book = samples.panel()
    book.write_questionnaire(ANN, path := tmp_path / "ann.xlsx")
    cells = [
        (s, r, str(x).replace(".", mark) + "%" * percent) for s, r, x, percent in entries(path)
    ]
    # The first bet follows the read-back of the first topic's five questions.
    cells.append(("Questions", cells[4][1] + 2, "C"))
    for start, text in (("reason 1", HOSTILE), ("expertise", "=1+1"), ("consent", "Yes")):
        cells.append((*place_of(path, f"elicitor {start}"), text))
    returned = type_into(path, cells, locale)

    desktop = samples.on_desktop(samples.panel())
    for suffix in (".xlsx", ".ods"):
        merged = type(book)(book.study)
        assert merged.merge(returned.with_suffix(suffix)) == []
        for title in list(TYPED)[:-1]:
            assert said(merged, title) == said(desktop, title)
        assert merged.fit("Grade", ANN).describe() == desktop.fit("Grade", ANN).describe()
        assert merged.study.quantities[0].responses[0].reason == HOSTILE
        assert merged.study.experts[0].expertise == "=1+1"
        bet = f"Even bet on below or above 50{mark}5%: “It is above 50{mark}5%”"
        assert bet in [change.reply for change in merged.history]

    sheets = read_sheets(returned.with_suffix(".xlsx"))
    shown = "\n".join(text_of(cell) for table in sheets for row in table.grid for cell in row)
    for words in (
        f"You are 90% sure that it is between 2 days and 14{mark}5 days.",
        f"Then your middle value should be above 50{mark}5%.",
        f"Suppose that the truth is below 0{mark}75.",
        "The chance that it is below 0 kg is 35%.",
        "-3 to -2 kg",
        "the true value is below 3 mg?",
    ):
        assert words in shown
    assert "#VALUE" not in shown and "#NAME" not in shown and "Err:" not in shown
