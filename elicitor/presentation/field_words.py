"""What the history calls each field of a study."""

from collections.abc import Sequence

#: By the end of a field's path. Any other is called by its name, and an empty one is passed over.
_WORDS = {
    # The study, its items and their answers.
    "absent": "answers by questionnaire",
    "accepted": "accepted prior",
    "bounds": "possible values",
    "conduct": "",
    "dossier": "evidence",
    "exhibits": "",
    "experts": "",
    "model_scale": "scale in the model",
    "other_names": "other names to hide",
    "quantities": "",
    "related": "",
    "responses": "",
    "revealed": "revealed rounds",
    "rounds": "",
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
    "real": "data are real",
    "stages": "data",
    "use_data": "real data count",
    "vague_weight": "weight of the vague component",
    # Recipes.
    "derived": "",
    "groups.members.item": "input in a group",
    "groups.members.part": "share or coefficient in a group",
    "groups.name": "group of inputs",
    "options.formula": "net benefit of an option",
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
    "recipe.options.name": "option",
    "recipe.parts": "sources and their weights",
    "recipe.plan": "survival analysis",
    "recipe.round": "last round that counts",
    "recipe.share": "share of its worth that is kept",
    "recipe.source": "made from",
    "recipe.tau": "prior for the heterogeneity",
    "recipe.tau_source": "heterogeneity from",
    "recipe.weight": "weight of the vague component",
    "recipe.weights": "experts and their weights",
    "studies.data": "past study’s data",
    "studies.label": "past study",
    "studies.left_out": "a past study is left out",
    # Trials.
    "alpha": "significance level",
    "arms.design": "design prior of an arm",
    "arms.final": "final data",
    "arms.interim": "interim data",
    "arms.prior": "prior of an arm",
    "arms.size": "size of an arm",
    "arms.value": "true value in an arm",
    "no_go": "no-go rule",
    "rule": "go rule",
    "spread.value": "sd of the outcome",
    "target": "power and assurance wanted",
    # Survival.
    "arms.constant_from": "constant hazard from",
    "arms.data": "an arm’s data",
    "arms.judged.quantity": "judged quantity",
    "arms.judged.time": "judged time",
    "arms.name": "arm",
    "cycle": "length of a cycle",
    "reading": "how judgements are read",
}


def field_words(path: Sequence[str]) -> list[str]:
    """The phrases that lead to a field. The longest end of its path that has one counts.

    >>> field_words(["derived", "recipe", "studies", "data", "log_se"])
    ['past study’s data', 'standard error of the log ratio']
    """
    if not path:
        return []
    start = next((at for at in range(len(path)) if ".".join(path[at:]) in _WORDS), len(path) - 1)
    words = _WORDS.get(".".join(path[start:]), path[-1].replace("_", " "))
    return field_words(path[:start]) + ([words] if words else [])
