"""The answer being edited: the selected response's own, or one component's of its mixture."""

from typing import Any

from msgspec.structs import replace

from elicitor.distributions import Mixture, Prior
from elicitor.errors import IncompleteError
from elicitor.fitting.answers import Answer, Blend, Quantiles
from elicitor.fitting.answers.base import Question
from elicitor.fitting.options import FitOptions
from elicitor.gui.session import Outcome, Session, try_fit
from elicitor.presentation.answer_status import AnswerState
from elicitor.study.fits import agreeing
from elicitor.study.model import Response


class Editing:
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def response(self) -> Response:
        """The selected response, or its selected component as a response of its own."""
        response, index = self.session.response, self.session.component
        if index is None or not isinstance(response.answer, Blend):
            return response
        part = response.answer.components[index]
        return Response(response.expert, response.round, part.answer, part.options)

    @property
    def answer(self) -> Answer:
        return self.response.answer

    @property
    def options(self) -> FitOptions:
        return self.response.options

    @property
    def outcome(self) -> Outcome:
        """The answer's fit, or why it has none."""
        session = self.session
        if session.component is None:
            return session.fit, session.problem
        if session.dragging and session.fit and session.component < len(session.fit.components):
            return session.fit.components[session.component], None
        fit, problem = try_fit(session.quantity, self.response)
        if fit and session.response.stored and isinstance(whole := session.prior, Mixture):
            fit = replace(fit, prior=whole.components[session.component])
        return fit, problem

    @property
    def prior(self) -> Prior | None:
        fit, _ = self.outcome
        return fit.prior if fit else None

    @property
    def state(self) -> AnswerState:
        session, response = self.session, self.response
        return AnswerState(
            session.quantity,
            response,
            *self.outcome,
            follows="sources" if session.derived else "pool" if session.follows else None,
            extreme=self.extreme(response.answer),
            uncounted=session.response.uncounted,
        )

    @property
    def question(self) -> str:
        return self.state.question

    def extreme(self, answer: Answer) -> Question | None:
        """The plausible limit to ask for. They come before any quantile, unless skipped."""
        session = self.session
        if type(answer) is not Quantiles or any(value is not None for value in answer.values):
            return None
        if (session.slot, session.component) in session.without_extremes:
            return None
        return next((each for each in answer.questions()[:2] if each.value is None), None)

    def skip_extremes(self) -> None:
        self.session.without_extremes.add((self.session.slot, self.session.component))
        self.session.changed.emit()

    def change(self, answer: Answer, done: bool = True, what: str = "Change a judgement") -> None:
        """Raises, and changes nothing, if this would turn a sound answer into an impossible one."""
        session = self.session
        _, problem = self.outcome
        if problem is None or isinstance(problem, IncompleteError):
            problem = session.problem_with(Response("", "", answer, self.options), done)
            if problem and not isinstance(problem, IncompleteError):
                raise problem.with_traceback(None)
        self.set(what, done, answer=answer)

    def set(self, what: str, done: bool = True, **changes: Any) -> None:
        """Change the answer or its options, unchecked."""
        session, index = self.session, self.session.component
        whole = session.response.answer
        if index is not None and isinstance(whole, Blend):
            parts = list(whole.components)
            parts[index] = replace(parts[index], **changes)
            changes = {"answer": Blend(tuple(parts))}
        session.edit_response(what, done, **changes)

    def use_one_curve(self) -> None:
        self.set("Use one curve", options=replace(self.options, components=1))

    def use_mixture(self) -> None:
        self.set("Use a mixture that agrees", options=agreeing(self.options))

    def fit_afresh(self) -> None:
        self.session.edit_response("Fit an answer afresh", stored=None)
