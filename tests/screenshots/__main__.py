"""Draws each `scene_NAME(window)` of the `scenes_AREA.py` files here.

A scene gets the window on its start screen and brings it to the state to be shown. It may return
another widget to draw instead. By default, the scenes that the manual shows go to docs/images.
Any clipped or overprinted label is listed under its picture's name.
"""

import argparse
import fnmatch
import os
import re
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def shown_in_manual():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    return sorted(set(re.findall(r"images/([\w-]+)\.png", text)))


def draw(scene, appearance, path, size):
    from elicitor.gui import theme
    from elicitor.gui.window import Window
    from tests.gui.driving import settle, show
    from tests.gui.legibility import faults

    with tempfile.TemporaryDirectory() as home:
        os.environ["ELICITOR_HOME"] = home
        theme.apply(appearance)
        window = show(Window(), size)
        subject = scene(window) or window
        # Nested layouts take a further round of events to give back the room of shorter text.
        for _ in range(3):
            settle(window)
        subject.grab().save(str(path))
        found = faults(subject)
        for widget in (subject, window):
            widget.hide()
        window.deleteLater()
    print(path, *found, sep="\n  ")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.screenshots", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENE", help="a name, or a pattern with *")
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="draw in light and dark, here")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar="PIXELS")
    parser.add_argument("--light", action="store_true", help="leave out the dark pictures")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    from elicitor.gui.application import prepare

    prepare()
    from tests.screenshots.scenes import SCENES as known

    folder = arguments.all or ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    named = [name for pattern in arguments.names for name in fnmatch.filter(known, pattern)]
    if arguments.names and not named:
        parser.error(f"no such scene; there are {', '.join(known)}")
    for name in named or (known if arguments.all else shown_in_manual()):
        draw(known[name], "light", folder / f"{name}.png", arguments.size)
        if arguments.all and not arguments.light:
            draw(known[name], "dark", folder / f"{name}-dark.png", arguments.size)


main()
