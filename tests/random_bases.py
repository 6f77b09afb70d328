"""Random knowledge bases and cases, and a naive evaluator that follows the manual word for word."""

import math
import operator

from roughcut.kb.conditions import Among, And, Comparison, IsTerm, IsUnknown, Not, Or

DECLARATIONS = """
attribute a: yes, no
attribute b: yes, no
attribute colour: red, green, blue
attribute signs: any of cough, rash
attribute size: number 0..10
  term small = falling(2, 2, 0.1)
  term large = rising(8, 2, 0.1)
attribute middle: low, high
attribute tags: any of first, second
attribute result: one, two, three
goal middle, tags, result
"""
ANSWERS = {
    "a": ["yes", "no"],
    "b": ["yes", "no"],
    "colour": ["red", "green", "blue"],
    "signs": ["none", "cough", "rash", "cough, rash"],
    "size": [0, 3, 5, 7.5, "small", "large"],
}
CRISP_TESTS = [
    *("a = yes", "a = no", "b = yes", "b != yes", "colour = red", "colour in (green, blue)", "signs = cough"),
    *("signs = rash", "size < 5", "size in 3..7", "size * 2 >= 10", "a is unknown"),
]
# Each conclusion, and the tests that the later ones may then use.
CHAIN = [
    (["middle = low", "middle = high"], ["middle = low", "middle != high", "middle is unknown"]),
    (["tags = first"], ["tags = first"]),
    (["tags = second"], ["tags = second"]),
    (["result = one", "result = two", "result = three"], []),
]
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


def random_rules(rng):
    """Half of the bases have only certain rules and crisp tests, which the engine runs as bits."""
    graded = rng.random() < 0.5
    tests = CRISP_TESTS + ["size is small", "size is large"] * graded
    factors = [1, 1, 1, 1, -1] + [0.9, 0.5, 0.5, 0.1, -0.5] * graded

    def condition(depth):
        if depth == 0 or rng.random() < 0.4:
            return rng.choice(tests)
        if rng.random() < 0.2:
            return f"not {condition(depth - 1)}"
        return "(" + rng.choice([" and ", " and ", " or "]).join(condition(depth - 1) for _ in range(2)) + ")"

    rules = []
    for conclusions, further in CHAIN:
        for _ in range(rng.randint(1, 4)):
            rules.append(
                f"rule r{len(rules)}: if {condition(2)} then {rng.choice(conclusions)} cf {rng.choice(factors)}"
            )
        tests = tests + further * 2
    return rules


def random_case(rng, answered=0.7):
    return {name: rng.choice([*answers, "unknown"]) for name, answers in ANSWERS.items() if rng.random() < answered}


def naive_value(kb, facts, attribute, value):
    """The lower and upper degree of one value. `facts` are as `kb.read_facts` gives them."""
    answer = facts.get(attribute.name)
    if answer is not None:
        return (float(value in answer if attribute.kind == "any_of" else value == answer),) * 2
    if attribute not in kb.derived:
        return 0, 1
    rules = [rule for rule in kb.derived[attribute] if rule.value == value]

    def evidence(sign, bound):
        total = 0
        for rule in rules:
            passed = max(sign * rule.cf, 0) * naive_degree(kb, facts, rule.premise)[bound]
            total = 1 if passed == 1 else total + passed - total * passed
        return total

    def net(pro, contra):
        return (pro - contra) / (1 - min(pro, contra)) if pro > contra else 0

    return net(evidence(1, 0), evidence(-1, 1)), net(evidence(1, 1), evidence(-1, 0))


def naive_degree(kb, facts, condition):
    match condition:
        case And(parts) | Or(parts):
            pick = min if isinstance(condition, And) else max
            return tuple(map(pick, zip(*(naive_degree(kb, facts, part) for part in parts), strict=True)))
        case Not(part):
            lower, upper = naive_degree(kb, facts, part)
            return 1 - upper, 1 - lower
        case Among(attribute, values):
            return tuple(map(max, zip(*(naive_value(kb, facts, attribute, value) for value in values), strict=True)))
        case IsUnknown(attribute) if attribute in kb.derived:
            lower, upper = naive_degree(kb, facts, Among(attribute, attribute.values, None))
            return float(upper < kb.threshold - 1e-9), float(lower < kb.threshold - 1e-9)
        case IsUnknown(attribute):
            return (float(facts[attribute.name] is None),) * 2 if attribute.name in facts else (0, 1)
    size = facts.get("size")
    if isinstance(condition, IsTerm) and size is not None:
        concept = condition.attribute.terms[condition.term]
        return (float(size == condition.term) if isinstance(size, str) else concept.certainty(size),) * 2
    if isinstance(condition, Comparison) and isinstance(size, int | float):
        factor = 2 if "*" in str(condition) else 1
        return (float(SIGNS[condition.operator](size * factor, condition.right)),) * 2
    return 0, 1


def close(first, second):
    return all(math.isclose(a, b, abs_tol=1e-7) for a, b in zip(first, second, strict=True))
