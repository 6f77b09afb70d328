"""The peer of the `clouds` suite, run in its own environment: reads the job as JSON, and prints its timings."""

import json
import sys

import fuzzylite as fl
import numpy as np

from ..harness import seconds

job = json.load(sys.stdin)


def terms() -> list[fl.Term]:
    return [fl.Gaussian(name, centre, job["width"]) for name, centre in job["centres"].items()]


x, y = (fl.InputVariable(name, minimum=0, maximum=100, terms=terms()) for name in "xy")
z = fl.OutputVariable(
    "z", minimum=0, maximum=100, aggregation=fl.Maximum(), defuzzifier=fl.Centroid(100), terms=terms()
)
rules = [fl.Rule.create(rule) for rule in job["rules"]]
block = fl.RuleBlock(conjunction=fl.Minimum(), implication=fl.Minimum(), activation=fl.General(), rules=rules)
engine = fl.Engine(input_variables=[x, y], output_variables=[z], rule_blocks=[block])


def infer(first: fl.Scalar, second: fl.Scalar) -> fl.Scalar:
    x.value, y.value = first, second
    engine.process()
    return z.value


cases = np.array(job["cases"])
singles = cases.T[: job["singles"]].tolist()
one = seconds(lambda: [infer(*case) for case in singles]) / len(singles)
json.dump({"one": one, "batch": seconds(lambda: infer(*cases)), "outputs": infer(*cases).tolist()}, sys.stdout)
