import pytest


@pytest.mark.parametrize(
    ("problem", "size"), [("vertex-cover", 14), ("independent-set", 20), ("clique", 5), ("dominating-set", 4)]
)
def test_json(run_json, problem, size):
    found = run_json("graph", problem, "karate_club")
    assert (len(found["solution"]), found["size"], found["lower_bound"], found["status"]) == (
        size,
        size,
        size,
        "optimal",
    )


def test_weights_count_only_when_asked_for(run, run_json, tmp_path):
    (path := tmp_path / "path.clq").write_text("p edge 3 2\nn 2 5\ne 1 2\ne 2 3\n")
    assert "only with --weight" in run("graph", "vertex-cover", path).stdout
    assert run_json("graph", "vertex-cover", path)["solution"] == [2]
    assert run_json("graph", "vertex-cover", path, "--weight", "weight")["solution"] == [1, 3]
    assert run_json("graph", "vertex-cover", path, "--weight", "weight", "--cost", "1=4.5")["solution"] == [2]
    assert "unknown node '9'" in run("graph", "vertex-cover", path, "--cost", "9=1", code=2).stderr


def test_directions(run, run_json, tmp_path):
    (path := tmp_path / "arcs.txt").write_text("a b\nb c\na c\n")
    assert run_json("graph", "hamiltonian-cycle", path)["size"] == 3
    assert run_json("graph", "hamiltonian-cycle", path, "--directed")["status"] == "no"
    assert "--undirected" in run("graph", "clique", path, "--directed", code=2).stderr


def test_a_time_limit_is_not_an_error(run):
    assert "not proved minimum: out of time" in run("graph", "dominating-set", "tutte", "--time-limit", 0).stdout
    assert "none is ruled out" in run("graph", "hamiltonian-cycle", "tutte", "--time-limit", 0).stdout


def test_the_empty_graph(run_json, tmp_path):
    (path := tmp_path / "empty.gr").write_text("p ds 0 0\n")
    assert run_json("graph", "clique", path, "--plot", tmp_path / "empty.svg")["solution"] == []


def test_the_picture_marks_the_solution(run, tmp_path):
    from roughcut.solver.pictures import ORANGE

    run("graph", "clique", "karate_club", "--plot", tmp_path / "clique.svg")
    assert (tmp_path / "clique.svg").read_text().count(f"fill: {ORANGE}") == 5
