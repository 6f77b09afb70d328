"""The inference engine beside CLIPS (clipspy) and zen-engine.

Each rule base has three equal layers of rules with 3 to 5 conditions, over 50 yes-or-no inputs. Ten rules conclude each
attribute, and those of the last layer are the goals. A case gives all 50 facts, and its time includes reading every
goal. All three engines must reach the same conclusions, or the suite stops.

CLIPS gets ordered facts, asserted by one `eval`, and is reset between cases. zen-engine gets one expression node a
layer. Timed cases are new to every engine. A batch is a pandas frame of text, with each goal read as a column; the
peers have no batch mode, so their time is that of one case. Loading starts from a file and ends ready to diagnose.

Two variations give each rule a certainty factor; in the second, each conclusion is also one of four values. CLIPS keeps
each value's doubt in a global, and fires the layers in order by salience. Both engines must pick the same values.
"""

import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import roughcut

from ..harness import Figure, faster, seconds

INPUTS = 50
LAYERS = 3
RULES_AN_ATTRIBUTE = 10
BATCH = 10_000
VALUES = ("yes", "low", "medium", "high")

Case = dict[str, str]
Solver = Callable[[Case], dict[str, Any]]


class Rule(NamedTuple):
    layer: int
    tests: list[tuple[str, str]]
    conclusion: str
    value: str = "yes"
    cf: float = 1


def layered_rules(count: int, seed: int = 0) -> list[Rule]:
    """After the first layer, a rule tests one or two conclusions of the layer before, and inputs for the rest."""
    rng = random.Random(seed)
    width = count // LAYERS // RULES_AN_ATTRIBUTE
    rules = []
    for number in range(count):
        layer = number % LAYERS
        tests = [(f"h{layer - 1}_{n}", "yes") for n in rng.sample(range(width), rng.randint(1, 2) if layer else 0)]
        tests += [
            (f"x{n}", rng.choice(["yes", "no"])) for n in rng.sample(range(INPUTS), rng.randint(3, 5) - len(tests))
        ]
        rules.append(Rule(layer, tests, f"h{layer}_{number // LAYERS % width}"))
    return rules


def with_certainty(rules: Sequence[Rule], values: Sequence[str]) -> list[Rule]:
    """Each rule gets a certainty factor, and tests and concludes these values of the derived attributes."""
    rng = random.Random(3)
    return [
        rule._replace(
            tests=[(name, value if name.startswith("x") else rng.choice(values)) for name, value in rule.tests],
            value=rng.choice(values),
            cf=rng.randint(60, 99) / 100,
        )
        for rule in rules
    ]


def random_cases(count: int, seed: int = 1) -> list[Case]:
    rng = random.Random(seed)
    return [{f"x{n}": rng.choice(["yes", "no"]) for n in range(INPUTS)} for _ in range(count)]


def goals_of(rules: Sequence[Rule]) -> list[str]:
    return sorted({rule.conclusion for rule in rules if rule.layer == LAYERS - 1})


def kb_text(rules: Sequence[Rule]) -> str:
    values = ", ".join(sorted({"yes", "no", *(rule.value for rule in rules)}, reverse=True))
    lines = [f"attribute x{n}: yes, no" for n in range(INPUTS)]
    lines += [f"attribute {name}: {values}" for name in sorted({rule.conclusion for rule in rules})]
    for number, rule in enumerate(rules):
        premise = " and ".join(f"{name} = {value}" for name, value in rule.tests)
        cf = f" cf {rule.cf}" if rule.cf != 1 else ""
        lines.append(f"rule r{number}: if {premise} then {rule.conclusion} = {rule.value}{cf}")
    return "\n".join([*lines, f"goal {', '.join(goals_of(rules))}", ""])


def clips_text(rules: Sequence[Rule]) -> str:
    lines = ["(defglobal ?*found* = (create$))"]
    for number, rule in enumerate(rules):
        premise = " ".join(f"({name} {value})" for name, value in rule.tests)
        lines.append(f"(defrule r{number} {premise} => (assert ({rule.conclusion} yes)))")
    lines += [f"(defrule {goal} ({goal} yes) => (bind ?*found* ?*found* {goal}))" for goal in goals_of(rules)]
    return "\n".join(lines)


