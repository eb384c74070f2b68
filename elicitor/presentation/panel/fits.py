"""One choice of fit for all the answers about a quantity that are not yet accepted."""

from msgspec.structs import replace

from elicitor.fitting.families import suitable_families
from elicitor.fitting.options import FitOptions
from elicitor.presentation.panel.snapshot import Snapshot
from elicitor.study import edits
from elicitor.study.fits import usual_choice
from elicitor.study.model import Slot, Study

_MIXTURES, _VARIOUS = "mixtures", "various"


class PanelFits:
    """`titles` are the choices by key, and `shown` is the key of the one in use."""

    def __init__(self, snapshot: Snapshot) -> None:
        quantity = snapshot.quantity
        responses = [
            opinion.response
            for opinion in snapshot.opinions.values()
            if not opinion.response.answer.fixes_family and not opinion.response.accepted
        ]
        self.slots = [Slot(quantity.id, r.expert, r.round) for r in responses]
        titles = {family.key: family.title for family in suitable_families(quantity.bounds)}
        titles = {_MIXTURES: "Priors that agree with each expert", **titles}
        usual = usual_choice(quantity).key
        used = {_key(response.options, usual) for response in responses} or {_MIXTURES}
        self.shown = min(used) if len(used) == 1 and used <= titles.keys() else _VARIOUS
        self.titles = {_VARIOUS: "Various", **titles} if self.shown == _VARIOUS else titles

    def refitted(self, study: Study, key: str) -> Study:
        for slot in self.slots:
            old = study.response(slot).options
            options = FitOptions() if key == _MIXTURES else replace(old, family=key, components=1)
            study = edits.edit_response(study, slot, options=options)
        return study


def _key(options: FitOptions, usual: str) -> str:
    if options.one_curve:
        return options.family or usual
    return _MIXTURES if options.components in (None, "auto") else _VARIOUS
