import pytest
from roughcut.solver.errors import RoughcutError
from roughcut.solver.hitting.formats import read_sets


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c a comment\np hs 3 2\n1 2\n\nc another\n3\n", [[1, 2], [3]]),
        ("# letters\nc d\r\n{a b} 07\n", [["c", "d"], ["a", "b", "07"]]),
        ("heart attack, stroke\nheart failure\n", [["heart attack", "stroke"], ["heart failure"]]),
        ("1 2 # first\n3, 4 # second\n", [[1, 2], [3, 4]]),
        ("[[1, 2], [3]]\n{'a', 'b'}, {}\n", [[1, 2], [3], ["a", "b"], []]),
        ("S1: a b\nS2 = {b c}\n", [["a", "b"], ["b", "c"]]),
        ("1.0,2.0\n1,\n", [[1, 2], [1]]),
    ],
)
def test_reading_sets(tmp_path, text, expected):
    (tmp_path / "sets.txt").write_text(text)
    assert read_sets(tmp_path / "sets.txt") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p hs 3 2\n1 2\n", ":1: this line promises 2"),
        ("p hs 3 1\n1 4\n", ":2: expected an element"),
        ("1 2\n", "p hs"),
        ("c a formula\np cnf 2 1\n1 2 0\n", ":2: this is a 'cnf' file"),
    ],
)
def test_faults_in_a_pace_file_have_a_place(tmp_path, text, message):
    (tmp_path / "sets.hgr").write_text(text)
    with pytest.raises(RoughcutError, match=message):
        read_sets(tmp_path / "sets.hgr")