def load_ours(path: Path) -> Solver:
    kb = roughcut.load(path)
    return lambda case: {goal: value for goal, outcome in kb.diagnose(case).items() if (value := outcome.value)}


def load_clips(path: Path) -> Solver:
    import clips

    environment = clips.Environment()
    environment.load(str(path))

    def solve(case: Case) -> set[str]:
        facts = " ".join([f"({name} {value})" for name, value in case.items()])
        return dict.fromkeys(environment.eval(f"(progn (reset) (assert {facts}) (run) ?*found*)"), "yes")

    return solve


def load_clips_with_certainty(rules: Sequence[Rule]) -> Solver:
    import clips

    environment = clips.Environment()
    subjects = {(rule.conclusion, rule.value) for rule in rules} | {test for rule in rules for test in rule.tests}
    doubts = {(name, value): f"?*{name}-{value}*" for name, value in subjects if name.startswith("h")}
    environment.build(f"(defglobal ?*found* = (create$) {' '.join(f'{doubt} = 1.0' for doubt in doubts.values())})")
    for number, rule in enumerate(rules):
        premise = " ".join(f"({name} {value})" for name, value in rule.tests)
        worst = " ".join(doubts[test] for test in rule.tests if test in doubts)
        evidence, doubt = (
            f"(* {rule.cf} (- 1 (max {worst})))" if worst else rule.cf,
            doubts[rule.conclusion, rule.value],
        )
        actions = f"(bind {doubt} (* {doubt} (- 1 {evidence}))) (assert ({rule.conclusion} {rule.value}))"
        environment.build(f"(defrule r{number} (declare (salience {LAYERS - rule.layer})) {premise} => {actions})")
    for (name, value), doubt in doubts.items():
        if name.startswith(f"h{LAYERS - 1}"):
            report = f"(bind ?*found* ?*found* {doubt} {name} {value})"
            environment.build(f"(defrule {name}-{value} ({name} {value}) => {report})")

    def solve(case: Case) -> dict[str, Any]:
        facts = " ".join([f"({name} {value})" for name, value in case.items()])
        found = environment.eval(f"(progn (reset) (assert {facts}) (run) ?*found*)")
        least, leaders = dict[str, float](), {}
        for doubt, goal, value in sorted(zip(found[::3], found[1::3], found[2::3], strict=True)):
            if goal not in least and doubt < 0.8 + 1e-9:
                least[goal], leaders[goal] = doubt, value
            elif doubt < least.get(goal, 0) + 1e-9:
                leaders.pop(goal, None)  # a tie
        return leaders

    return solve


def load_zen(rules: Sequence[Rule]) -> Solver:
    import zen

    nodes: list[dict[str, object]] = [{"id": "in", "name": "in", "type": "inputNode"}]
    for layer in range(LAYERS):
        premises: dict[str, list[str]] = {}
        for rule in rules[layer::LAYERS]:
            tests = (f"{name} == '{value}'" if name.startswith("x") else name for name, value in rule.tests)
            premises.setdefault(rule.conclusion, []).append(f"({' and '.join(tests)})")
        expressions = [{"id": name, "key": name, "value": " or ".join(each)} for name, each in premises.items()]
        content = {"expressions": expressions, "passThrough": layer < LAYERS - 1}
        nodes.append({"id": f"l{layer}", "name": f"l{layer}", "type": "expressionNode", "content": content})
    nodes.append({"id": "out", "name": "out", "type": "outputNode"})
    edges = [{"id": str(n), "sourceId": nodes[n]["id"], "targetId": nodes[n + 1]["id"]} for n in range(LAYERS + 1)]
    decision = zen.ZenEngine().create_decision(json.dumps({"nodes": nodes, "edges": edges}))
    return lambda case: {goal: "yes" for goal, holds in decision.evaluate(case)["result"].items() if holds}


