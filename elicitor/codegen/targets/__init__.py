"""The tools that a prior can be exported to. Each is one file, and one entry here."""

from elicitor.codegen.script import Script
from elicitor.codegen.targets.brms import Brms
from elicitor.codegen.targets.bugs import Bugs
from elicitor.codegen.targets.jags import Jags
from elicitor.codegen.targets.nimble import Nimble
from elicitor.codegen.targets.pymc import PyMC
from elicitor.codegen.targets.r import R
from elicitor.codegen.targets.rbest import RBesT, RBesTCode
from elicitor.codegen.targets.scipy import SciPy
from elicitor.codegen.targets.specification import Json
from elicitor.codegen.targets.stan import Stan
from elicitor.codegen.targets.xlsx import Xlsx
from elicitor.errors import ElicitorError

TARGETS: dict[str, type[Script]] = {
    target.key: target
    for target in (
        Jags,
        Bugs,
        Stan,
        Nimble,
        Brms,
        PyMC,
        R,
        SciPy,
        RBesT,
        RBesTCode,
        Json,
        Xlsx,
    )
}

#: Those that can be shown and printed.
TEXT_TARGETS = {key: target for key, target in TARGETS.items() if not target.binary}

_OTHER_NAMES = {"winbugs": "bugs", "openbugs": "bugs", "multibugs": "bugs", "excel": "xlsx"}


def find_target(name: object) -> type[Script]:
    key = str(name).strip().lower()
    if (target := TARGETS.get(_OTHER_NAMES.get(key, key))) is None:
        raise ElicitorError(f"There is no target {name!r:.40}. Use one of: {', '.join(TARGETS)}.")
    return target
