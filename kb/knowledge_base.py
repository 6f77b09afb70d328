"""A knowledge base that is ready to use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..dsl.problems import KnowledgeBaseError, Problem
from ..solver.collector import building
from ..solver.files import FileName, read_text
from .compiler.compile import Compilation, compile_text
from .engine.diagnosis import Diagnosis
from .engine.engine import Engine
from .model import Model

if TYPE_CHECKING:
    from .consultation.session import Session
    from .engine.batch import Diagnoses
    from .engine.sampling import Variation


@dataclass(frozen=True, eq=False, repr=False)
class KnowledgeBase(Model):
    """A model, and the engine that runs it.

    >>> kb = loads('''
    ...     attribute cranks: yes, no
    ...     attribute fault: starter, fuel
    ...     rule quiet: if cranks = no then fault = starter cf 0.8
    ... ''')
    >>> kb.diagnose({"cranks": "no"})
    <fault = 'starter' (0.8): concluded>
    >>> kb.diagnose({})["fault"].needs
    ['cranks']
    """

    warnings: tuple[Problem, ...] = ()

    @classmethod
    def of(cls, compilation: Compilation) -> KnowledgeBase:
        """The knowledge base of a compilation, unless that has errors."""
        if compilation.errors:
            raise KnowledgeBaseError(compilation.errors)
        parts = {field.name: getattr(compilation.model, field.name) for field in fields(Model)}
        return cls(**parts, warnings=compilation.problems)

    @cached_property
    def engine(self) -> Engine:
        with building():
            return Engine(self)

    def __getstate__(self) -> dict[str, object]:
        """For pickle, and so for worker processes: the engine is left behind, and is wired again when needed."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def diagnose(self, facts: Mapping[str, object] | None = None) -> Diagnosis:
        """Draw every conclusion from some facts. An input that is left out has not been asked; `None` is unknown."""
        return Diagnosis(self.engine, {} if facts is None else dict(facts))

    def diagnose_many(self, cases: Any, *, override: Iterable[str] = (), **layout: Any) -> Diagnoses:
        """Diagnose each row of a frame, a list of dictionaries, a table or a data file, which is read with `layout`.

        A column named after a goal is taken for the known outcome and is not used, unless it is in `override`.
        """
        from .engine.batch import diagnose_cases

        return diagnose_cases(self.engine, cases, override, layout)

    def consult(self, answers: Mapping[str, object] | None = None, goals: Iterable[str] | None = None) -> Session:
        """Start a consultation, which also explains. It may begin with some answers, and keep to some of the goals."""
        from .consultation.session import Session

        return Session(self.engine, answers, goals)

    def resume(self, path: FileName) -> Session:
        """Take up a consultation that was saved."""
        from .consultation.session import Session

        return Session.resume(self.engine, path)

    def sample(self, facts: Mapping[str, object], samples: int = 1000, seed: int = 0) -> dict[str, Variation]:
        """For each goal, how far its outcome varies when the clouds are sampled rather than taken at their mean."""
        from .engine.sampling import sample

        return sample(self.engine, facts, samples, seed)


def load(path: FileName) -> KnowledgeBase:
    """Read a `.kb` file. If it has faults, the `KnowledgeBaseError` lists them all."""
    return loads(read_text(path), str(path))


def loads(text: str, file: str = "<text>") -> KnowledgeBase:
    """Read a knowledge base from text. Includes and tables are sought beside `file`."""
    kb = KnowledgeBase.of(compile_text(text, file))
    kb.engine  # noqa: B018 - wired now, so that the first diagnosis is as quick as the rest
    return kb
