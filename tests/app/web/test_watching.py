import threading
from types import SimpleNamespace

from roughcut.app.web import watching
from roughcut.app.web.jobs import Jobs

ATTRIBUTES = "attribute a: yes, no\nattribute b: yes, no\n"


def conclusion(client):
    reply = client.post("/api/diagnose", json={"answers": {"a": "yes"}}).json()
    return reply["goals"]["b"]["value"], reply["stale"]


def test_a_saved_include_is_read_again(connect, kb_file):
    kb_file("rule r: if a = yes then b = yes", "rules.kb")
    client = connect(kb_file(ATTRIBUTES + 'include "rules.kb"'))
    version = client.get("/api/version").json()
    assert (conclusion(client), client.get("/api/version").json()) == (("yes", False), version)
    kb_file("rule r: if a = yes then b = no", "rules.kb")
    assert conclusion(client) == ("no", False)
    assert client.get("/api/version").json() != version


def test_the_last_good_rules_stay_while_the_file_is_broken_or_gone(connect, kb_file):
    client = connect(path := kb_file(ATTRIBUTES + "rule r: if a = yes then b = yes"))
    kb_file(ATTRIBUTES + "rule r: if a = yes then b = nope")
    assert conclusion(client) == ("yes", True)
    assert "test.kb:3:" in client.get("/api/knowledge-base").json()["errors"][0]
    path.unlink()
    assert conclusion(client) == ("yes", True)
    assert "cannot read the file" in client.get("/rules").text
    kb_file(ATTRIBUTES + "rule r: if a = yes then b = no")
    assert conclusion(client) == ("no", False)


def test_a_missing_include_is_found_once_it_exists(connect, kb_file, monkeypatch):
    monkeypatch.setattr(watching, "time", SimpleNamespace(monotonic=lambda: now))
    now = 0
    client = connect(kb_file(ATTRIBUTES + "rule r: if a = yes then b = yes"))
    kb_file(ATTRIBUTES + 'include "later.kb"')
    version = client.get("/api/version").json()
    now = 5
    assert (client.get("/api/version").json(), version["stale"]) == (version, True)
    kb_file("rule r: if a = yes then b = no", "later.kb")
    now = 10
    assert conclusion(client) == ("no", False)


def test_a_job_runs_once_and_a_waiting_one_can_be_dropped():
    jobs, started, release = Jobs(), threading.Event(), threading.Event()
    first = jobs.start("first", lambda: started.set() or release.wait())
    started.wait()
    second = jobs.start("second", list)
    jobs.cancel()
    release.set()
    assert (first.result(), second.cancelled()) == (True, True)
    assert jobs.start("first", list) is first
