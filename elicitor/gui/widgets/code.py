"""Highlighted code, with Copy and Save."""

from functools import cache, lru_cache
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QFontDatabase,
    QGuiApplication,
    QSyntaxHighlighter,
    QTextBlockFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from elicitor.gui.theme import colour
from elicitor.gui.widgets.buttons import button
from elicitor.gui.widgets.dialogs import ask_save
from elicitor.gui.widgets.layout import MARGIN, Item, column, row
from elicitor.gui.widgets.notice import Notice
from elicitor.gui.widgets.text import Text
from elicitor.presentation.colours import Colour
from elicitor.storage import write_bytes

_TOKEN_COLOURS: tuple[tuple[Any, Colour], ...] = (
    (Comment, "muted"),
    (Keyword, 0),
    (Name.Builtin, 2),
    (Number, 1),
    (String, 3),
)
_LONGEST_COLOURED_LINE = 400


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@lru_cache(maxsize=512)
def _spans(language: str, line: str) -> list[tuple[int, int, Colour]]:
    """Where to colour one line, in UTF-16 units. Exports use no token that spans lines."""
    if line.lstrip().startswith(("#", "//")):
        return [(0, 2 * len(line), "muted")]
    spans: list[tuple[int, int, Colour]] = []
    start = 0
    for _, token, text in _lexer(language).get_tokens_unprocessed(line[:_LONGEST_COLOURED_LINE]):
        length = len(text.encode("utf-16-le")) // 2
        spans += [(start, length, name) for kind, name in _TOKEN_COLOURS if token in kind]
        start += length
    return spans


class _Highlighter(QSyntaxHighlighter):
    language = "text"

    def highlightBlock(self, text: str) -> None:
        for start, length, name in _spans(self.language, text):
            self.setFormat(start, length, colour(name))


class CodeBox(QWidget):
    """Read-only code under a row that holds `controls`, Save and Copy, and then under `above`."""

    def __init__(self, *controls: Item, above: QWidget | None = None) -> None:
        super().__init__()
        self.editor = QTextEdit(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.editor.setAccessibleName("Code")
        self.editor.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF() * 0.9)
        self.editor.setFont(font)
        self._highlighter = _Highlighter(self.editor.document())
        self._code, self._file_name, self._suffix = "", "", ".txt"
        self.notice = Notice()
        #: Why there is no code. The editor's own placeholder would show only one line of it.
        self.reason = Text(role="muted")
        self.editor.setLayout(column(self.reason, None, margin=MARGIN))
        self.save_button = button("Save…", self.save)
        self.copy_button = button("Copy", self.copy, "primary")
        self._copied = QTimer(self, singleShot=True, interval=1500)
        self._copied.timeout.connect(lambda: self.copy_button.setText("Copy"))
        tools = row(*controls, None, self.save_button, self.copy_button)
        self.setLayout(column(tools, self.notice, *filter(None, [above]), (self.editor, 1)))
        self.show_nothing("")

    def text(self) -> str:
        return self._code

    def show_code(self, code: str, language: str, file_name: str, suffix: str) -> None:
        """`language` names a Pygments lexer. `file_name` and `suffix` are suggested on saving."""
        self._file_name, self._suffix = file_name, suffix
        old, new = self._code.rstrip().split("\n"), code.rstrip().split("\n")
        if language != self._highlighter.language or len(old) != len(new):
            self._highlighter.language = language
            self._replace_all(new)
        else:
            # A drag changes a few lines. Replacing only those is quicker and keeps the scroll.
            document = self.editor.document()
            cursor = QTextCursor(document)
            cursor.beginEditBlock()
            for number, (before, line) in enumerate(zip(old, new, strict=True)):
                if before != line:
                    block = document.findBlockByNumber(number)
                    cursor.setPosition(start := block.position())
                    cursor.setPosition(start + block.length() - 1, QTextCursor.MoveMode.KeepAnchor)
                    cursor.insertText(line)
            cursor.endEditBlock()
        self._code = code
        self.reason.setVisible(not code)
        self.save_button.setEnabled(bool(code))
        self.copy_button.setEnabled(bool(code))

    def show_nothing(self, why: str) -> None:
        self.show_code("", "text", "", ".txt")
        self.reason.setText(why)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self._code)
        self.copy_button.setText("Copied")
        self._copied.start()

    def save(self) -> None:
        if path := ask_save(self, "Save code", self._file_name, {"Code": (self._suffix,)}):
            with self.notice.catching():
                write_bytes(path, self._code.encode())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._highlighter.rehighlight()

    def _replace_all(self, lines: list[str]) -> None:
        """Long lines wrap, with a hanging indent."""
        scroll = self.editor.verticalScrollBar()
        position = scroll.value()
        self.editor.setPlainText("\n".join(lines))
        look = QTextBlockFormat()
        look.setLeftMargin(indent := self.editor.fontMetrics().horizontalAdvance("    "))
        look.setTextIndent(-indent)
        cursor = QTextCursor(self.editor.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.setBlockFormat(look)
        scroll.setValue(position)
