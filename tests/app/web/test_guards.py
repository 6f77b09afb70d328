import socket

import httpx2
import pytest
from roughcut.app.web.bodies import MOST_BYTES
from roughcut.kb.knowledge_base import KnowledgeBase


@pytest.mark.parametrize("path", ["/", "/rules", "/api/knowledge-base", "/static/style.css"])
def test_only_its_own_names_are_answered(client, path):
    def status(host):
        return client.get(path, headers={"host": host}).status_code

    assert {status(host) for host in ["localhost", "LOCALHOST:1", "127.0.0.1:8000", "[::1]:8000"]} == {200}
    assert {status(host) for host in ["other.example", "localhost.other.example", "[", ""]} == {400}


def test_more_names_can_be_allowed(connect, flu):
    assert connect(flu, hosts=["Clinic.example"]).get("/", headers={"host": "clinic.example:80"}).status_code == 200


@pytest.mark.parametrize(
    ("origin", "status"), [("http://localhost:8000", 200), ("http://a.example", 403), ("null", 403)]
)
def test_pages_of_other_sites_are_refused(client, origin, status):
    response = client.post("/api/consult", json={}, headers={"origin": origin})
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


def test_no_reply_may_be_stored_or_framed(client):
    for response in client.get("/"), client.post("/", json={}), client.get("/nothing"):
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["content-security-policy"].count("frame-ancestors 'none'") == 1


def test_the_size_of_a_request_is_limited_even_if_it_is_not_declared(client):
    assert client.post("/api/consult", content=b"{}".ljust(MOST_BYTES)).status_code == 200
    assert client.post("/api/consult", content=b"{}".ljust(MOST_BYTES + 1)).status_code == 413
    assert client.post("/", content=iter([b" " * MOST_BYTES, b"{}"])).status_code == 413


@pytest.mark.parametrize(
    "path", ["/flu.kb", "/static/", "/static/%2e%2e/server.py", "/static/..%2ftemplates/base.html"]
)
def test_no_other_file_is_served(client, path):
    assert client.get(path).status_code == 404


def test_a_failure_is_logged_without_the_answers(client, monkeypatch, caplog):
    def fail(self, answers, goals):
        raise KeyError(answers)

    secret = "ninety-nine"
    monkeypatch.setattr(KnowledgeBase, "consult", fail)
    response = client.post("/api/consult", json={"answers": {"age": secret}})
    assert (response.status_code, list(response.json())) == (500, ["error"])
    assert "KeyError" in caplog.text
    assert secret not in caplog.text


def test_the_command_listens_on_loopback_logs_nothing_and_stops_on_ctrl_c(serve, flu):
    server = serve(flu)
    assert server.url.startswith("http://127.0.0.1:")
    with httpx2.Client(base_url=server.url, trust_env=False) as client:
        assert client.post("api/consult", json={"answers": {"age": 77}}).status_code == 200
        assert client.post("api/consult", json={"answers": {"age": 777}}).status_code == 422
        assert (server.stop().strip(), server.process.returncode) == ("interrupted", 130)


def test_the_command_explains_why_it_cannot_start(run, flu, kb_file):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in run("serve", flu, "--port", taken.getsockname()[1], code=2).stderr
    assert "test.kb:1:6" in run("serve", kb_file("goal flu"), code=2).stderr
    assert "standard input" in run("serve", "-", code=2).stderr
