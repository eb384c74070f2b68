"""A study's formulas and decisions, worked out over its priors and their elicited dependence."""

from collections.abc import Sequence
from functools import lru_cache

from elicitor.analysis.formulas.decision import ValueOfInformation
from elicitor.analysis.formulas.expression import Expression, variable
from elicitor.analysis.formulas.inputs import Input, Inputs
from elicitor.analysis.formulas.parser import Formula, from_tokens
from elicitor.analysis.formulas.result import FormulaResult, result_of
from elicitor.analysis.formulas.tokens import Token, fault
from elicitor.errors import ElicitorError, IncompleteError, located
from elicitor.joint.conditioning import ConditionalPrior
from elicitor.joint.dependence import Copula
from elicitor.joint.formulas import Several, conditional_on, keys_in, members_of, used_by
from elicitor.study.formula_names import Names, parts_in
from elicitor.study.items import Conditional, Dependence
from elicitor.study.model import DerivedPrior, Item
from elicitor.study.recipes.formula import DecisionRecipe, FormulaRecipe, Mention, Tokens
from elicitor.study.sources import Sources


class Workings:
    """Formulas over the priors in `sources`. A formula that uses another holds it in full, so an
    input that reaches it by two routes is still one input.
    """

    def __init__(self, sources: Sources, rough: bool = False) -> None:
        self._sources, self._study, self._rough = sources, sources.study, rough
        self.names = Names(sources.study)
        #: What each input's key stands for.
        self.mentions: dict[str, Mention] = {}
        self._inner: dict[str, Expression] = {}

    def result(self, recipe: FormulaRecipe) -> FormulaResult:
        formula = self.formula(recipe.formula)
        return result_of(formula, self.inputs([formula]), self._rough)

    def decision(self, recipe: DecisionRecipe) -> ValueOfInformation:
        options = self.options(recipe)
        inputs = self.inputs(list(options.values()))
        groups = tuple(self._groups(recipe, inputs).items())
        return _decided(tuple(options.items()), inputs, self._rough, groups)

    def best_result(self, recipe: DecisionRecipe) -> FormulaResult:
        decision = self.decision(recipe)
        best = decision.options[decision.best]
        return result_of(best, used_by([best], decision.inputs.by_key), self._rough)

    def options(self, recipe: DecisionRecipe) -> dict[str, Formula]:
        options = {}
        for option in recipe.options:
            if not option.formula:
                raise IncompleteError(f"Type a formula for the net benefit of “{option.name}”.")
            with located(f"“{option.name}”"):
                options[option.name] = self.formula(option.formula)
        return options

    def _groups(self, recipe: DecisionRecipe, inputs: Inputs) -> dict[str, tuple[str, ...]]:
        """The keys in each of its groups, by name. A formula stands for its inputs."""
        groups = {}
        for group in recipe.groups:
            members = [each for each in group.members if each in self.names.titles]
            keys = keys_in(self.formula((each,)) for each in members)
            name = group.name or " + ".join(self.names.titles[each] for each in members)
            groups[name] = tuple(key for key in keys if key in inputs.by_key)
        return {name: keys for name, keys in groups.items() if keys}

    def formula(self, tokens: Tokens) -> Formula:
        text, placed = self.names.placed(tokens)

        def meaning(token: Token) -> Expression:
            if not (mention := self.names.mention(token)):
                raise fault(text, token.place, "this has been removed. Use another name.")
            item = self._study.item(mention.item)
            if isinstance(item, DerivedPrior) and isinstance(item.recipe, FormulaRecipe):
                if item.id not in self._inner:
                    with located(f"“{item.title}”"):
                        self._inner[item.id] = self.formula(item.recipe.formula).root
                return self._inner[item.id]
            self.mentions[mention.key] = mention
            return variable(mention.key)

        return from_tokens(text, placed, meaning)

    def inputs(self, formulas: Sequence[Formula]) -> Inputs:
        members: dict[str, Input] = {}
        for key in keys_in(formulas):
            self._add(members, self.mentions[key])
        for related in self._study.related:
            if isinstance(related, Dependence):
                self._join(members, related)
        return used_by(formulas, members)

    def _add(self, members: dict[str, Input], mention: Mention) -> None:
        if mention.key in members:
            return
        item, title = self._study.item(mention.item), self.names.titles[mention]
        self.mentions[mention.key] = mention
        if mention.part:
            joint = self._elicited(item)
            assert isinstance(joint, Several)
            parts = [Mention(item.id, key) for key in parts_in(item)]
            titles = [self.names.titles[each] for each in parts]
            found = members_of(joint, item.title, [each.key for each in parts], titles)
            members.update({each.key: each for each in found})
        elif isinstance(item, Conditional):
            prior = self._elicited(item)
            assert isinstance(prior, ConditionalPrior) and item.given
            self._add(members, Mention(item.given))
            members[item.id] = Input(item.id, title, None, given=conditional_on(item.given, prior))
        else:
            members[item.id] = Input(item.id, title, self._sources.source(item.id))

    def _join(self, members: dict[str, Input], related: Dependence) -> None:
        """Dependence that nobody has begun to judge is none."""
        used = [key for key in related.quantities if key in members]
        if len(used) < 2 or not any(response.judgements for response in related.responses):
            return
        copula = self._elicited(related)
        assert isinstance(copula, Copula)
        for each in members_of(copula, related.name, related.quantities, copula.names):
            if each.key in used:
                if members[each.key].joint:
                    raise ElicitorError(
                        f"“{members[each.key].title}” is in “{related.title}” and in another "
                        "dependence. Put all the quantities that move together in one."
                    )
                members[each.key] = members[each.key]._replace(joint=each.joint)

    def _elicited(self, item: Item) -> object:
        with located(f"“{item.title}”"):
            return self._sources.elicited(item)


@lru_cache(maxsize=8)
def _decided(
    options: tuple[tuple[str, Formula], ...],
    inputs: Inputs,
    rough: bool,
    groups: tuple[tuple[str, tuple[str, ...]], ...],
) -> ValueOfInformation:
    return ValueOfInformation(dict(options), inputs, rough, dict(groups))
