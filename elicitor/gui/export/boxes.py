"""The two ways in which pages show code: one prior's as it changes, and a script in its files."""

from collections.abc import Callable, Collection, Sequence

from elicitor.codegen.saving import save
from elicitor.codegen.script import File, Script
from elicitor.codegen.targets import TARGETS
from elicitor.errors import ElicitorError
from elicitor.gui.language import LanguageChoice
from elicitor.gui.widgets import ask_save, check_box
from elicitor.gui.widgets.code import CodeBox
from elicitor.gui.widgets.layout import Item
from elicitor.gui.widgets.tabs import Tabs
from elicitor.numerals import in_a_list


class PriorBox(CodeBox):
    """Offers the targets with these `keys`. `changed` is told when other code is wanted."""

    def __init__(self, keys: Collection[str], changed: Callable[[], object]) -> None:
        target = LanguageChoice(keys, changed)
        whole = check_box("Whole model", lambda _: changed())
        super().__init__(target, whole)
        self._target, self._whole = target, whole

    def show_export(self, export: Callable[[str, bool], str], name: str, advice: str = "") -> None:
        """`export` takes a target's key, and whether the model is whole. Saving suggests `name`."""
        target = TARGETS[self._target.value]
        try:
            code = export(target.key, self._whole.isChecked())
        except ElicitorError as error:
            self.show_nothing(f"{error} {advice}".strip())
        else:
            self.show_code(code, target.lexer, name, target.suffix)


class ScriptBox(CodeBox):
    """A tab for each file. Save asks under `title`, suggests `name()`, and writes them all."""

    def __init__(self, title: str, name: Callable[[], str], *controls: Item) -> None:
        tabs = Tabs("File", (), self._show_file)
        super().__init__(*controls, above=tabs)
        self._title, self._name, self._tabs = title, name, tabs
        self._script: Script | None = None
        self._files: Sequence[File] = ()
        tabs.hide()

    def await_script(self) -> None:
        """Until the new code arrives, the old must not be taken for it."""
        self._script = None
        self.save_button.setEnabled(False)
        self.copy_button.setEnabled(False)

    def show_script(self, script: Script | None, files: Sequence[File]) -> None:
        self._script, self._files = script, files
        self._tabs.show_titles([file.title for file in files])
        self._tabs.setVisible(len(files) > 1)
        self._show_file(self._tabs.currentIndex())

    def show_no_script(self, why: str = "") -> None:
        self.show_script(None, ())
        self.notice.clear()
        self.reason.setText(why)

    def save(self) -> None:
        if script := self._script:
            kinds = {script.title.partition(" (")[0]: (script.suffix,)}
            if path := ask_save(self, self._title, self._name(), kinds):
                with self.notice.catching():
                    self.notice.say(f"Saved {in_a_list(each.name for each in save(script, path))}.")

    def _show_file(self, index: int) -> None:
        if self._script:
            file = self._files[index]
            self.show_code(file.text, file.lexer, file.name, "")
            self.copy_button.setEnabled(not self._script.binary)
        else:
            self.show_nothing("")
