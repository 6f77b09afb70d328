"""The compiler's stages, in order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...dsl import tree
from ...dsl.problems import KnowledgeBaseError, Problem
from ...solver.collector import building
from ...solver.errors import Place, RoughcutError, unknown_name
from ...solver.files import FileName, read_text
from ...solver.tables.table import Table
from ..attributes import Attribute
from ..dependencies import attributes_read
from ..model import DEFAULT_THRESHOLD, Model
from .declarations import check_mentions, declare_attributes
from .examples import resolve_examples
from .learned import Lessons, resolve_votes
from .order import dependency_order
from .rule_tables import expand_rule_tables
from .scope import Fault, Scope, number
from .sources import gather
from .tables import conform, read_sources
from .written import resolve_rules


@dataclass(frozen=True)
class Compilation:
    """What became of a text. If there are errors, `model` has what could be understood and must not be run."""

    model: Model
    problems: tuple[Problem, ...]
    """Errors and warnings, by file and line."""
    documents: tuple[tree.Document, ...]

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")


def compile_text(
    text: str, file: str = "<text>", unsaved: Mapping[str, str] | None = None, lessons: Lessons | None = None
) -> Compilation:
    """Compile the text of a knowledge base, finding all its faults. Includes and tables are sought beside `file`.

    `unsaved` has texts that stand in for included files, by their real paths. `lessons` spares learning again.

    >>> [problem.message for problem in compile_text("attribute flu: yes, no\\ngoal flue").errors]
    ["unknown attribute 'flue'; did you mean 'flu'?"]
    """
    with building():
        scope = gather(text, file, unsaved)
        sources = read_sources(scope)
        declare_attributes(scope)
        tables = conform(scope, sources)
        if any(scope.each(tree.Scale)) or any(scope.each(tree.Decide)):
            from ..threeway.statements import expand

            expand(scope, tables)
        expand_rule_tables(scope)
        check_mentions(scope)
        rules, votes = resolve_rules(scope), resolve_votes(scope, tables, lessons)
        files = [document.file for document in scope.documents]
        files += [name for table in tables.values() for name in table.files]
        model = Model(
            file=file,
            files=tuple(dict.fromkeys(files)),
            title=next((token.value for token in scope.settings("title")), None),
            threshold=_threshold(scope),
            attributes=scope.attributes,
            tables=tables,
            rules=tuple(rules),
            votes=tuple(votes),
            goals=(),
            tests=tuple(resolve_examples(scope)),
            order=dependency_order(scope, rules, votes),
        )
        model = replace(model, goals=_goals(scope, model))
    return Compilation(model, _sorted(scope), tuple(scope.documents))


def read_tables(path: FileName, name: str | None = None) -> dict[str, Table]:
    """The tables of a `.kb` file and its includes, or just the one named, without compiling or learning any rule."""
    with building():
        scope = gather(read_text(path), str(path))
        names = [statement.name.value for statement in scope.each(tree.Table)]
        if name is not None and name not in names and not scope.failed:
            raise RoughcutError(unknown_name("table", name, names), Place(str(path)))
        sources = read_sources(scope, name)
        declare_attributes(scope)
        tables = conform(scope, sources)
    if scope.failed:
        raise KnowledgeBaseError(problem for problem in _sorted(scope) if problem.severity == "error")
    return tables


def _threshold(scope: Scope) -> float:
    found = None
    for token in scope.settings("threshold"):
        with scope:
            if not 0 <= number(token) <= 1:
                raise Fault("range", f"the threshold must lie from 0 to 1, not {token.text}", token)
            if found not in (None, number(token)):
                raise Fault("duplicate", f"the threshold is already set to {found}", token)
            found = number(token)
    return DEFAULT_THRESHOLD if found is None else found


def _goals(scope: Scope, model: Model) -> tuple[Attribute, ...]:
    """The goals that are named; if none is, whatever is concluded and not used to conclude something else."""
    goals: dict[Attribute, None] = {}
    for token in scope.settings("goal"):
        with scope:
            goal = scope.attribute(token)
            goals[goal] = None
            if goal not in model.derived and not scope.failed:
                scope.report("no-rule", f"no rule concludes the goal {goal.name}", token, "warning")
    if goals:
        return tuple(goals)
    used = {each for rule in model.all_rules for each in attributes_read(rule) if each is not rule.attribute}
    return tuple(attribute for attribute in model.derived if attribute not in used)


def _sorted(scope: Scope) -> tuple[Problem, ...]:
    files = {document.file: position for position, document in enumerate(scope.documents)}
    distinct = dict.fromkeys(scope.problems)
    return tuple(sorted(distinct, key=lambda problem: (files[problem.file], problem.line, problem.column)))
