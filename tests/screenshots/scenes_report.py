from elicitor.gui import crash
from elicitor.gui.help.window import show_help
from elicitor.locate import resource
from elicitor.study import edits
from tests.gui.driving import click, settle


def scene_report_workshop(window):
    window.files.open_example(resource("examples", "workshop.elicit"))
    window.bring("Report")


def scene_report(window):
    window.files.open_example(resource("examples", "bird-survival.elicit"))
    window.bring("Report")
    settle(window)
    window.workspaces.view("Report").contents.setCurrentRow(4)


def scene_names(window):
    window.files.open_example(resource("examples", "workshop.elicit"))
    name = "Quill"
    window.session.commit(edits.name_expert(window.session.study, f"June {name}"), "Add")
    notes = f"{name} et al. (2021) saw more. See {name.lower()}_2019.xlsx, or ask Dr {name}."
    window.session.edit_quantity(
        "Note", discussion=f"{notes} Zolvira did less. 뷔르츠의 값은 낮다.", evidence=notes
    )
    window.bring("Names")


def scene_conduct(window):
    window.files.open_example(resource("examples", "workshop.elicit"))
    study = window.session.study
    pooling = study.quantities[0].pooling.including(study.experts[1].id, False)
    window.session.edit_quantity("Leave out", pooling=pooling)
    window.bring("Experts")


def scene_error_notice(window):
    click(window, "A percentage")
    crash.ErrorNotice(window).record(RuntimeError, RuntimeError("An invented error"), None)


def scene_manual(window):
    return show_help(window, "reports")
