import re
from html import unescape

import pytest

TABLE = "a,b,c,d\n0,0,0,no\n0,1,1,yes\n1,0,1,yes\n1,1,0,no\n"


@pytest.fixture
def report(run, tmp_path):
    def report(text, *options):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        run("report", tmp_path / "t.csv", "-o", tmp_path / "t.html", *options)
        return (tmp_path / "t.html").read_text("utf-8")

    return report


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.partition("<main")[2])).split())


def test_it_has_the_reducts_and_rules_and_is_the_same_each_time(report):
    page = report(TABLE)
    assert "proved minimum c Size 1" in words(page)
    assert "Reducts 2 These are all of them. c a, b " in words(page)
    assert re.search(r"c (=|>) [\d.]+ yes 2 1 1", words(page))
    assert report(TABLE) == page


def test_it_needs_no_other_file_and_text_stays_text(report):
    page = report(TABLE.replace("c,", "<img src=x>,").replace("yes", "</style><script>"))
    assert "&lt;img src=x&gt;" in page
    assert not re.search(r'<img|<script|<link|url\(|@import|href="[^#]', page)


def test_what_is_cut_short_is_labelled(report):
    rows = [",".join(f"{row * 7919 * (column + 3) % 1009 % 3}" for column in range(40)) for row in range(200)]
    text = "\n".join([",".join(f"a{column}" for column in range(40)), *rows])
    page = words(report(text, "--time-limit", 0, "--method", "minimal"))
    for label in "not proved minimum", "Reducts at least", "time ran out before":
        assert label in page
    assert "These are all" not in page


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a,d\n0,x\n1,x\n1,x\n", [], "proved minimum the empty set"),
        ("a,b,d\n0,?,x\n0,1,y\n1,1,y\n", ["--missing", "tolerance"], "Dependency γ 0.333"),
        ("a,d\n" + "0,x\n" * 4 + "0,y\n1,y\n", ["--kind", "beta-lower", "--beta", "0.8"], "Dependency γ 1"),
        ("头痛,流感\n是,是\n否,否\n否,否\n", [], "已证明最小 头痛"),
    ],
)
def test_kinds_of_table(report, text, options, expected):
    assert expected in words(report(text, *options))


def test_it_never_replaces_its_input(run, tmp_path):
    (table := tmp_path / "t.csv").write_text(TABLE)
    assert "is an input" in run("report", table, "-o", table, code=2).stderr
    assert table.read_text() == TABLE


@pytest.mark.parametrize(("most_rows", "method"), [(8, "lem2"), (7, "boosted")])
def test_a_large_table_gets_the_default_learner(report, monkeypatch, most_rows, method):
    monkeypatch.setattr("roughcut.app.web.report.MOST_LEM2_ROWS", most_rows)
    assert f"Learned by {method}" in words(report("a,d\n" + "x,yes\ny,no\n" * 4))
