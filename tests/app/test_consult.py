import json
import os
import subprocess
import sys

import pytest
import roughcut
from roughcut.kb.shipped import FOLDER as EXAMPLES

FLU = EXAMPLES / "flu.kb"
PROGRAM = "from roughcut.app.cli import main; main()"

SIGNS = """
attribute signs: any of cough, rash, quit
  ask "Which signs?"
attribute level: "<=5", "a=b"
attribute colour: red, green
attribute ill: yes, no
rule r: if signs = cough and level = "<=5" and colour = green then ill = yes
goal ill
"""


@pytest.fixture
def consult(run):
    """Pipe lines to a consultation. Gives its JSON document and its conversation."""

    def consult(lines, *arguments, kb=FLU):
        result = run("consult", kb, *arguments, "--json", input="".join(f"{line}\n" for line in lines))
        return json.loads(result.stdout), result.stderr

    return consult


@pytest.fixture
def terminal(tmp_path):
    """Start a consultation in a pseudo-terminal."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of this kind")
    import pexpect

    children = []

    def start(*arguments):
        words, environment = ["-c", PROGRAM, "consult", *map(str, arguments)], {"TERM": "xterm", "PYTHONUTF8": "1"}
        children.append(
            pexpect.spawn(sys.executable, words, 60, cwd=tmp_path, env=os.environ | environment, encoding="utf-8")
        )
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def reply(child, keys, expected):
    child.expect_exact("\x1b[?2004h")  # the prompt is ready for keys
    child.send(keys)
    child.expect_exact(expected)


def exit_code(child):
    child.read()
    child.close()
    return child.exitstatus


def test_a_piped_consultation_reads_as_a_transcript(run):
    text = run("consult", FLU, input="38.2\r\n\r\nyes\r\n70").stdout
    assert "1. What is the body temperature?" in text and "> 38.2" in text and "similar cases" in text
    assert text.count("Result") == 1 and "Flu is dangerous late in life" in text


def test_json_has_the_fields_of_diagnose(consult, run_json):
    document, _ = consult(["38.2", "y", "70"], "--explain")
    expected = run_json("diagnose", FLU, "temperature=38.2", "headache=yes", "age=70", "--explain")
    assert document["goals"] == expected["goals"] and document["question"] is None
    assert document["answers"] == {"temperature": 38.2, "headache": "yes", "age": 70}


def test_input_that_ends_early_leaves_the_goal_undecided(consult):
    document, said = consult(["high"])
    assert document["goals"]["flu"]["needs"] == ["headache"] and document["question"]["name"] == "headache"
    assert "Result so far" in said


def test_a_wrong_answer_is_asked_again_with_the_allowed_values(consult):
    document, said = consult(["high", "perhaps", "no", "quit", "70"])
    assert "headache cannot be 'perhaps'; it takes one of yes, no" in said and said.count("have a headache?") == 2
    assert document["answers"] == {"temperature": "high", "headache": "no"}


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (["high", "0", "2"], {"temperature": "high", "headache": "no"}),
        (["high", "undo", "normal"], {"temperature": "normal"}),
        (["high", "yes", "70", "temperature = 36,5"], {"temperature": 36.5, "headache": "yes", "age": 70}),
        (["high", "yes", "change temperature", "39"], {"temperature": 39, "headache": "yes"}),
        (["high", "change temperature", "undo"], {"temperature": "high"}),
        (["high", "yes", "forget temperature"], {"headache": "yes"}),
        (["Unknown", "?", "不知道"], {"temperature": None, "headache": None, "age": None}),
        (["\ufeff38.2 °C", "是", "age＝７０"], {"temperature": 38.2, "headache": "yes", "age": 70}),
        (
            ["why", "how", "why not yes", "status", "help", "undo", "forget", "age =", "normal", "x"],
            {"temperature": "normal"},
        ),
    ],
)
def test_commands(consult, lines, answers):
    assert consult(lines)[0]["answers"] == answers


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (["change signs", "1 2"], {"signs": ["cough", "rash"]}),
        (["change signs", "none"], {"signs": []}),
        (["change signs", "quit"], {"signs": ["quit"]}),
        (["change signs", "/quit", "rash"], {}),
        (["change level", "<=5"], {"level": "<=5"}),
        (["level=a=b"], {"level": "a=b"}),
        (["change colour", "3", "1, 2", "2"], {"colour": "green"}),
    ],
)
def test_menus_and_values_that_look_like_commands(consult, tmp_path, lines, answers):
    (kb := tmp_path / "signs.kb").write_text(SIGNS)
    assert consult(lines, kb=kb)[0]["answers"] == answers


def test_endless_nonsense_is_given_up_on(run):
    assert "100 lines in a row" in run("consult", FLU, input="yes\n" * 1000, code=2).stderr


def test_save_and_resume(consult, run, tmp_path):
    visit = tmp_path / "my visit.json"
    assert f'--resume "{visit}"' in consult(["high", f"save {visit}", "yes"])[1]
    assert consult(["no", "save"], "--resume", visit)[0]["answers"] == {"temperature": "high", "headache": "no"}
    kept = visit.read_text()
    assert '"no"' in kept and "already exists" in consult([f"save {visit}"])[1]
    assert "already exists" in run("consult", FLU, "--save", visit, code=2).stderr
    assert visit.read_text() == kept


def test_diagnose_explains(run, run_json):
    facts = "headache=yes", "temperature=high", "age=30"
    text = run("diagnose", FLU, *facts, "--explain", "--why-not", "see_doctor").stdout
    assert "its only row had flu = yes: e2" in text and "1 changed answer (the fewest possible)" in text
    (why_not,) = run_json("diagnose", FLU, *facts, "--why-not", "flu=no")["why_not"]
    assert list(why_not["steps"][-1]["changed"]) == ["temperature"]
    assert "did you mean 'see_doctor'" in run("diagnose", FLU, "--why-not", "see_docter", code=2).stderr


def test_a_consultation_does_not_import_numba():
    program = f"import atexit, sys; atexit.register(lambda: print('numba' in sys.modules)); {PROGRAM}"
    lines = "why\nhigh\nyes\n70\nhow\nwhy not no\n"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program, "consult", FLU],
        input=lines,
        capture_output=True,
        encoding="utf-8",
    )
    assert "fewest possible" in done.stdout and done.stdout.endswith("False\n")


def test_in_a_terminal(terminal):
    child = terminal(FLU)
    reply(child, "why\r", "could help to decide")
    reply(child, "hot\r", "a number from 34 to 43")
    reply(child, "ver\t", "y_high")
    child.send("\r")
    child.expect_exact("headache?")
    reply(child, "undo\r", "Took back temperature")
    reply(child, "normal\r", "flu = no")
    reply(child, "why not see\t", "_doctor")
    child.send("\r")
    child.expect_exact("instead of normal")
    reply(child, "temperature = high\r", "headache?")
    reply(child, "quit\r", "Result so far")
    assert exit_code(child) == 0


def test_in_a_terminal_in_chinese(terminal):
    child = terminal(EXAMPLES / "tcm.kb", "体温=37", "病程=1")
    reply(child, "舌苔＝薄黄\r", "风热犯表")
    reply(child, "为什么不是风寒束表\r", "薄白 instead of 薄黄")
    reply(child, "\r", "")
    assert exit_code(child) == 0


def test_ctrl_c_loses_no_saved_answer(terminal, tmp_path):
    child = terminal(FLU, "--save", "visit.json")
    reply(child, "high\r", "headache?")
    reply(child, "\x03", "interrupted")
    assert exit_code(child) == 130
    assert roughcut.load(FLU).resume(tmp_path / "visit.json").answers == {"temperature": "high"}