def per_case(solve: Solver, cases: Sequence[Case]) -> tuple[float, list[dict[str, Any]]]:
    """The time a case in the quickest fifth of the cases, and every case's conclusions."""
    times, conclusions = [], []
    for part in (cases[start::5] for start in range(5)):
        started = time.perf_counter()
        conclusions += [solve(case) for case in part]
        times.append((time.perf_counter() - started) / len(part))
    return min(times), conclusions


def speed_figures(path: Path, rules: Sequence[Rule], solvers: dict[str, Solver], kind: str = "") -> Iterator[Figure]:
    import pandas

    count, cases = len(rules), random_cases(BATCH)
    title, timed_cases = f"{count:,} rules{kind}", cases[: min(1_000_000 // count, 2000)]
    path.write_text(kb_text(rules))
    ours, expected = per_case(load_ours(path), timed_cases)
    peers = {}
    for name, solve in solvers.items():
        peers[name], conclusions = per_case(solve, timed_cases)
        if conclusions != expected or not any(expected):
            raise AssertionError(f"{name} reached other conclusions on {title}")
    best = min(peers, key=peers.__getitem__)
    note = ", ".join(f"{name} {took * 1e6:,.0f} µs" for name, took in peers.items())
    yield faster(f"one case, {title}", ours, peers[best], best, 10 if count >= 10_000 else 2, note)

    kb, frame, goals = roughcut.load(path), pandas.DataFrame(cases), goals_of(rules)

    def batch() -> dict[str, list[str | None]]:
        diagnoses = kb.diagnose_many(frame)
        return {goal: diagnoses.column(goal) for goal in goals}

    columns = batch()
    order = [case for start in range(5) for case in range(start, len(timed_cases), 5)]
    if [{goal: columns[goal][case] for goal in goals if columns[goal][case]} for case in order] != expected:
        raise AssertionError(f"the batch reached other conclusions on {title}")
    yield faster(f"a case in a batch of {BATCH:,}, {title}", seconds(batch) / BATCH, peers[best], best, 100)


def rule_figures(folder: Path, count: int) -> Iterator[Figure]:
    rules, ours_file, clips_file = layered_rules(count), folder / "rules.kb", folder / "rules.clp"
    clips_file.write_text(clips_text(rules))
    yield from speed_figures(ours_file, rules, {"CLIPS": load_clips(clips_file), "zen-engine": load_zen(rules)})
    if count >= 10_000:
        loads = seconds(lambda: load_ours(ours_file), 3, 4), seconds(lambda: load_clips(clips_file), 3, 4)
        yield faster(f"loading {count:,} rules", *loads, "CLIPS", 1 / 5)
        for kind, values in {
            " with certainty factors": VALUES[:1],
            " with certainty factors and four values": VALUES,
        }.items():
            varied = with_certainty(rules, values)
            yield from speed_figures(ours_file, varied, {"CLIPS": load_clips_with_certainty(varied)}, kind)


def table_figure(folder: Path, rows: int = 100_000, columns: int = 21) -> Figure:
    rng = random.Random(2)
    words = ["yes", "no", "low", "medium", "high", "very_high"]
    lines = [[f"a{n}" for n in range(columns)], *(rng.choices(words, k=columns) for _ in range(rows))]
    csv_file, kb_file = folder / "table.csv", folder / "table.kb"
    csv_file.write_text("".join(",".join(line) + "\n" for line in lines))
    body = "".join("  | " + " | ".join(f"{cell:9}" for cell in line) + " |\n" for line in lines)
    kb_file.write_text(f"table cases -> a{columns - 1}\n{body}")
    ours, peer = seconds(lambda: roughcut.load(kb_file)), seconds(lambda: roughcut.read_table(csv_file))
    return faster(
        f"loading an inline table of {rows:,} rows and {columns} columns",
        ours,
        peer,
        "read_table on the same CSV",
        1 / 3,
    )


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for count in (100, 1_000, 10_000):
            yield from rule_figures(Path(folder), count)
        yield table_figure(Path(folder))
