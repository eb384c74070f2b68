"""The names that a study's formulas can use, and their text from what is stored."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from elicitor.analysis.formulas.expression import variable
from elicitor.analysis.formulas.parser import from_tokens
from elicitor.analysis.formulas.tokens import Name, Token, fault, scan, spell
from elicitor.errors import ElicitorError
from elicitor.joint.terms import Term
from elicitor.study.dependencies import barred_sources
from elicitor.study.items import Dependence, Regression, Shares
from elicitor.study.items.regression import Layout
from elicitor.study.model import Item, Quantity, Study
from elicitor.study.recipes.formula import DecisionRecipe, Mention, Tokens

_REMOVED = "(removed)"


def parts_in(item: Item) -> dict[str, str]:
    """The name of each share or coefficient, by its key, in the order of the joint prior."""
    if isinstance(item, Shares):
        return {category.id: category.name for category in item.categories}
    if isinstance(item, Regression):
        with suppress(ElicitorError):
            return {_key(item, term): term.name for term in Layout(item.covariates).design.terms}
    return {}


def _key(regression: Regression, term: Term) -> str:
    """What tells a coefficient from the others, however its covariate and level are renamed."""
    for covariate in regression.covariates:
        if covariate.name == term.covariate:
            levels = (level.id for level in covariate.levels if level.name == term.level)
            return f"{covariate.id}/{next(levels, term.knot)}"
    return "intercept"


def _mentionable(study: Study) -> Iterator[tuple[Mention, str]]:
    for item in study.items_and_derived:
        if isinstance(item, Shares | Regression):
            for key, name in parts_in(item).items():
                yield Mention(item.id, key), f"{item.title}: {name}"
        elif not isinstance(item, Dependence):
            yield Mention(item.id), item.title


class Names:
    def __init__(self, study: Study) -> None:
        self.study = study
        #: No two are the same.
        self.titles: dict[Mention, str] = {}
        self._mentions: dict[str, Mention] = {}
        for mention, title in _mentionable(study):
            wanted = title = title.strip() or _REMOVED
            number = 1
            while title in self._mentions:
                title = f"{wanted} ({(number := number + 1)})"
            self.titles[mention], self._mentions[title] = title, mention

    def offered(self, user: str | None = None) -> list[str]:
        """Those that the derived prior with the id `user` can use without making a circle."""
        barred = barred_sources(self.study, user)
        barred |= {d.id for d in self.study.derived if isinstance(d.recipe, DecisionRecipe)}
        barred |= {each.id for each in self.study.quantities if not (each.name or each.responses)}
        return [title for mention, title in self.titles.items() if mention.item not in barred]

    def find(self, title: str) -> Mention:
        tokens = self.read('"' + str(title).replace('"', '""') + '"')
        assert isinstance(tokens[0], Mention)
        return tokens[0]

    def read(self, text: str, user: str | None = None) -> Tokens:
        """A typed formula as it is stored. `user` is the id of the derived prior that it is for."""
        if isinstance(text, str) and not text.strip():
            return ()
        meanings = self._short_names() | self._mentions
        text, tokens = scan(text, meanings)
        barred = barred_sources(self.study, user)
        stored = [meanings[v.title] if isinstance(v := each.value, Name) else v for each in tokens]
        for token, value in zip(tokens, stored, strict=True):
            if isinstance(value, Mention) and value.item in barred:
                name, own = self.titles[value], self.titles[Mention(user or "")]
                how = "cannot use itself" if name == own else f"is made from “{own}”"
                problem = f"that makes a circle: “{name}” {how}. Use another quantity."
                raise fault(text, token.place, problem)
        from_tokens(text, tokens, lambda _: variable(""))
        return tuple(stored)

    def spell(self, tokens: Tokens) -> str:
        return self.placed(tokens)[0]

    def placed(self, tokens: Tokens) -> tuple[str, list[Token]]:
        """The formula's text under the present names, and where each token is in it."""
        return spell(
            Name(self.titles.get(each, _REMOVED)) if isinstance(each, Mention) else each
            for each in tokens
        )

    def mention(self, token: Token) -> Mention | None:
        """What a name in `placed` stands for, unless that has been removed."""
        return self._mentions.get(token.value.title) if isinstance(token.value, Name) else None

    def in_percent(self, mention: Mention) -> bool:
        item = self.study.item(mention.item)
        return isinstance(item, Quantity) and item.whole == 100

    def _short_names(self) -> dict[str, Mention]:
        """A share or a coefficient may go by its own name alone, if no other has it."""
        short = {
            Mention(item.id, key): name
            for item in self.study.related
            for key, name in parts_in(item).items()
        }
        counts = Counter(short.values())
        return {name: mention for mention, name in short.items() if counts[name] == 1}
