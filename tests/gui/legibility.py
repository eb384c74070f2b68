"""Finding text that is clipped, or that overprints other text, in widgets, cells and charts."""

import re
from itertools import combinations
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QScrollArea,
    QStyle,
    QTabBar,
    QTableView,
    QTableWidget,
    QWidget,
)

from elicitor.gui.plotting import Plot
from elicitor.gui.widgets import NumberField
from elicitor.gui.widgets.text import LiveText

_WITH_TEXT = (QLabel, QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QTabBar)


def faults(root):
    """Each fault of what is on show, in words."""
    for _ in range(4):  # A change of size takes a turn of the event loop for each nested layout.
        QApplication.processEvents()
    shown = [each for each in root.findChildren(QWidget) if each.isVisible()]
    shown = [each for each in shown if each.window() is root.window()]
    controls = [each for each in shown if isinstance(each, (*_WITH_TEXT, QAbstractItemView, Plot))]
    found = [f"{_name(each)} {why}" for each in controls if (why := _clipped(each))]
    seen = {each: _seen(each, root) for each in controls}
    found += [
        f"{_name(one)} overlaps {_name(other)}"
        for one, other in combinations(controls, 2)
        if seen[one].intersects(seen[other])
        and not (one.isAncestorOf(other) or other.isAncestorOf(one))
    ]
    for plot in (each for each in shown if isinstance(each, Plot)):
        found += [f"{_name(plot)}: {fault}" for fault in chart_faults(plot)]
    for view in (each for each in shown if isinstance(each, QListView | QTableView)):
        found += [f"{_name(view)} {fault}" for fault in cell_faults(view)]
    return found


def chart_faults(plot):
    """Text is read back from the plot drawn as SVG, so nothing rests on its own layout."""
    texts, whole = list(drawn_texts(plot)), QRectF(plot.rect()).adjusted(-1, -1, 1, 1)
    found = [f"“{text}” is clipped" for text, box in texts if not whole.contains(box)]
    inside = (each for each in plot.findChildren(QWidget) if isinstance(each, _WITH_TEXT))
    texts += [(_name(each), QRectF(each.geometry())) for each in inside if each.isVisible()]
    return found + _overprinted(texts)


def cell_faults(view):
    """Text that a table or a list draws cut short, or over other text, in cells or headings.

    It is read back from the drawing, so it covers any delegate and any header.
    """
    parts = [view.viewport(), *(each.viewport() for each in view.findChildren(QHeaderView))]
    found = []
    for part in filter(QWidget.isVisible, parts):
        texts, owner = list(drawn_texts(part)), part.parentWidget()
        scrolls = view.horizontalScrollBar().isVisible()
        for text, box in texts:
            beyond = box.left() < -1 or box.right() > part.width() + 1
            if text.endswith("…") or (beyond and not scrolls):
                at = box.center().toPoint()
                if not _has_tooltip(view, owner, at):
                    found.append(f"cuts “{text}”")
        found += _overprinted(texts)
    return found


def _has_tooltip(view, owner, at):
    """Free text may be cut where its tooltip holds it whole. A heading may not."""
    return owner is view and bool(view.indexAt(at).data(Qt.ItemDataRole.ToolTipRole))


def _overprinted(texts):
    return [
        f"“{one}” overprints “{other}”"
        for (one, here), (other, there) in combinations(texts, 2)
        if here.intersects(there)
    ]


def drawn_texts(widget):
    buffer, svg = QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setSize(widget.size())
    svg.setViewBox(widget.rect())
    svg.setResolution(widget.logicalDpiX())
    with QPainter(svg) as painter:
        widget.render(painter, *([] if isinstance(widget, Plot) else [QPoint()]))
    for group in ElementTree.fromstring(bytes(buffer.data().data())).iterfind(".//{*}g"):
        for node in group.iterfind("{*}text"):
            if text := (node.text or "").strip():
                font = QFont(node.get("font-family"))
                font.setPointSizeF(float(node.get("font-size")) * 72 / widget.logicalDpiY())
                font.setBold(int(node.get("font-weight")) > 500)
                ink = QFontMetricsF(font).tightBoundingRect(text)
                ink.translate(float(node.get("x")), float(node.get("y")))
                matrix = re.findall(r"-?[\d.]+(?:e-?\d+)?", group.get("transform"))
                yield text, QTransform(*map(float, matrix)).mapRect(ink)


def _name(widget):
    text = widget.text() if isinstance(widget, (QLabel, QAbstractButton)) else ""
    return f"{type(widget).__name__} “{(text or widget.accessibleName())[:50]}”"


def _seen(widget, root):
    return widget.visibleRegion().boundingRect().translated(widget.mapTo(root, QPoint()))


def _clipped(widget):
    if isinstance(widget, LiveText):
        size = widget._typeset.size()
        if size.height() > widget.height() + 1 or size.width() > widget.width() + 1:
            return "has too little room"
    elif isinstance(widget, QLabel) and widget.wordWrap():
        if widget.text() and widget.heightForWidth(widget.width()) > widget.height() + 1:
            return "is too short for its lines"
    elif isinstance(widget, (QLabel, QAbstractButton)) and widget.text():
        metrics = widget.fontMetrics()
        needed = metrics.size(Qt.TextFlag.TextShowMnemonic, widget.text())
        if needed.width() > widget.width() or needed.height() > widget.height():
            return "has too little room"
    elif isinstance(widget, NumberField):
        room = widget.width() - 2 * widget.style().pixelMetric(QStyle.PM_DefaultFrameWidth)
        if widget.fontMetrics().horizontalAdvance(widget.text()) > room:
            return f"cuts the number {widget.text()}"
    elif isinstance(widget, QTabBar) and widget.sizeHint().width() > widget.width():
        return "has too little room"
    elif isinstance(widget, QTableWidget):
        for column in range(widget.columnCount()):
            heading, width = widget.horizontalHeaderItem(column), widget.columnWidth(column)
            if heading and 0 < width < widget.fontMetrics().size(0, heading.text()).width():
                return f"cuts the heading “{heading.text()}”"
    return _outside(widget)


def _outside(widget):
    """A scroll area may hide what is above and below, but nothing at its sides."""
    box, parent = widget.geometry(), widget.parentWidget()
    while parent is not None:
        if isinstance(parent.parentWidget(), QScrollArea):
            box = QRect(box.left(), 0, box.width(), 1)
        if isinstance(parent, QAbstractItemView):
            return ""
        if not box.isEmpty() and not parent.rect().contains(box):
            return f"runs outside {type(parent).__name__}"
        if parent.isWindow():
            break
        box, parent = box.translated(parent.pos()), parent.parentWidget()
    return ""
