"""The language server: turns the protocol's requests into look-ups, and findings into diagnostics."""

import os
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import TextDocument

from ...dsl.formatter import format_text
from ...dsl.problems import KnowledgeBaseError, Problem
from ...dsl.tokens import with_line_feeds
from ...kb.checking.check import word_width
from ...kb.compiler.compile import Compilation
from .analysis import Analysis
from .cursor import Cursor, cursor_at
from .lookup import Meaning, meaning, suggestions
from .roots import root_of

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_KINDS = {
    "attribute": types.CompletionItemKind.Variable,
    "value": types.CompletionItemKind.EnumMember,
    "table": types.CompletionItemKind.Struct,
    "keyword": types.CompletionItemKind.Keyword,
}
_FADED = ("dead-rule", "redundant-rule", "unused-rule", "idle-input")

AtPosition = types.CompletionParams | types.HoverParams | types.DefinitionParams


class Server(LanguageServer):
    """Each open document belongs to the analysis of its outermost file."""

    def __init__(self) -> None:
        # Whole texts are sent, since pygls would apply a partial change by other line ends than the editor's.
        super().__init__("roughcut", version("roughcut"), types.TextDocumentSyncKind.Full)
        self.roots: dict[str, str] = {}
        self.analyses: dict[str, Analysis] = {}
        self._shown: dict[str, set[str]] = {}

    @property
    def opened(self) -> dict[str, TextDocument]:
        """By the editor's own spelling of each address. The workspace's keys have their escapes undone."""
        return {document.uri: document for document in self.workspace.text_documents.values()}

    def reassign(self) -> None:
        """Find each document's root again, as is needed when a file has been opened, saved or closed."""
        self.roots = {uri: str(root_of(Path(_file(uri)))) if to_fs_path(uri) else _file(uri) for uri in self.opened}
        for root in self.analyses.keys() - self.roots.values():
            self.analyses.pop(root).close()
            self._show(root, {})
        for root in set(self.roots.values()):
            if root not in self.analyses:
                self.analyses[root] = Analysis(root, partial(self._publish, root), self._fail)
            self.analyse(root)

    def analyse(self, root: str) -> None:
        self.analyses[root].update({os.path.realpath(_file(uri)): each.source for uri, each in self.opened.items()})

    def lines(self, uri: str) -> list[str]:
        return with_line_feeds(self.workspace.get_text_document(uri).source).split("\n")

    def uri(self, file: str) -> str:
        """The editor's own spelling, if it has the file open."""
        real = os.path.realpath(file)
        opened = (uri for uri in self.opened if os.path.realpath(_file(uri)) == real)
        return next(opened, None) or from_fs_path(os.path.normpath(file)) or file

    def span(self, text: str, line: int, column: int, width: int) -> types.Range:
        """Some characters of a line, whose `text` is given, in the units that the editor counts."""
        units = self.workspace.position_codec.client_num_units
        start, end = (types.Position(line - 1, units(text[:end])) for end in (column - 1, column - 1 + width))
        return types.Range(start, end)

    async def at(self, params: AtPosition) -> tuple[Compilation, Cursor] | None:
        uri = params.text_document.uri
        if uri not in self.roots or params.position.line >= len(lines := self.lines(uri)):
            return None
        position = self.workspace.position_codec.position_from_client_units(lines, params.position)
        cursor = cursor_at(lines, position.line + 1, position.character + 1)
        compilation = await self.analyses[self.roots[uri]].compilation()
        return (compilation, cursor) if compilation and cursor else None

    async def meaning(self, params: AtPosition) -> tuple[Compilation, Meaning] | None:
        found = await self.at(params)
        meant = found and meaning(*found, _file(params.text_document.uri))
        return (found[0], meant) if found and meant else None

    def _publish(self, root: str, compilation: Compilation, problems: Sequence[Problem]) -> None:
        by_file: dict[str, list[types.Diagnostic]] = {document.file: [] for document in compilation.documents}
        for problem in problems:
            by_file.setdefault(problem.file, []).append(
                types.Diagnostic(
                    self.span(problem.excerpt, problem.line, problem.column, problem.width),
                    problem.message,
                    _SEVERITIES[problem.severity],
                    code=problem.kind,
                    source="roughcut",
                    tags=[types.DiagnosticTag.Unnecessary] if problem.kind in _FADED else None,
                    data=None if problem.example is None else {"example": dict(problem.example)},
                )
            )
        self._show(root, {self.uri(file): diagnostics for file, diagnostics in by_file.items()})

    def _fail(self, error: Exception) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"Roughcut could not check: {error}"))

    def _show(self, root: str, diagnostics: dict[str, list[types.Diagnostic]]) -> None:
        """Replace all that was shown for a root, in whichever files."""
        for uri in sorted(self._shown.pop(root, set()) | diagnostics.keys()):
            document = self.opened.get(uri)
            params = types.PublishDiagnosticsParams(
                uri, diagnostics.get(uri, []), document.version if document else None
            )
            self.text_document_publish_diagnostics(params)
        self._shown[root] = set(diagnostics)


def _file(uri: str) -> str:
    """A document that has never been saved has no path, and goes by its name."""
    return to_fs_path(uri) or uri


server = Server()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(_: types.DidOpenTextDocumentParams) -> None:
    server.reassign()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(_: types.DidSaveTextDocumentParams) -> None:
    server.reassign()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(_: types.DidCloseTextDocumentParams) -> None:
    server.reassign()


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    server.analyse(server.roots[params.text_document.uri])


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["=", "(", ","]))
async def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    if not (found := await server.at(params)):
        return []
    (compilation, cursor), span = found, types.Range(params.position, params.position)
    if word := cursor.word:
        span = server.span(
            server.lines(params.text_document.uri)[word.line - 1], word.line, word.column, len(word.text)
        )
        span.end = params.position if word.type == "UNCLOSED" else span.end
    return [
        types.CompletionItem(text, kind=_KINDS[kind], detail=detail or None, text_edit=types.TextEdit(span, text))
        for text, kind, detail in suggestions(compilation.model, cursor)
    ]


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    found = await server.meaning(params)
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, found[1].description)) if found else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> types.Location | None:
    if not (found := await server.meaning(params)):
        return None
    compilation, (_, place) = found
    line, column = place.line or 1, place.column or 1
    text = next((document.lines[line - 1] for document in compilation.documents if document.file == place.file), "")
    return types.Location(server.uri(place.file), server.span(text, line, column, word_width(text, column)))


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def lay_out(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    """A text with a syntax fault is left as it is."""
    lines = server.lines(params.text_document.uri)
    try:
        formatted = format_text(text := "\n".join(lines))
    except KnowledgeBaseError:
        return None
    whole = types.Range(types.Position(0, 0), server.span(lines[-1], len(lines), 1, len(lines[-1])).end)
    ending = "\r\n" if "\r\n" in server.workspace.get_text_document(params.text_document.uri).source else "\n"
    return [] if formatted == text else [types.TextEdit(whole, formatted.replace("\n", ending))]
