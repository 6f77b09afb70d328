"""A sequential three-way decision as ordinary attributes and rules, in the text of a `.kb` file.

Each stage that decides something gets an attribute that accepts, rejects or else defers, and its rules require that
the stage before has deferred. `ask after` holds each question back until the earlier stages have had their answers.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from ...dsl.tokens import FORMAT_VERSION, quote_name, quote_text, quote_value
from ...solver.learning.cuts import threshold_between
from ...solver.learning.discretize import cut_column
from ...solver.tables.table import Column, Value
from ...solver.threeway.losses import Action
from ...solver.threeway.multiscale import coarsening, column_of
from ...solver.threeway.sequential import Stage, ThreeWay
from ...solver.threeway.view import has_few_values
from .coarsenings import Declarations
from .deferral import can_defer


def three_way_file(result: ThreeWay, declared: Declarations | None = None) -> str:
    """A whole file whose goal, `action`, is accept, defer or reject. It asks for detail only while it would defer.

    For a table from a `.kb` file, the questions, units and scales that were `declared` there carry over.
    """
    table, asked, declared = result.scaled.table, asking_order(result), declared or Declarations({}, ())
    after = {column: asked[position - 1 : position] for position, column in enumerate(asked)}
    derivations: list[str] = []
    for scales in result.scaled.scales.values():
        coarsest_used = max((scale for scale, column in enumerate(scales) if column in asked), default=0)
        for fine, coarse in pairwise(scales[: coarsest_used + 1]):
            after.setdefault(fine, []).append(coarse)
            derivations += _derivation(result, fine, coarse, declared)

    name = _fresh("action", table.names)
    title = f"Accept, defer or reject: {table.decision.name} = {result.target}"
    lines = [f"version {FORMAT_VERSION}", f"title {quote_text(title)}", ""]
    for column, earlier in after.items():
        lines += _declaration(result, column, earlier, declared)
    lines += [f"attribute {name}: {', '.join(Action)}", *[""] * bool(derivations), *derivations, ""]
    unlisted = {column for column in asked if _is_number(result, column) or _is_in_a_scale(column, declared)}
    actions = [action for action in Action if action != Action.DEFER or can_defer(result, asked, unlisted)]
    lines += decision_rules(result, name, {action: str(action) for action in actions}, table.names)
    return "\n".join([*lines, "", f"goal {name}", ""])


def asking_order(result: ThreeWay) -> list[str]:
    """The columns that the decision rests on, in the order in which the stages bring them in."""
    needed = {column for _, stage in _deciding(result) for column in stage.columns}
    return list(dict.fromkeys(column for stage in result.stages for column in stage.columns if column in needed))


def decision_rules(
    result: ThreeWay, name: str, values: Mapping[Action, Value], taken: Collection[str]
) -> Iterator[str]:
    """The stages' attributes, which avoid the names that are `taken`, and the rules that give `name` these `values`."""
    table = result.scaled.table
    tests = {column: _tests(result, column) for column in asking_order(result)}
    question = f"{table.decision.name} = {result.target}"
    stages: list[str] = []
    deciding = _deciding(result)
    for number, stage in deciding:
        own = _fresh(f"{name}_stage_{number}", taken)
        deferred = [f"{earlier} = defer" for earlier in stages[-1:]]
        stages.append(subject := quote_name(own))
        yield f"attribute {subject}: any of {', '.join(Action)}"
        for count, block in enumerate((block for block in stage.blocks if block.action != Action.DEFER), 1):
            premise = deferred + [tests[column][value] for column, value in block.cells.items()]
            yield _rule(f"{own}_{count}", " and ".join(premise), subject, block.action)
            yield "  because " + quote_text(f"Of such cases, {block.hits:,} in {len(block.rows):,} had {question}.")
        if Action.DEFER in values or len(stages) < len(deciding):
            otherwise = " and ".join([*deferred, f"{subject} not in (accept, reject)"])
            yield _rule(f"{own}_else", otherwise, subject, "defer")
        yield ""
    for action, value in values.items():
        taking = [subject for subject, (_, stage) in zip(stages, deciding, strict=True) if stage.counts[action]]
        premise = [f"{subject} = {action}" for subject in (stages[-1:] if action == Action.DEFER else taking)]
        if premise or action == Action.DEFER:
            yield _rule(f"{name}_{action}", " or ".join(premise), quote_name(name), value)


