"""Keeping the keys where the user expects them as views come and go."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLayout, QLineEdit, QSplitter, QWidget

_LAST_FIRST = "lastFirst"


def finish_typing() -> None:
    """Commit the field that has the focus, as before saving or changing the selection."""
    if widget := QApplication.focusWidget():
        owner = widget.parentWidget()
        widget.clearFocus()
        # A table's cell editor is gone once it loses the focus.
        (widget if widget.isVisible() or not owner else owner).setFocus()


def show_only(
    wanted: QWidget, alternatives: Iterable[QWidget], between: Callable[[], object] = lambda: None
) -> None:
    """Show one of several widgets. If another had the focus, this one takes it.

    `between` is called once the others are hidden.
    """
    focus = QApplication.focusWidget()
    leaving = [other for other in alternatives if other is not wanted and not other.isHidden()]
    orphaned = focus is not None and any(other.isAncestorOf(focus) for other in leaving)
    if focus and orphaned:
        # Left to Qt, the focus would go to some unrelated control and select its text.
        focus.clearFocus()
    for other in leaving:
        other.hide()
    between()
    wanted.show()
    if orphaned:
        wanted.setFocus()


def tab_along(window: QWidget, forward: bool) -> bool:
    """Move the focus to the next control in the order of the layout. For `focusNextPrevChild`.

    Qt's own order is that of creation, and it skips all that lies before a page's focus proxy.
    """
    shown = list(_in_order(window))[:: 1 if forward else -1]
    focus = window.focusWidget()
    after = shown.index(focus) + 1 if focus in shown else 0
    for each in shown[after:] + shown[:after]:
        takes = each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
        if takes and each.isEnabled():
            reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
            window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            each.setFocus(reason)
            return True
    return False


def last_first(layout: QLayout) -> QLayout:
    """Tab visits this row from its end, where the button that goes on is."""
    layout.setProperty(_LAST_FIRST, True)
    return layout


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    others = (each for each in widget.children() if isinstance(each, QWidget))
    panes = map(widget.widget, range(widget.count())) if isinstance(widget, QSplitter) else ()
    for child in dict.fromkeys([*filter(None, panes), *_laid_out(widget.layout()), *others]):
        if child.isVisible() and not child.isWindow():
            yield child
            yield from _in_order(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    if layout is None:
        return
    places = list(range(layout.count()))
    if isinstance(layout, QGridLayout):
        places.sort(key=layout.getItemPosition)  # type: ignore[arg-type]
    for place in reversed(places) if layout.property(_LAST_FIRST) else places:
        if item := layout.itemAt(place):
            yield from [widget] if (widget := item.widget()) else _laid_out(item.layout())


def focus_first_field(form: QWidget) -> None:
    if fields := [each for each in form.findChildren(QLineEdit) if each.isVisibleTo(form)]:
        fields[0].setFocus(Qt.FocusReason.TabFocusReason)


def confirms(event: QKeyEvent) -> bool:
    """Whether it is Enter. Held down, that must not run through the questions."""
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat()


def starts_number(event: QKeyEvent) -> bool:
    return bool(event.text()) and event.text() in "0123456789-.,"
