from xml.etree import ElementTree

import roughcut
from roughcut.solver.display import MOST_COLUMNS, MOST_ROWS, html_grid

MARKUP = "<script>alert('&')</script>"


def cells(html):
    table = ElementTree.fromstring(html)
    assert {element.tag for element in table.iter()} <= {"table", "caption", "tr", "th", "td", "span"}
    return [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]


def test_a_table_shows_its_cells_as_text():
    table = roughcut.read_table({MARKUP: ["$1 to $2", None], "d": [1234567.5, MARKUP]})
    assert cells(table._repr_html_()) == [["", MARKUP, "d"], ["1", "$1 to $2", "1234567.5"], ["2", "", MARKUP]]


def test_a_large_grid_is_cut_and_says_so():
    html = html_grid("Rows", range(500), (range(500) for _ in range(10**9)), 10**9)
    header, *rows = cells(html)
    assert (len(rows), len(header), header[0], header[-1]) == (MOST_ROWS, MOST_COLUMNS + 1, "0", "499")
    assert "the first 20 of 1,000,000,000" in html


def test_a_result_shows_its_fields():
    result = roughcut.minimum_reduct(roughcut.read_table({MARKUP: [0, 0, 1], "b": [0, 0, 0], "d": [0, 0, 1]}))
    fields = dict(cells(result._repr_html_()))
    assert (fields["reduct"], fields["status"]) == (MARKUP, "optimal")
    assert "problem" not in fields


def test_a_knowledge_base_and_its_diagnoses():
    kb = roughcut.loads(f'attribute a: yes, no\nattribute b: "{MARKUP}", no\nrule r: if a = yes then b = "{MARKUP}"')
    assert cells(kb._repr_html_())[1] == ["r", f'if a = yes then b = "{MARKUP}"', ""]
    assert cells(kb.diagnose({})._repr_html_())[1] == ["b", "undecided", "", "0", f"{MARKUP}: 0", "a"]
    assert cells(kb.diagnose_many([{"a": "yes"}, {"a": "no"}])._repr_html_()) == [
        ["case", "b", "b_status", "b_certainty"],
        ["1", MARKUP, "concluded", "1"],
        ["2", "", "uncovered", "0"],
    ]
