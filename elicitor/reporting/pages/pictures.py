"""Picture files: reading one for the evidence dossier, and writing one."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from elicitor.errors import ElicitorError
from elicitor.storage import FilePath, read_bytes
from elicitor.study.exhibits import Figure

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")
LARGEST_FILE = 50_000_000
LONGEST_SIDE = 1600
#: A photograph is stored as JPEG once it would take more than this as PNG.
_LARGEST_PNG = 300_000


def read_figure(path: FilePath) -> Figure:
    """It is drawn afresh, which leaves behind its author, place and other hidden details."""
    source = QBuffer()
    source.setData(QByteArray(read_bytes(path, LARGEST_FILE)))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    # Other formats, such as SVG, can refer to other files.
    known = bytes(reader.format().data()) in (b"png", b"jpeg", b"gif", b"bmp")
    if not known or (image := reader.read()).isNull():
        raise ElicitorError(
            f"{Path(path).name} is not a picture that can be used, or is too large. "
            "Save it as PNG or JPEG."
        )
    if max(image.width(), image.height()) > LONGEST_SIDE:
        size = image.size().scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(size.expandedTo(QSize(1, 1)), mode=smooth)
    bare = QImage(image.size(), QImage.Format.Format_RGB32)
    bare.fill(Qt.GlobalColor.white)
    with QPainter(bare) as painter:
        painter.drawImage(bare.rect(), image)
    png = encoded(bare, b"png")
    if len(png) > _LARGEST_PNG and len(jpeg := encoded(bare, b"jpeg")) < len(png):
        return Figure(jpeg, "jpeg", bare.width(), bare.height())
    return Figure(png, "png", bare.width(), bare.height())


def encoded(image: QImage, kind: bytes, *, quickly: bool = False) -> bytes:
    """Written `quickly`, a PNG takes a third of the time and a fifth more room."""
    file = QBuffer()
    writer = QImageWriter(file, kind)
    writer.setQuality(85 if kind == b"jpeg" else -1)
    if quickly:
        writer.setCompression(33)
    writer.write(image)
    return bytes(file.data().data())
