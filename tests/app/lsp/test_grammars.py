import json
import re
from pathlib import Path

import pytest
from pygments import token as style
from roughcut.app import lsp
from roughcut.app.lsp.lexer import RoughcutLexer
from roughcut.dsl.parser import parse
from roughcut.dsl.tokens import KEYWORDS, SIGNS, STATEMENT_KEYWORDS
from roughcut.kb.shipped import FOLDER

EXTENSION = Path(lsp.__file__).with_name("vscode")
GRAMMAR = json.loads((EXTENSION / "roughcut.tmLanguage.json").read_text(encoding="utf-8"))
EXAMPLES = sorted(FOLDER.glob("*.kb"))


def rule_at_start(text):
    """The rule of the TextMate grammar that takes the start of a text, and what it takes."""
    for pattern in GRAMMAR["patterns"]:
        rule = GRAMMAR["repository"][name := pattern["include"].removeprefix("#")]
        if found := re.match(rule.get("match") or rule["begin"], text):
            return name, found[0]
    return None, text


def test_the_textmate_grammar_has_exactly_the_words_and_signs_of_the_language():
    listed = {
        name: set(re.search(r"\(\?:(.*?)\)", GRAMMAR["repository"][name]["match"])[1].split("|"))
        for name in ("statement", "keyword")
    }
    assert listed == {"statement": set(STATEMENT_KEYWORDS), "keyword": set(KEYWORDS) - set(STATEMENT_KEYWORDS)}
    signs = [sign for kind in SIGNS.keys() - {"COLON", "COMMA", "LPAR", "RPAR"} for sign in SIGNS[kind]]
    assert [rule_at_start(sign) for sign in signs] == [("operator", sign) for sign in signs]


def test_the_textmate_grammar_cuts_words_where_the_language_does():
    rules = {"WORD": "word", "NAME": "name", "STRING": "string", "NUMERAL": "number", "COMMENT": "comment"}
    text = r'if-only 头痛 2nd `a\`b` "a#\"b" “是” 1.5e3 .5 # if'
    for token in parse(text).tokens:
        assert rule_at_start(text[token.column - 1 :]) == (rules[token.type], token.text)


def test_the_extension_names_files_that_exist():
    manifest = json.loads((EXTENSION / "package.json").read_text())
    (language,), (grammar,) = manifest["contributes"]["languages"], manifest["contributes"]["grammars"]
    assert all((EXTENSION / name).is_file() for name in (manifest["main"], language["configuration"], grammar["path"]))
    assert grammar["scopeName"] == GRAMMAR["scopeName"]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_lexer_keeps_every_character(path):
    text = path.read_text(encoding="utf-8")
    tokens = list(RoughcutLexer().get_tokens(text))
    assert "".join(part for _, part in tokens) == text
    assert style.Error not in dict(tokens)


def test_the_lexer_tells_a_keyword_from_a_name_that_is_spelled_alike():
    tokens = [(kind, text) for kind, text in RoughcutLexer().get_tokens("rule r: if cut > 2 @") if text.strip()]
    assert [kind for kind, _ in tokens] == [
        *(style.Keyword.Declaration, style.Name.Function, style.Punctuation, style.Keyword),
        *(style.Name, style.Operator, style.Number, style.Error),
    ]
