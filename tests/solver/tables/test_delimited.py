import pytest
from roughcut.solver.errors import RoughcutError
from roughcut.solver.tables import sheet
from roughcut.solver.tables.formats import delimited
from roughcut.solver.tables.read import read_cases, read_table

CLEAN = "patient,headache,temperature,flu\np1,yes,36.6,no\np2,yes,38.5,yes\np3,no,36.6,no\np4,no,,no\n"
HEADER, _, BODY = CLEAN.partition("\n")
CHINESE = "头痛,体温,流感\n是,高,是\n否,正常,否\n"

UNTIDY = {
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces between": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "Chinese commas": CLEAN.replace(",", "，"),
    "spaces around": CLEAN.replace(",", " , "),
    "quotes": "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.splitlines()),
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old Mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "no last line end": CLEAN.strip(),
    "title": "Clinic survey\n\n" + CLEAN,
    "padded title": "Clinic survey,,,\n,,,\n" + CLEAN,
    "title with commas": "Survey, ward 3, May\n" + CLEAN,
    "title as wide as the table": "Survey, ward 3, May, 2024\n\n" + CLEAN,
    "jotting": "".join(f"{line},,{'ask Bo' * line.startswith('p2')}\n" for line in CLEAN.splitlines()),
    "a sheet full of empty rows": CLEAN + ",,,\n" * 300_000,
    "details": "Exported:,2024-01-31\nBy:,ward 3\n" + CLEAN,
    "comments": "# from the ward\n" + CLEAN.replace("p3", "# a pause\np3"),
    "groups": "Who,Signs,,\n" + CLEAN,
    "units": f"{HEADER}\n,,°C,\n{BODY}",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("p3", "\n  \n,,,\np3") + ",,,\n\n",
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "comma after each row": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "comma after the header": f"{HEADER},\n{BODY}",
    "header again": CLEAN.replace("p3", f"{HEADER}\np3"),
    "totals": CLEAN + "Total,,111.7,\n",
    "averages": CLEAN + "Mean,,37.2,\nSD,,1.1,\n",
    "details nearly as wide": "Study:,flu,2024\nBy:,ward,3\n\n" + CLEAN,
    "footnote": CLEAN + "\nSource: ward 3\n",
    "Markdown": "".join(f"| {line.replace(',', ' | ')} |\n" for line in [HEADER, "---,---,--:,:-:", *BODY.split()]),
    "NumPy": "# " + CLEAN,
}


@pytest.mark.parametrize("kind", UNTIDY)
def test_an_untidy_file_reads_as_the_clean_one(read, cells, kind):
    assert cells(read(UNTIDY[kind])) == cells(read(CLEAN))


@pytest.mark.parametrize(
    ("kind", "line"), [("title", 1), ("units", 2), ("header again", 4), ("totals", 6), ("footnote", 7)]
)
def test_no_written_line_is_left_out_unsaid(read, kind, line):
    (note,) = read(UNTIDY[kind]).notes
    assert f"line {line}" in note


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CHINESE, "gbk"),
        (CHINESE, "utf-16"),
        ("a,d\n" + "x,y\n" * 100 + "男,女\n", "gbk"),
        ("a,d\n36 °C,élevée\nµg,it’s\n", "cp1252"),
        ("a,d\n€5,肌肉痛\n", "utf-8"),
    ],
)
def test_encodings(read, cells, text, encoding):
    assert cells(read(text.encode(encoding))) == cells(read(text))


def test_any_other_encoding_can_be_named(read):
    assert read("боль,d\nда,1\n".encode("cp1251"), encoding="cp1251").names == ("боль",)


@pytest.mark.parametrize(
    "text",
    [
        "5.1,3.5,setosa\n4.9,3.0,setosa\n6.3,3.3,virginica\n",
        "x,s,p\nx,y,e\nb,s,p\n",
        "0,1,1\n1,0,0\n1,1,0\n",
        "p1,36.6,no\np2,38.5,yes\np3,37,no\n",
        "2,4,4,Z\n4,7,5,P\n7,4,8,S\n",
    ],
)
def test_a_first_row_of_data_is_not_taken_for_names(read, text):
    table = read(text)
    assert (len(table), table.columns[0].name) == (3, "a1")
    assert "--header 1" in table.notes[0]
    assert len(read(text, header=1)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "a,b,d\na,b,x\nb,a,y\n",
        "a,b,c,d\na,b,c,no\nb,c,a,yes\n",
        "0,1,2\n1,0,0\n1,1,0\n",
        "2019,2020,class\n3,4,up\n5,1,down\n",
        "400,402,404,406,kind\n410,380,520,77,u\n300,405,60,900,v\n",
        ",a,d\n0,x,y\n1,x,z\n",
        "a,,,d\n1,2,3,x\n4,5,6,y\n",
    ],
)
def test_an_unusual_header_is_still_one(read, text):
    assert len(read(text)) == 2
    assert len(read(text, header=0)) == 3


