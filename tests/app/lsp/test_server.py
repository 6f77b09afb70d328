"""The server in a process of its own, driven by pygls's client over standard input and output."""

import asyncio
import sys
from collections import defaultdict

import pytest

types = pytest.importorskip("lsprotocol.types")
LanguageClient = pytest.importorskip("pygls.lsp.client").LanguageClient

CAR = """attribute volts: number 0..16
  term low = falling(11, 0.5, 0.01)
attribute cranks: yes, no
  ask "Does it turn?"
attribute fault: battery, "no fuel"
rule flat: if volts < 11.5 then fault = battery
rule dry: if volts >= 11.5 or cranks = yes then fault = "no fuel"
"""


class Editor:
    """Holds one document open at a time. In a text, ‸ marks the cursor."""

    def __init__(self):
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("editor", "1")
        self.published = defaultdict(asyncio.Queue)
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published[p.uri].put_nowait(p))
        self.wait(
            self.client.start_io(sys.executable, "-c", "from roughcut.app.cli import main; main()", "lsp", "--stdio")
        )
        self.ask("initialize", types.InitializeParams(types.ClientCapabilities()))
        self.client.initialized(types.InitializedParams())

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, 30))

    def ask(self, request, params):
        return self.wait(getattr(self.client, f"{request}_async")(params))

    def open(self, uri, text):
        self.document, self.version = types.TextDocumentIdentifier(uri), 1
        item = types.TextDocumentItem(uri, "roughcut", 1, self._without_cursor(text))
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.document.uri)
        change = types.TextDocumentContentChangeWholeDocument(self._without_cursor(text))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document))

    def findings(self, uri=None, until=lambda found: True):
        """The first diagnostics of the newest text that pass a test."""
        while True:
            published = self.wait(self.published[uri or self.document.uri].get())
            if published.version in (None, self.version) and until(published.diagnostics):
                return list(published.diagnostics)

    def at_cursor(self, text, request, kind):
        self.type(text)
        return self.ask(f"text_document_{request}", kind(text_document=self.document, position=self.position))

    def completions(self, text):
        return [item.label for item in self.at_cursor(text, "completion", types.CompletionParams)]

    def hover(self, text):
        found = self.at_cursor(text, "hover", types.HoverParams)
        return found and found.contents.value

    def definition(self, text):
        return self.at_cursor(text, "definition", types.DefinitionParams)

    def formatting(self, text):
        self.type(text)
        params = types.DocumentFormattingParams(self.document, types.FormattingOptions(2, True))
        return self.ask("text_document_formatting", params)

    def _without_cursor(self, text):
        *above, line = text.partition("‸")[0].split("\n")
        self.position = types.Position(len(above), len(line.encode("utf-16-le")) // 2)
        return text.replace("‸", "")


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.ask("shutdown", None)
    editor.client.exit(None)
    editor.wait(editor.client.stop())
    editor.loop.close()


@pytest.fixture
def editor(running, tmp_path):
    running.open((tmp_path / "汽车 1.kb").as_uri(), CAR)
    yield running
    running.close()


def span(found):
    return found.range.start.line, found.range.start.character, found.range.end.character


def test_findings_follow_the_typing(editor):
    (conflict,) = editor.findings(until=bool)
    assert (conflict.code, conflict.severity, span(conflict)) == ("conflict", types.DiagnosticSeverity.Error, (6, 5, 8))
    assert conflict.data["example"]["cranks"] == "yes"
    for length in range(len(CAR) - 30, len(CAR)):
        editor.type(CAR[:length])
    editor.type(CAR.replace("= battery", "= batery"))
    (typo,) = editor.findings()
    assert "did you mean 'battery'" in typo.message
    editor.type(CAR.replace(" or cranks = yes", ""))
    assert [found.code for found in editor.findings(until=bool)] == ["idle-input"]


def test_positions_count_utf_16_units_whatever_the_line_ends(editor):
    text = 'title "a\u2028b"\r\nattribute 𠮷田: 是, 否\r\nattribute b: x\r\nrule r: if 𠮷田 = 是‸ then b = 𠮷'
    assert editor.hover(text) == "𠮷田 = 是"
    assert [span(found) for found in editor.findings()] == [(3, 28, 30)]
    assert span(editor.definition(text)) == (1, 15, 16)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rule r: if cranks = ‸", ["yes", "no", "unknown"]),
        ("rule r: if Cranks is not y‸ then", ["yes", "no", "unknown"]),
        ('rule r: if fault not in (battery,\n  "no‸', ["battery", '"no fuel"', "unknown"]),
        ("rule r: if volts is ‸", ["low", "unknown", "volts", "cranks", "fault"]),
        ("rules t -> fault\n  | cranks | fault |\n  | yes | ‸", ["battery", '"no fuel"']),
        ("rules t -> fault\n  | cranks | fault |\n  | n‸ | battery |", ["yes", "no"]),
        ("rules t -> fault\n  | cranks | ‸", ["volts", "cranks", "fault"]),
        ("table seen\n  | cranks | fault |\n  | no | battery |\nlearn from ‸", ["seen"]),
        ("# cranks = ‸", []),
    ],
)
def test_completion_offers_what_fits(editor, typed, offered):
    assert editor.completions(CAR + typed) == offered


def test_completion_of_a_name_replaces_the_word_begun(editor):
    items = editor.at_cursor(CAR + 'test "t" given cranks = no, vo‸', "completion", types.CompletionParams)
    assert {"volts", "expect"} <= {item.label for item in items}
    assert span(items[0].text_edit) == (7, 28, 30)


def test_hover_explains_names_values_and_rules(editor):
    assert editor.hover(CAR.replace("or cranks", "or cra‸nks")).splitlines() == [
        "cranks: one of yes, no",
        'Asked as "Does it turn?"',
        "An input: no rule concludes it",
    ]
    assert editor.hover(CAR.replace("= battery", "= ‸battery")) == "fault = battery\nConcluded by flat"
    assert editor.hover(CAR + "rule r: if volts is lo‸w then") == "volts is low: falling(11, 0.5, 0.01)"
    assert editor.hover(CAR.replace("flat", "fl‸at")) == "if volts < 11.5 then fault = battery"
    assert editor.hover(CAR.replace("then", "th‸en", 1)) is None


def test_a_part_is_checked_within_the_file_that_includes_it(running, tmp_path):
    main, part = tmp_path / "main.kb", tmp_path / "parts" / "rules.kb"
    main.write_text('attribute a: yes, no\nattribute b: yes, no\ninclude "parts/rules.kb"\n')
    part.parent.mkdir()
    part.write_text("rule saved: b = yes\n")
    running.open(part.as_uri(), "rule one: if a = yes then b = yes\n")
    assert running.findings() == []
    assert [found.code for found in running.findings(main.as_uri(), until=bool)] == ["gap"]
    found = running.definition("rule one: if ‸a = yes then b = yes\n")
    assert (found.uri, span(found)) == (main.as_uri(), (0, 10, 11))
    running.close()
    assert running.findings(main.as_uri(), until=lambda found: not found) == []


def test_a_document_that_was_never_saved_is_checked(running):
    running.open("untitled:Untitled-1", "goal nothing")
    assert [found.code for found in running.findings()] == ["unknown-name"]
    running.close()


def test_formatting_keeps_line_ends_and_leaves_broken_text_alone(editor):
    (edit,) = editor.formatting("attribute a:x ,y\r\ngoal   a")
    assert (edit.new_text, edit.range.end) == ("attribute a: x, y\r\ngoal a\r\n", types.Position(1, 8))
    assert not editor.formatting(CAR)
    assert editor.formatting("attribute a x") is None
