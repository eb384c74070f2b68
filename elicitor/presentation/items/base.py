"""What the presentation of every kind of study item declares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from elicitor.presentation.chart import Chart, empty_chart
from elicitor.presentation.parts import Part
from elicitor.presentation.questions import Script
from elicitor.study.items.base import Method

M = TypeVar("M", bound=Method[Any, Any, Any])


class Presentation(ABC, Generic[M]):
    """How one item is asked about and shown."""

    def __init__(self, method: M) -> None:
        self.method, self.study = method, method.study
        self.title: str = method.item.title

    @property
    def page_titles(self) -> list[str]:
        """One for each chart that the item's questions need."""
        return [self.title]

    @abstractmethod
    def introduction(self) -> str:
        """What an expert needs to know, beside the definition, before the first question."""

    def exhibits(self) -> list[Part]:
        """Evidence that follows from the item itself, such as a chart of its data."""
        return []

    @abstractmethod
    def script(self, response: Any) -> Script: ...

    def recalled(self, response: Any) -> list[str]:
        """What an expert said, a statement a line, in the words that they were asked in."""
        return self.method.words(response)

    def everyone(self, page: int, responses: Sequence[Any], names: Mapping[str, str]) -> Chart:
        """The experts' answers together, under `names`, which are by their ids."""
        return empty_chart("These answers have no chart.")
