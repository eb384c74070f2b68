"""What the history calls each field of a study."""

from collections.abc import Sequence

from elicitor.analysis.trials.bayesian.settings import ARMS

#: By the end of a field's path. Any other is called by its name, and an empty one is passed over.
_WORDS = {
    # The study, its items and their answers.
    "absent": "answers by questionnaire",
    "accepted": "accepted prior",
    "bounds": "possible values",
    "categories.name": "category",
    "conduct": "",
    "covariates": "",
    "covariates.name": "covariate",
    "covariates.reference": "covariate’s reference value",
    "covariates.shape": "covariate’s shape",
    "covariates.values": "covariate’s values",
    "dossier": "evidence",
    "exhibits": "",
    "experts": "",
    "levels.name": "covariate’s level",
    "model_scale": "scale in the model",
    "other_names": "other names to hide",
    "options.components": "number of components",
    "options.criterion": "criterion of the fit",
    "options.family": "family",
    "pooling": "",
    "pooling.left_out": "left out of the pool",
    "pooling.method": "kind of pool",
    "pooling.over_consensus": "pool used in place of the consensus",
    "pooling.weights": "weights in the pool",
    "quantities": "",
    "reasons.expert": "exclusion of",
    "reasons.reason": "reason for the exclusion",
    "related": "",
    "responses": "",
    "revealed": "revealed rounds",
    "rounds": "",
    "scenarios.name": "scenario",
    "selection": "how experts were chosen",
    "shown_names": "replacements overruled",
    "sigma": "sd of one observation",
    "training": "how experts were trained",
    # Data, and what is done with them.
    "analysis": "",
    "analysis.level": "credible level",
    "analysis.reference": "reference prior",
    "analysis.share": "share kept by the discounted prior",
    "df": "degrees of freedom",
    "log_se": "standard error of the log ratio",
    "n": "sample size",
    "real": "data are real",
    "stages": "data",
    "use_data": "real data count",
    "vague_weight": "weight of the vague component",
    # Recipes.
    "derived": "",
    "groups.members.item": "input in a group",
    "groups.members.part": "share or coefficient in a group",
    "groups.name": "group of inputs",
    "options.formula": "net benefit",
    "recipe": "",
    "recipe.arms": "survival arms",
    "recipe.chance": "chance beyond the other value",
    "recipe.data_of": "data from",
    "recipe.degree": "most heterogeneity",
    "recipe.direct": "checked against",
    "recipe.effect": "effect hoped for",
    "recipe.judged": "rests on",
    "recipe.mean": "prior for the mean",
    "recipe.method": "kind of pool",
    "recipe.note": "where it came from",
    "recipe.options.name": "name",
    "recipe.parts": "sources and their weights",
    "recipe.plan": "survival analysis",
    "recipe.round": "last round that counts",
    "recipe.share": "share of its worth that is kept",
    "recipe.source": "made from",
    "recipe.tau": "prior for the heterogeneity",
    "recipe.tau_source": "heterogeneity from",
    "recipe.weight": "weight of the vague component",
    "recipe.weights": "experts and their weights",
    "studies.data": "",
    "studies.label": "label",
    "studies.left_out": "past study left out",
    # Trials.
    "alpha": "significance level",
    "arms.design": "design prior",
    "arms": "",
    "arms.prior": "prior",
    "arms.size": "size",
    "arms.value": "true value",
    "arms.vague_weight": "weight of the vague component",
    "control.observations": "patients that the control rate is worth",
    "control.prior": "prior for the control rate",
    "control.quantity": "control rate from",
    "control.value": "control rate",
    "final.result": "final result",
    "final.size": "final size",
    "interim.result": "interim result",
    "interim.size": "interim size",
    "no_go.side": "side of the margin for no-go",
    "no_go.probability": "chance needed for no-go",
    "no_go.value": "margin for no-go",
    "rule.probability": "chance needed for go",
    "rule.side": "side of the margin for go",
    "rule.value": "margin for go",
    "spread.observations": "patients that the sd is worth",
    "spread.prior": "prior for the outcome’s spread",
    "spread.quantity": "sd of the outcome from",
    "spread.value": "sd of the outcome",
    "target": "power and assurance wanted",
    # Survival.
    "arms.constant_from": "constant hazard from",
    "arms.data": "",
    "arms.judged.quantity": "judged quantity",
    "arms.judged.time": "judged time",
    "arms.name": "arm’s name",
    "data.times": "patients’ times",
    "arms.data.events": "patients’ event codes",
    "cycle": "length of a cycle",
    "reading": "how judgements are read",
}
#: What one entry of each numbered list is.
_ENTRIES = {
    "arms": "arm",
    "covariates": "covariate",
    "exhibits": "item",
    "no_go": "condition",
    "options": "option",
    "rule": "condition",
    "stages": "stage",
    "studies": "past study",
}


def entry_words(path: Sequence[str], entry: int) -> str:
    """Which of several a field belongs to, to follow its name.

    >>> entry_words(["trials", "arms", "size"], 2), entry_words(["trials", "rule", "value"], 2)
    (' (control arm)', ' (condition 2)')
    """
    noun = next((_ENTRIES[name] for name in path if name in _ENTRIES), "")
    if not (noun and entry > 0):
        return ""
    if (path[0], noun) == ("trials", "arm") and entry <= len(ARMS):
        return f" ({ARMS[entry - 1]} arm)"
    return f" ({noun} {entry})"


def field_words(path: Sequence[str]) -> list[str]:
    """The phrases that lead to a field. The longest end of its path that has one counts.

    >>> field_words(["quantities", "analysis", "stages", "log_se"])
    ['data', 'standard error of the log ratio']
    """
    if not path:
        return []
    start = next((at for at in range(len(path)) if ".".join(path[at:]) in _WORDS), len(path) - 1)
    words = _WORDS.get(".".join(path[start:]), path[-1].replace("_", " "))
    return field_words(path[:start]) + ([words] if words else [])
