import json
import re
import string
from html import unescape
from importlib.resources import files

import pytest
from roughcut.app.web.rendering import FOLDER

EXAMPLES = sorted(path for path in (files("roughcut.kb") / "examples").iterdir() if path.name.endswith(".kb"))


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def finished(client, path):
    """A page, once its slow work is done."""
    return next(page for _ in range(240) if "aria-busy" not in (page := client.get(path)).text)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_every_example_can_be_consulted_and_drawn(connect, path):
    client, answers = connect(path), {}
    while question := client.post("/api/consult", json={"answers": answers}).json()["question"]:
        assert question["text"] in words(client.post("/", json={"answers": answers, "open": ["why", "how-1"]}))
        answers[question["name"]] = next(iter(question["choices"]), None)
    assert 'data-action="print"' in client.post("/", json={"answers": answers}).text
    assert '<a class="goal"' in client.get("/graph").text


def test_each_status_is_put_in_words(connect, kb_file, client):
    def page(client, **answers):
        return words(client.post("/", json={"answers": answers}))

    assert "tell these apart: yes, no" in page(client, headache="no", temperature="high")
    assert "more must be known about: headache" in page(client, headache=None, temperature="high", age=3)
    rules = "rule p: if a = yes then b = yes\nrule q: if a = yes then b = no"
    other = connect(kb_file(f"attribute a: yes, no\nattribute b: yes, no\n{rules}"))
    assert "disagree: p, q" in page(other, a="yes")
    assert "No rule gives it a value" in page(other, a="no")


def test_a_goal_that_no_rule_concludes_is_asked_and_has_no_why_not(connect, kb_file):
    page = words(connect(kb_file("attribute a: yes, no\ngoal a")).post("/", json={"open": ["why", "how-1", "not-1-0"]}))
    assert "Question 1" in page
    assert "Why not" not in page


def test_only_the_fresh_answer_has_to_fit(client):
    answers = {"age": 500, "gone": ["x"], "temperature": "normal"}
    assert words(client.post("/", json={"answers": answers})).count("no longer takes this answer") == 2
    assert client.post("/", json={"answers": answers, "fresh": "age"}).status_code == 422


def test_a_long_chain_is_explained(connect, kb_file):
    lines = [f"attribute a{n}: yes, no\nrule r{n}: if a{n - 1} = yes then a{n} = yes" for n in range(1, 200)]
    client = connect(kb_file("\n".join(["attribute a0: yes, no", *lines])))
    assert "rule r160" in words(client.post("/", json={"answers": {"a0": "yes"}, "open": ["how-1"]}))
    assert "too large to read" in words(client.get("/graph?name=a7"))


def test_rules_are_searched_and_paged(connect, kb_file):
    rules = "".join(f"rule r{n}: if x > {n} then y = yes\n" for n in range(250))
    client = connect(kb_file(f"attribute x: number\nattribute y: yes, no\n{rules}"))
    assert "201 to 250 of 250" in words(client.get("/rules?from=201"))
    assert "1 to 100 of 250" in words(client.get("/rules?from=nonsense"))
    assert re.findall(r"r\d+ if x > \d+", words(client.get("/rules?find=R249+yes"))) == ["r249 if x > 249"]


def test_checks_show_their_findings_and_say_if_they_were_cut_short(client, connect, flu):
    assert "muscle_pain never matters" in words(finished(client, "/checks"))
    assert "were not finished" in words(finished(connect(flu, time_limit=0), "/checks"))


def test_a_table_shows_its_reduct_significance_and_regions(client):
    page = words(finished(client, "/tables"))
    assert "proved minimum headachetemperature Size 2" in page
    assert "temperature 0.5 headache 0.125 muscle_pain 0" in page
    assert "yes 2e2, e3 4e5, e6, e7, e8" in page


def test_a_file_that_is_emptied_still_has_its_pages(client, flu):
    flu.write_text("")
    for path in "/rules", "/checks", "/graph", "/tables":
        assert "flu.kb" in words(finished(client, path))
    assert "no longer takes" in words(client.post("/", json={"answers": {"age": 3}}))


def test_every_phrase_has_its_chinese():
    def blanks(phrase):
        return [form for _, name, form, _ in string.Formatter().parse(phrase) if name is not None]

    chinese = json.loads((FOLDER / "zh-Hans.json").read_text("utf-8"))
    templates = "".join(path.read_text("utf-8") for path in (FOLDER / "templates").iterdir())
    assert {phrase for _, phrase in re.findall(r"""\b_\((["'])(.*?)\1""", templates)} <= chinese.keys()
    assert all(blanks(phrase) == blanks(translation) for phrase, translation in chinese.items())
