"""What all commands have in common."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from roughcut.kb.shipped import FOLDER

FLU = FOLDER / "flu.kb"


def start(*arguments, **streams):
    program = [sys.executable, "-c", "from roughcut.app.cli import main; main()", *map(str, arguments)]
    return subprocess.run(program, stderr=subprocess.PIPE, text=True, **streams)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe in another way")
@pytest.mark.parametrize("command", ["check", "reducts"])
def test_a_closed_pipe_ends_quietly_and_is_not_taken_for_a_fault(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = start(command, FLU, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_disk_is_an_error_without_a_traceback():
    with Path("/dev/full").open("w") as full:
        done = start("examples", stdout=full)
    assert done.returncode == 2 and done.stderr.startswith("error: ") and done.stderr.count("\n") == 1


def test_bounds_are_written_with_a_comma(run, run_json):
    assert run_json("learn", FLU, "--bounds", "0.2,0.7")["rules"]
    assert "with a comma between them" in run("learn", FLU, "--bounds", "0.2", code=2).stderr
