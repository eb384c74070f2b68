import re
from urllib.parse import urlsplit

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from elicitor.gui.help.window import show_help
from elicitor.presentation import manual


@pytest.fixture
def owner(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


@pytest.fixture
def small_manual(monkeypatch, tmp_path):
    filler = "Words.\n\n" * 200
    (tmp_path / "first-prior.md").write_text(
        "# First\n\n[Onward](about.md#the-end-at-last) and [source](../elicitor/errors.py)\n\n"
        "![A plot](plot.png)"
    )
    (tmp_path / "about.md").write_text(f"# About\n\n{filler}## The end, at `last`\n\nDipper.")
    image = QImage(1280, 720, QImage.Format_RGB32)
    image.fill(Qt.red)
    image.save(str(tmp_path / "plot.png"))
    monkeypatch.setattr(manual, "FOLDER", tmp_path)


def test_links_lead_to_their_heading_and_back(qtbot, owner, small_manual):
    window = show_help(owner)
    browser = window.browser
    assert [window.contents.item(row).text() for row in range(2)] == ["First", "About"]
    assert "errors.py" not in browser.toHtml()
    assert browser.horizontalScrollBar().maximum() == 0
    assert browser.viewport().grab().toImage().pixelColor(300, 300) == Qt.red
    cursor = browser.document().find("Onw")
    qtbot.mouseClick(browser.viewport(), Qt.LeftButton, pos=browser.cursorRect(cursor).center())
    assert window.contents.currentItem().text() == "About"
    assert browser.verticalScrollBar().value() > 1000
    qtbot.mouseClick(window.back, Qt.LeftButton)
    assert window.contents.currentItem().text() == "First"
    assert show_help(owner, "about") is window


def test_search_finds_the_page_and_marks_the_words(qtbot, owner, small_manual):
    window = show_help(owner)
    qtbot.keyClicks(window.search, "dipper")
    assert window.contents.isRowHidden(0)
    assert [mark.cursor.selectedText() for mark in window.browser.extraSelections()] == ["Dipper"]
    qtbot.keyClicks(window.search, "s")
    assert window.nothing_found.isVisible()


def test_every_link_and_image_in_the_manual_is_in_the_manual():
    pages = {page.path.name: manual.to_html(page.text) for page in manual.pages()}
    assert "reports.md" in pages
    broken = []
    for name, html in pages.items():
        for kind, address in re.findall(r'<(?:a|img) (href|src)="([^"]*)"', html):
            url = urlsplit(address)
            if kind == "src":
                works = not url.scheme and (manual.FOLDER / url.path).is_file()
            else:
                target = pages.get(url.path or name)
                anchor = f'id="{url.fragment}"' if url.fragment else ""
                works = url.scheme or (target and anchor in target)
            if not works:
                broken.append(f"{name}: {address}")
    assert broken == []
