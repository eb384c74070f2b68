import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from elicitor.gui.tables import commands
from tests.gui.driving import settle


@pytest.fixture
def parent(shown):
    return shown(QWidget())


@pytest.fixture
def paste(session, parent):
    """`paste(text)` gives the preview of importing it."""

    def preview(text):
        QGuiApplication.clipboard().setText(text)
        dialog = commands.import_pasted(session, parent)
        settle(parent)
        return dialog

    return preview
