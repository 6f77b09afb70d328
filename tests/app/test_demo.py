import pytest

FINDINGS = {
    "sat-to-reduct": "9 nodes and 15 edges",
    "sat-to-cycle": "41 nodes and 97 arcs",
    "sat-to-subset-sum": "total 1 1 1 4 4 4",
    "one-solver": "independent set 14 clique 14 set cover 14 dominating set 14 minimum reduct 14",
    "self-reduction": "the true variables are {x1, x2}",
    "vertex-cover": "rounding, cycle of 21 21 11",
    "set-cover": "greedy, 2 × 7 3 2",
    "k-center": "k = 1 2 1 2 2",
    "load-balancing": "longest first 11 9 1.22 1.22",
    "knapsack": "ε = 0.5 40 40",
    "intervals": "this order takes 3. Earliest finish first takes 4",
    "max-flow": "10 units flow",
}


def test_all_are_listed(run, run_json):
    assert [demo["name"] for demo in run_json("demo")["demos"]] == list(FINDINGS)
    assert all(name in run("demo").stdout for name in FINDINGS)


@pytest.mark.parametrize("name", FINDINGS)
def test_each_reaches_its_finding(run, run_json, name):
    assert FINDINGS[name] in " ".join(run("demo", name).stdout.split())
    assert len(run_json("demo", name)["steps"]) > 1


@pytest.mark.parametrize("name", ["sat-to-reduct", "sat-to-cycle", "intervals", "max-flow"])
def test_pictures(run, tmp_path, name):
    run("demo", name, "--plot", tmp_path / "demo.svg")
    assert "<svg" in (tmp_path / "demo.svg").read_text()


@pytest.mark.parametrize("name", ["sat-to-reduct", "sat-to-cycle", "sat-to-subset-sum"])
def test_an_unsatisfiable_formula_of_ones_own(run_json, tmp_path, name):
    (path := tmp_path / "no.cnf").write_text("p cnf 2 3\n1 2 0\n-1 0\n-2 0\n")
    assert "unsatisfiable" in run_json("demo", name, path)["steps"][-1]["text"]


def test_mistakes(run):
    assert "did you mean 'knapsack'" in run("demo", "napsack", code=2).stderr
    assert "takes no input" in run("demo", "knapsack", "petersen", code=2).stderr
