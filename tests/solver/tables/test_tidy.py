import pytest
from roughcut.solver.errors import RoughcutError


@pytest.fixture
def column(read):
    """Read cells as the first column of a tab-separated file; give its values and the notes."""

    def column(*texts, **options):
        table = read("a\td\n" + "".join(f"{text}\tx\n" for text in texts), keep="a", header=1, **options)
        return table.attributes[0].cells(), " ".join(table.notes)

    return column


@pytest.mark.parametrize(
    "spellings",
    [("yes", "Yes ", "YES", "yES"), ("No", "NO"), ("very high", "Very High"), ("Größe", "GRÖSSE"), ("east", "east.")],
)
def test_one_word_in_several_spellings_is_joined_and_noted(column, spellings):
    values, notes = column(*spellings, spellings[-1])
    assert set(values) == {spellings[-1]}
    assert "--case keep" in notes


@pytest.mark.parametrize(
    "codes",
    [
        ("AA", "Aa", "aa"),
        ("AABB", "Aabb", "aabb"),
        ("A", "a"),
        ("Co", "CO"),
        ("Shh", "SHH"),
        ("aXe", "axe"),
        ("A/a", "a/a"),
    ],
)
def test_codes_that_differ_by_case_stay_apart_and_are_noted(column, codes):
    values, notes = column(*codes)
    assert values == list(codes)
    assert "--case fold" in notes


def test_initials_are_joined_when_the_column_is_a_known_pair(column):
    assert column("Y", "Y", "y", "n", "N", "n")[0] == list("YYYnnn")


def test_the_case_option_overrules(column):
    assert column("Aa", "aa", case="fold")[0] == ["Aa", "Aa"]
    assert column("Yes", "yes", case="keep")[0] == ["Yes", "yes"]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (("1,234", "0,5"), [1.234, 0.5]),
        (("1,234", "0.5"), [1234, 0.5]),
        (("1.200", "36,6"), [1200, 36.6]),
        (("1.200", "950"), [1.2, 950]),
        (("1,2", "1,20", "1,2,3"), ["1,2", "1,20", "1,2,3"]),
        (("NA", "n/a", "#DIV/0!", "-", "2"), [None, None, None, None, 2]),
        (("NA", "none", "None.x", "EU"), ["NA", "none", "None.x", "EU"]),
        (("none", "1", "many"), ["none", 1, "many"]),
        (("007", "07", "7"), ["007", "07", 7]),
        (("9007199254740992", "9007199254740993"), [2**53, 2**53 + 1]),
        (("1.00000000000000000001", "1.00000000000000000002"), ["1.00000000000000000001", "1.00000000000000000002"]),
        (("0.1", "1.000000000000000056e-01"), [0.1, 0.1]),
        (("1/2/2024", "13/2/2024", "2024-02-01"), ["2024-02-01", "2024-02-13", "2024-02-01"]),
        (("1/2/2024", "2/13/2024"), ["2024-01-02", "2024-02-13"]),
        (("1/2/2024", "01/02/2024", "2/1/2024"), ["01/02/2024", "01/02/2024", "02/01/2024"]),
    ],
)
def test_the_column_settles_its_cells(column, texts, values):
    assert column(*texts)[0] == values


@pytest.mark.parametrize(
    ("texts", "message", "option", "value"),
    [
        (
            ("12", "1,234"),
            "t.csv:3: '1,234' in column 'a' could be 1234 or 1.234.*--decimal",
            {"decimal": "comma"},
            1.234,
        ),
        (("2024-02-01", "1/2/2024"), "t.csv:3: .*2024-02-01 or 2024-01-02.*--dates", {"dates": "mdy"}, "2024-01-02"),
    ],
)
def test_what_is_ambiguous_names_the_option_that_settles_it(column, texts, message, option, value):
    with pytest.raises(RoughcutError, match=message):
        column(*texts)
    assert column(*texts, **option)[0][1] == value


def test_other_columns_and_then_the_delimiter_show_the_decimal_mark(read):
    assert read("a\tb\td\n1.200\t36,6\tx\n").attributes[0][0] == 1200
    for text, value in [('a,d\n"1,200",x\n', 1200), ("a;d\n1,200;x\n", 1.2)]:
        table = read(text)
        assert table.attributes[0][0] == value
        assert "--decimal" in table.notes[0]


def test_an_ignored_column_cannot_be_ambiguous(read):
    assert read("a\tb\td\n1,234\tu\tx\n", ignore="a").names == ("b",)


def test_a_slip_among_numbers_is_noted_with_its_line(column):
    assert "holds '3B.5' (line 4)" in column("36.6", "37.1", "3B.5")[1]
