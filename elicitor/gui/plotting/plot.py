"""A figure whose handles follow the pointer and the keys."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent

from elicitor.frames import begin_frame, end_frame
from elicitor.gui.events import guarded
from elicitor.gui.plotting.figure import Figure
from elicitor.gui.theme import colour
from elicitor.gui.widgets import tooltip
from elicitor.presentation.handle import HANDLE_RADIUS, Handle
from elicitor.presentation.scale import snapped

Point = tuple[float, float]

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_CURSORS = {
    "x": Qt.CursorShape.SizeHorCursor,
    "y": Qt.CursorShape.SizeVerCursor,
    "xy": Qt.CursorShape.SizeAllCursor,
}


@dataclass
class _Gesture:
    """A press that has not been released. With no handle, it is a sweep over the background."""

    handle: Handle | None
    start: Point
    latest: Point
    #: From the pointer to the knob, so that a knob does not jump when grabbed off centre.
    offset: QPointF
    moved: bool = False


class Plot(Figure):
    """`name` is for screen readers, and is suggested when the plot is saved."""

    def __init__(self, name: str) -> None:
        self._gesture: _Gesture | None = None
        self._chosen: Hashable = None
        self._hovered: Hashable = None
        self._reached_by_key = False
        #: If set, gets each press and drag away from the handles: from, to, and whether finished.
        self.swept: Callable[[Point, Point, bool], object] | None = None
        #: If set, called when Escape abandons a drag. Otherwise a handle is just moved back.
        self.abandoned: Callable[[], object] | None = None
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._painted = QTimer(self, singleShot=True, interval=0)
        self._painted.timeout.connect(end_frame)

    @property
    def frozen(self) -> bool:
        return self._gesture is not None

    @property
    def lit(self) -> Handle | None:
        return self._find(self._hovered) or (self._find(self._chosen) if self.hasFocus() else None)

    def pixel(self, x: float, y: float) -> QPoint:
        """Where a point of the plot is on its viewport."""
        across, up = self.scales()
        return QPointF(across.pixel(x), up.pixel(y)).toPoint()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._gesture:
            return
        if handle := self._handle_at(event.position()):
            start = (handle.x, handle.y)
            self._gesture = _Gesture(
                handle, start, start, QPointF(self.pixel(*start)) - event.position()
            )
            self._choose(handle)
        elif self.swept:
            start = self._point(event.position(), snap=True)
            self._gesture = _Gesture(None, start, start, QPointF())
            self.swept(start, start, False)

    mouseDoubleClickEvent = mousePressEvent

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (gesture := self._gesture):
            self._hover(self._handle_at(event.position()))
            return
        point = self._point(event.position() + gesture.offset, snap=not gesture.handle)
        if gesture.handle:
            point = gesture.handle.at(*point, *self.scales())
        if point != gesture.latest:
            gesture.latest, gesture.moved = point, True
            begin_frame()
            self._painted.start()
            self._report(gesture, point, False)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (gesture := self._gesture) and event.button() == Qt.MouseButton.LeftButton:
            self._gesture = None
            if gesture.moved or not gesture.handle:
                self._report(gesture, gesture.latest, True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, handle = Qt.Key(event.key()), self._find(self._chosen)
        if gesture := self._gesture:
            if key == Qt.Key.Key_Escape:
                self._gesture = None
                if self.abandoned:
                    self.abandoned()
                elif gesture.handle:
                    self._report(gesture, gesture.start, True)
        elif handle and key in _ARROWS:
            self._nudge(handle, key, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif handle and handle.removed and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            handle.removed()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        handles = self.drawn.handles
        self._reached_by_key = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if handles and event.reason() == Qt.FocusReason.TabFocusReason:
            self._choose(handles[0])
        elif handles and event.reason() == Qt.FocusReason.BacktabFocusReason:
            self._choose(handles[-1])
        self.viewport().update()

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        super().drawForeground(painter, area)
        if self._reached_by_key and self.hasFocus() and not self.lit:
            painter.setPen(colour("accent"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.box.geometry().adjusted(-8, -6, 8, 0), 4, 4)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab visits each handle before it leaves the plot."""
        keys = [handle.key for handle in self.drawn.handles]
        index = keys.index(self._chosen) + (1 if forward else -1) if self._chosen in keys else 0
        if self.hasFocus() and 0 <= index < len(keys):
            self._choose(self.drawn.handles[index])
            return True
        return bool(super().focusNextPrevChild(forward))

    def _report(self, gesture: _Gesture, point: Point, done: bool) -> None:
        if gesture.handle:
            gesture.handle.moved(*point, done)
        elif self.swept:
            self.swept(gesture.start, point, done)
            if done:
                self._follow(point[0])

    def _follow(self, x: float) -> None:
        """The pointer cannot choose a hidden handle, so the keys go on from where it last acted."""
        if (chosen := self._find(self._chosen)) and chosen.hidden:
            self._choose(min(self.drawn.handles, key=lambda handle: abs(handle.x - x)))

    def _nudge(self, handle: Handle, key: Qt.Key, far: bool) -> None:
        across, up = self.scales()
        right, higher = (direction * (10 if far else 1) for direction in _ARROWS[key])
        if handle.moves != "xy":
            right = higher = right + higher
        x, y = handle.at(
            handle.x + right * (handle.step or across.step(handle.x)),
            handle.y + higher * (handle.y_step or up.step(handle.y)),
            across,
            up,
        )
        handle.moved(x if right else handle.x, y if higher else handle.y, True)

    def _point(self, position: QPointF, snap: bool) -> Point:
        """The values under the pointer, kept within the plot."""
        across, up = self.scales()
        x = across.value(min(max(position.x(), across.start), across.stop))
        y = up.value(min(max(position.y(), up.stop), up.start))
        return (snapped(x, across.step(x)), snapped(y, up.step(y))) if snap else (x, y)

    def _find(self, key: Hashable) -> Handle | None:
        return next((handle for handle in self.drawn.handles if handle.key == key), None)

    def _handle_at(self, position: QPointF) -> Handle | None:
        across, up = self.scales()

        def distance(handle: Handle) -> float:
            aside = abs(across.pixel(handle.x) - position.x())
            below = position.y() - up.pixel(handle.y)
            direct = math.hypot(aside, below)
            on_stem = handle.stem and below > -4 * HANDLE_RADIUS and position.y() < up.start + 8
            return min(direct, aside + HANDLE_RADIUS) if on_stem else direct

        nearest = min((h for h in self.drawn.handles if not h.hidden), key=distance, default=None)
        return nearest if nearest and distance(nearest) <= 2 * HANDLE_RADIUS + 1 else None

    def _choose(self, handle: Handle) -> None:
        self._chosen, self._hovered = handle.key, None
        self.setAccessibleDescription(f"{handle.name} {handle.label}")
        self.viewport().update()

    def _hover(self, handle: Handle | None) -> None:
        idle = Qt.CursorShape.CrossCursor if self.swept else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(_CURSORS[handle.moves] if handle else idle)
        if (key := handle.key if handle else None) != self._hovered:
            self._hovered = key
            self.setToolTip(tooltip(handle.name if handle else ""))
            self.viewport().update()
