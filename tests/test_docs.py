"""The examples in the docs and in docstrings run, and print what they show.

A page runs from top to bottom in a folder that starts with the shipped examples. A block with `title="NAME"` is written
to that file, a `pycon` block is a doctest, and a `console` block is a list of commands with their output.
"""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import roughcut

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: title=\"(.+?)\")?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        printed = subprocess.run(
            command,
            shell=True,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout
        printed = re.sub(r"compiling for this machine.*\n", "", printed)
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "kb/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names, text = {}, page.read_text(encoding="utf-8")
    for language, title, block in BLOCK.findall(text):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_commands(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            names = example.globs
    for link in re.findall(r"\]\((?!\w+:|#)([^)#]+)", BLOCK.sub("", text)):
        assert (page.parent / link).exists(), link


def test_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(roughcut.__path__, "roughcut.")]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results) > 50
    assert not any(result.failed for result in results)


def test_the_reference_names_every_command_and_python_name():
    from roughcut.app.cli import SECTIONS

    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for section in SECTIONS.values() for name in section if f"`roughcut {name}" not in reference] == []
    assert [name for name in roughcut.__all__ if not re.search(rf"`(roughcut\.)?{name}\b", reference)] == []
