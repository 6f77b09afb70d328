import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import roughcut
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

CASE = {"headache": "yes", "temperature": 38.2, "age": 70}


def post(client, operation, status=200, **body):
    response = client.post(f"/api/{operation}", content=json.dumps(body))
    assert response.status_code == status, response.text
    return response.json()


def test_a_whole_consultation_agrees_with_the_library(client, flu):
    answers = {}
    while question := (step := post(client, "consult", answers=answers))["question"]:
        answers[question["name"]] = CASE[question["name"]]
    assert answers == CASE
    assert step["goals"] == roughcut.load(flu).diagnose(CASE).to_json()["goals"]
    assert [candidate["value"] for candidate in step["ranking"]["advice"]] == ["rest", "see_doctor"]


def test_users_do_not_see_each_other(client):
    def ask(age):
        return post(client, "consult", answers={"age": age})["answers"]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(40))) == [{"age": age} for age in range(40)]
    assert post(client, "consult")["answers"] == {}


def test_explanations(client):
    assert post(client, "why", answers={"temperature": "high"})["attribute"] == "headache"
    assert post(client, "how", answers=CASE, name="flu")["value"] == "yes"
    changes = post(client, "why-not", answers=CASE, name="flu", value="no")["steps"][-1]
    assert list(changes["changed"]) == ["temperature"]


def test_requests_and_replies_fit_the_description(client):
    description = client.get("/openapi.json").json()
    validate(description)

    def fits(document, part):
        schema = part["content"]["application/json"]["schema"] | {"components": description["components"]}
        return Draft202012Validator(schema).is_valid(document)

    extras = {"/api/how": {"name": "advice"}, "/api/why-not": {"name": "flu", "value": "no"}}
    assert len(description["paths"]) == 7
    for path, methods in description["paths"].items():
        if "get" in methods:
            assert fits(client.get(path).json(), methods["get"]["responses"]["200"]), path
            continue
        for answers, status in ({"headache": "yes", "age": None}, 200), ({"age": 121}, 422):
            body = {"answers": answers, **extras.get(path, {})}
            response = client.post(path, json=body)
            assert response.status_code == status
            assert fits(body, methods["post"]["requestBody"]) == (status == 200)
            assert fits(response.json(), methods["post"]["responses"][str(status)]), path


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"answers": {"headake": "yes"}}, "did you mean 'headache'?"),
        ({"answers": {"age": "old"}}, "a number from 0 to 120"),
        ({"answers": {"age": [1, 2]}}, "age"),
        ({"answers": {"age": {"years": 3}}}, "answers must be an object"),
        ({"answers": {"age": 10**400}}, "answers must be an object"),
        ({"answers": {"age": "9" * 20_000}}, "up to 10,000 characters"),
        ({"answers": {"\ud800": 1}}, "unknown attribute"),
        ({"answers": ["age"]}, "answers must be an object"),
        ({"answer": {}}, "did you mean 'answers'?"),
        ({"goals": "flu"}, "a list of names"),
        ({"goals": ["age"]}, "unknown goal"),
    ],
)
def test_what_does_not_fit_is_named(client, body, message):
    assert message in post(client, "consult", 422, **body)["error"]


def test_a_missing_field_is_named(client):
    assert "'value'" in post(client, "why-not", 422, name="flu")["error"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff", b"[" * 100_000, b'{"answers": {"age": NaN}}', b'{"answers": {"age": 1, "age": 2}}']
)
def test_what_is_not_json_is_refused(client, body):
    response = client.post("/api/consult", content=body)
    assert (response.status_code, list(response.json())) == (400, ["error"])
