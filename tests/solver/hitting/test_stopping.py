"""A search that is stopped, resumed, or spread over a cluster gives true bounds and the same answers."""

import json
import os
import random
import signal

import pytest
import roughcut
from naive_roughsets import random_table
from roughcut import RoughcutError, minimum_reduct

TABLE = random_table(0, 420, 44)


@pytest.fixture(scope="module")
def answer():
    return minimum_reduct(TABLE)


def press_ctrl_c_after(moves):
    def progress(lower, upper):
        seen.append((lower, upper))
        if len(seen) > moves:
            raise KeyboardInterrupt

    seen = []
    return progress


@pytest.mark.parametrize("engine", ["sat", "search"])
@pytest.mark.parametrize("stop", [{"time_limit": 0}, {"time_limit": 0.02}, "ctrl-c"])
def test_a_stopped_search_gives_a_reduct_and_a_true_bound(answer, engine, stop):
    options = {"progress": press_ctrl_c_after(2)} if stop == "ctrl-c" else stop
    result = minimum_reduct(TABLE, engine=engine, **options)
    assert result.lower_bound <= answer.size <= result.size
    assert (result.status == "optimal") == (result.lower_bound == result.size)
    assert result.interrupted == (stop == "ctrl-c")
    assert roughcut.is_sufficient(TABLE, result.reduct)
    assert all(result.why().values())


def test_the_bounds_only_close(answer):
    seen = []
    minimum_reduct(TABLE, progress=lambda *bounds: seen.append(bounds))
    lowers, uppers = map(list, zip(*seen, strict=True))
    assert (lowers, uppers, seen[-1]) == (sorted(lowers), sorted(uppers, reverse=True), (answer.size, answer.size))


def test_a_search_resumes_in_the_middle_of_a_round(answer, tmp_path, monkeypatch):
    from roughcut.solver.hitting import search

    report, reports = search._report, []

    def stop_now_and_then(outcome, bounds):
        reports.append(outcome)
        work = report(outcome, bounds)
        if len(reports) % 40 == 0:
            raise KeyboardInterrupt
        return work

    monkeypatch.setattr(search, "_report", stop_now_and_then)
    path, left = tmp_path / "progress.json", []
    while (result := minimum_reduct(TABLE, checkpoint=path)).interrupted:
        left.append(len(json.loads(path.read_text())["parts"]["whole"]["pieces"]))
        assert len(left) < 50
    assert any(left)
    assert (result.size, result.status) == (answer.size, "optimal")


@pytest.mark.parametrize("seed", range(5))
def test_a_checkpoint_from_a_presolve_that_was_cut_short(seed, tmp_path):
    chance = random.Random(seed)
    sets = [chance.sample(range(40), chance.choice([2, 2, 3, 3, 4])) for _ in range(90)]
    results = [roughcut.minimum_hitting_set(sets, checkpoint=tmp_path / "c", time_limit=s) for s in (0, None, 0, None)]
    assert results[1] == results[3] == roughcut.minimum_hitting_set(sets)
    assert not any(set(result.solution).isdisjoint(members) for result in results for members in sets)


def test_a_checkpoint_is_only_for_its_own_problem(tmp_path):
    path = tmp_path / "progress.json"
    minimum_reduct(TABLE, checkpoint=path, time_limit=0)
    with pytest.raises(RoughcutError, match="another table or other options"):
        minimum_reduct(TABLE, checkpoint=path, costs={"a1": 2})
    path.write_text(path.read_text().replace('"lower": 1', '"lower": 99'))
    with pytest.raises(RoughcutError, match="damaged"):
        minimum_reduct(TABLE, checkpoint=path)


def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(RoughcutError, match="not a roughcut checkpoint"):
        minimum_reduct(TABLE, checkpoint=path)
    assert path.read_text() == "mine"


def test_a_cluster_gives_the_local_answer_even_if_a_worker_dies(answer, monkeypatch):
    distributed = pytest.importorskip("distributed")
    from roughcut.solver.hitting import cluster

    layout = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**layout) as workers, distributed.Client(workers) as client:
        assert minimum_reduct(TABLE, scheduler=workers.scheduler_address) == answer
        victims, wait = list(client.run(os.getpid).values())[:1], cluster._result

        def kill_then_wait(future, budget):
            while victims:
                os.kill(victims.pop(), signal.SIGKILL)
            return wait(future, budget)

        monkeypatch.setattr(cluster, "_result", kill_then_wait)
        assert minimum_reduct(TABLE, scheduler=client) == answer
        assert not victims

        def lose(future, budget):
            future.cancel()
            return wait(future, budget)

        monkeypatch.setattr(cluster, "_result", lose)
        with pytest.raises(RoughcutError, match="lost part of the search"):
            minimum_reduct(TABLE, scheduler=client)
