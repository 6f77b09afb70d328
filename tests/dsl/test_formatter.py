import random

import pytest
from roughcut.dsl.formatter import format_text
from roughcut.dsl.parser import parse
from roughcut.dsl.problems import KnowledgeBaseError
from roughcut.dsl.rows import split_rows
from roughcut.kb.shipped import FOLDER

UNTIDY = """

  # first
ATTRIBUTE x ：number -5 .. 5 cost 2   # why
      # about the term
term low=cloud (0,1,0.1)



rule r:if x≥-1 and(x - -2)*abs( x )<3
and x not in(1,2)
      then y=a goal y
table t->y
|头痛|y|
|---|---|
   # a note
|"a|b"|long value # kept |  # row comment
|#1|c
"""
TIDY = """# first
attribute x: number -5..5
  cost 2  # why
  # about the term
  term low = cloud(0, 1, 0.1)

rule r: if x >= -1 and (x - -2) * abs(x) < 3
    and x not in (1, 2)
  then y = a
goal y
table t -> y
  | 头痛  | y                 |
  |-------|-------------------|
  # a note
  | "a|b" | long value # kept |  # row comment
  | #1    | c                 |
"""


def content(text):
    """Every token, comment and cell, without the spacing."""
    return [
        [([cell.text for cell in row.cells], row.comment) for row in split_rows([token]) if not row.is_ruling]
        if token.type == "ROWS"
        else token.text.rstrip()
        for token in parse(text).tokens
    ]


def test_the_standard_layout():
    assert format_text(UNTIDY) == TIDY == format_text(TIDY)


@pytest.mark.parametrize("seed", range(30))
def test_formatting_is_idempotent_and_keeps_every_token_and_comment(seed):
    rng = random.Random(seed)
    gaps = [" "] * 8 + ["\t ", "\n", "\n\n\n  ", " # note\n", "\n# alone\n"]
    text = ""
    for token in parse((FOLDER / "flu.kb").read_text(encoding="utf-8")).tokens:
        text += token.text + "\n" * (token.type in ("COMMENT", "ROWS")) + rng.choice(gaps)
    formatted = format_text(text)
    assert format_text(formatted) == formatted
    assert content(formatted) == content(text)


def test_a_broken_file_is_not_formatted():
    with pytest.raises(KnowledgeBaseError, match="unfinished"):
        format_text("rule r:")


def test_full_width_signs_become_the_ordinary_ones():
    typed = "rule r： if a ＞＝ －1 and b ！＝ c and d in 1…2 then e ＝ a ＋ 1 ＃ 注\n"
    assert format_text(typed) == "rule r: if a >= -1 and b != c and d in 1..2 then e = a + 1  ＃ 注\n"