@pytest.mark.parametrize("row", ["high,", "NA,", "n/a,-", "total,3", "-,-", "mean,3"])
def test_a_row_of_data_is_not_taken_for_units_or_totals(tmp_path, row):
    (tmp_path / "t.csv").write_text(f"fever,age\n{row}\n38,70\n37,20\n{row}\n")
    assert len(read_cases(tmp_path / "t.csv")) == 4


@pytest.mark.parametrize(
    "lines",
    [
        "integer,string,string\n",
        "continuous,discrete,discrete\n,,class\n",
        "How old are you?,Do you smoke?,Are you ill?\nQID1,QID2,QID3\n",
    ],
)
def test_types_and_questions_under_the_header_are_not_data(read, cells, lines):
    header, body = "age,smokes,ill\n", "20,yes,no\n30,no,yes\n" * 3
    table = read(header + lines + body)
    assert cells(table) == cells(read(header + body))
    assert any("under the header" in note for note in table.notes)


def test_an_unusual_first_case_is_still_data(read):
    assert len(read("id,age,ill\np0,unknown,maybe\n" + "".join(f"p{n},{n % 2},no\n" for n in range(1, 9)))) == 9


def test_a_footnote_does_not_make_words_of_a_column_of_numbers(read):
    table = read("age,sex,d\n30,f,x\nn/a,m,y\n,,\nSource: ward 3,,\nAges in years,,\n")
    assert table.attributes[0].cells() == [30, None]
    assert table.notes == ("Left out lines 5, 6: footnotes are not data.",)


def test_the_index_of_joined_frames_is_the_label(read):
    assert read(",a,d\n" + "".join(f"{row % 6},{row % 2},x\n" for row in range(18))).names == ("a",)


def test_what_stands_in_quotes_is_no_delimiter_or_comment(read):
    assert read('"# of visits","signs; other",d\n1,"a;b",x\n').names == ("# of visits", "signs; other")


def test_a_header_that_starts_with_a_hash_is_no_comment(read):
    assert read("#a,d\nx,yes\nx,1\n").names == ("#a",)


def test_the_row_numbers_that_r_writes_need_no_heading(read):
    assert read('"a" "d"\n"1" "x" "y"\n"2" "x" "z"\n').names == ("a",)


def test_repeated_and_absent_names_are_replaced_and_noted(read):
    table = read("a,a,,a_2,d\n1,2,3,4,x\n")
    assert table.names == ("a", "a_3", "column_3", "a_2")
    assert "'a_3' (a second 'a')" in table.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "t.csv: the table is empty"),
        ("a,b,d\n\n", "t.csv: the table is empty: it has a header but no rows"),
        ("a,b,d\n1,2\n", "t.csv:2: this row has 2 cells, but the table has 3"),
        ("a,b,d\n1,2,x\n3\n", "t.csv:3: this row has 1 cell,"),
        ("a,b,d\n1,2,x\n\n3\n4,5,y\n", "t.csv:4: this row has 1 cell,"),
        ('a,b,d\n"two\nlines",2,x\n3,4,5,y\n', "t.csv:4: this row has 4 cells.*needs quotes"),
        ("id,t,d\n1,36,6,no\n2,38,5,yes\n", "t.csv:2: this row has 4 cells"),
        ("a,d\nx,y,z,w\nx,y,z,v\nu,y,z,w\n", "t.csv:2: this row has 4 cells"),
        ('a,b,d\n1,2,"x\n3,4,y\n', "t.csv:2: a quote opens"),
        ("a,d\n" + "x" * 200_000 + ",y\n", "t.csv:2: a cell is longer"),
        ("a:d\n1:2\n", "only one column.*--delimiter"),
        (bytes(range(256)) + bytes(500), "not a text file"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(RoughcutError, match=message):
        read(content)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(RoughcutError, match=f"{path.name}: cannot read the file"):
            read_table(path)


@pytest.mark.parametrize("option", [{"delimeter": ";"}, {"decimal": ","}, {"encoding": "klingon"}, {"delimiter": "ab"}])
def test_a_mistyped_option_is_refused(read, option):
    with pytest.raises(RoughcutError, match=r"unknown|must be"):
        read(CLEAN, **option)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(sheet, "MOST_ROWS"), (sheet, "MOST_COLUMNS"), (sheet, "MOST_CELLS"), (delimited, "LONGEST_LINE")],
)
def test_a_table_past_a_limit_is_refused(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(RoughcutError, match="limit"):
        read(CLEAN)


def test_cases_keep_every_column_and_row_with_its_place(tmp_path):
    (tmp_path / "cases.csv").write_text("Cases\nid,Fever,flu\np1,high,\n\n?,?,?\n")
    cases = read_cases(tmp_path / "cases.csv")
    assert (cases.names, cases.column("fever").cells(), cases.place(1).line) == (
        ("id", "Fever", "flu"),
        ["high", None],
        5,
    )


@pytest.mark.parametrize("cases", [["very high", "low"], ["36,6", "38,5"], ["low", "high", "low"], ["1"]])
def test_a_file_of_one_column(tmp_path, cases):
    (tmp_path / "cases.csv").write_text("\n".join(["fever", *cases]))
    sheet = read_cases(tmp_path / "cases.csv")
    assert (sheet.names, len(sheet)) == (("fever",), len(cases))