def scale_rules(mapping: Mapping[Value, Value], fine: str, coarse: str, by_intervals: bool) -> Iterator[str]:
    """Rules that give each fine value its coarse one. With `by_intervals` they cover the numbers in between too."""
    premises: dict[Value, list[str]] = {}
    if by_intervals:
        numbers = sorted(value for value in mapping if isinstance(value, int | float))
        runs = [list(run) for _, run in groupby(numbers, mapping.__getitem__)]
        ends = [threshold_between(lower[-1], upper[0]) for lower, upper in pairwise(runs)]
        for run, test in zip(runs, _intervals(fine, ends), strict=False):
            premises.setdefault(mapping[run[0]], []).append(test)
    else:
        members: dict[Value, list[Value]] = {}
        for value, coarser in mapping.items():
            members.setdefault(coarser, []).append(value)
        premises = {coarser: [f"{quote_name(fine)} in ({_listed(finer)})"] for coarser, finer in members.items()}
    return _concluding(coarse, [(" or ".join(tests), value) for value, tests in premises.items() if value is not None])


def _declaration(result: ThreeWay, name: str, after: Sequence[str], declared: Declarations) -> Iterator[str]:
    original, values = declared.attributes.get(name), _occurring(column_of(result.scaled.table, name))
    is_number = _is_number(result, name) or not values
    if original and _is_in_a_scale(name, declared):
        is_number, values = original.kind == "number", list(original.values)
    yield f"attribute {quote_name(name)}: {'number' if is_number else _listed(values)}"
    for keyword, text in {"ask": original.question, "unit": original.unit}.items() if original else ():
        if text:
            yield f"  {keyword} {quote_text(text)}"
    if after:
        yield f"  ask after {', '.join(map(quote_name, dict.fromkeys(after)))}"


def _derivation(result: ThreeWay, fine: str, coarse: str, declared: Declarations) -> Iterable[str]:
    table = result.scaled.table
    if column_of(table, coarse).missing_code is not None:
        return ()  # "unknown" is then one of its values, which no rule can conclude
    for scale in declared.scales:
        if (scale.fine.name, scale.coarse.name) == (fine, coarse):
            return _concluding(coarse, [(str(condition), value) for condition, value in scale.rows])
    return scale_rules(coarsening(table, fine, coarse, allow_gaps=True), fine, coarse, _is_number(result, fine))


def _concluding(coarse: str, rows: Iterable[tuple[str, Value]]) -> Iterator[str]:
    for count, (premise, value) in enumerate(rows, 1):
        yield _rule(f"{coarse}_scale_{count}", premise, quote_name(coarse), value)


def _deciding(result: ThreeWay) -> list[tuple[int, Stage]]:
    numbered = enumerate(result.stages, 1)
    return [(number, stage) for number, stage in numbered if stage.counts[Action.ACCEPT] + stage.counts[Action.REJECT]]


def _tests(result: ThreeWay, name: str) -> dict[Value, str]:
    """For each value that a block can show for a column, the condition that a case has it."""
    column, subject = column_of(result.scaled.table, name), quote_name(name)
    if (thresholds := result.thresholds.get(name)) is None:
        tests = {value: f"{subject} = {quote_value(value)}" for value in column.values}
    else:
        tests = dict(zip(cut_column(column, thresholds).values, _intervals(name, thresholds), strict=False))
    # Where the table has empty cells, "unknown" is one more value, and so it must fail the tests for the others.
    guard = "" if column.missing_code is None else f"{subject} is not unknown and "
    return {value: guard + test for value, test in tests.items()} | {None: f"{subject} is unknown"}


def _intervals(name: str, thresholds: Sequence[float]) -> list[str]:
    subject, ends = quote_name(name), [quote_value(threshold) for threshold in thresholds]
    if not ends:
        return [f"{subject} is not unknown"]
    inner = [f"{subject} > {low} and {subject} <= {high}" for low, high in pairwise(ends)]
    return [f"{subject} <= {ends[0]}", *inner, f"{subject} > {ends[-1]}"]


def _rule(name: str, premise: str, subject: str, value: Value) -> str:
    return f"rule {quote_name(name)}: {f'if {premise} then ' if premise else ''}{subject} = {quote_value(value)}"


def _is_number(result: ThreeWay, name: str) -> bool:
    column = column_of(result.scaled.table, name)
    return name in result.thresholds or (column.numbers is not None and not has_few_values(column))


def _is_in_a_scale(name: str, declared: Declarations) -> bool:
    return any(name in (scale.fine.name, scale.coarse.name) for scale in declared.scales)


def _occurring(column: Column) -> list[Value]:
    return [value for value in column.values if value is not None]


def _listed(values: Sequence[Value]) -> str:
    return ", ".join(map(quote_value, values))


def _fresh(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_"
    return name
