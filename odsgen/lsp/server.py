"""The protocol's notifications and requests."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, BinaryIO, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from odsgen import __version__
from odsgen.configuration import FILE_NAME
from odsgen.diagnostics import Source
from odsgen.lsp.conversions import Conversions, with_line_feeds
from odsgen.lsp.languages import MLIR, TABLEGEN, Language
from odsgen.lsp.messages import Span
from odsgen.lsp.session import OpenFile, Session
from odsgen.lsp.settings import COMPILE_COMMANDS, Settings
from odsgen.lsp.td.checks import formatted
from odsgen.lsp.workers import JobFailed

_Result = TypeVar("_Result")
_AtPosition = types.DefinitionParams | types.ReferenceParams | types.HoverParams | types.CompletionParams

_WATCHED = ("**/*.td", f"**/{FILE_NAME}", f"**/{COMPILE_COMMANDS}")
_OPTIONS = {
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=[*'.$!#%^@"/']),
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
}


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """pygls's own takes a form feed or U+2028 for the end of a line, and keeps a future for each edit."""
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)


class Server:
    def __init__(self, flags: Settings) -> None:
        self._rpc = LanguageServer("odsgen", __version__, protocol_cls=_Protocol)
        self._session = Session(flags, self._publish)
        self._files: dict[str, OpenFile] = {}  # by URI
        self._was_shut_down = False
        handlers: dict[str, Callable[[Any], object]] = {
            types.INITIALIZED: self._watch_files,
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_DID_OPEN: self._open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
            types.TEXT_DOCUMENT_DID_SAVE: self._reload,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._reload,
            types.TEXT_DOCUMENT_DEFINITION: self._definition,
            types.TEXT_DOCUMENT_REFERENCES: self._references,
            types.TEXT_DOCUMENT_HOVER: self._hover,
            types.TEXT_DOCUMENT_COMPLETION: self._completion,
            types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: self._symbols,
            types.TEXT_DOCUMENT_CODE_ACTION: self._quick_fixes,
            types.TEXT_DOCUMENT_FORMATTING: self._format,
        }
        for method, handler in handlers.items():
            self._rpc.feature(method, _OPTIONS.get(method))(partial(handler))  # pygls sets attributes on it

    def run(self, output: BinaryIO) -> int:
        try:
            self._rpc.start_io(sys.stdin.buffer, output)
        finally:
            self._session.end()
        return 0 if self._was_shut_down else 1

    @cached_property
    def _convert(self) -> Conversions:
        return Conversions(self._rpc.workspace.position_codec, self._session.files)

    # Notifications

    def _watch_files(self, _: object) -> None:
        workspace = self._rpc.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions(list(map(types.FileSystemWatcher, _WATCHED)))
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._rpc.client_register_capability(types.RegistrationParams([registration]))

    def _shut_down(self, _: object) -> None:
        self._was_shut_down = True

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        source = Source(os.path.realpath(to_fs_path(item.uri) or item.uri), with_line_feeds(item.text))
        is_tablegen = item.language_id == "tablegen" or item.uri.endswith((".td", ".td.inc"))
        newline = "\r\n" if "\r\n" in item.text else "\n"
        self._files[item.uri] = OpenFile(item.uri, source, is_tablegen, item.version, newline)
        self._session.update(self._files[item.uri])

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        file = self._file(params.text_document.uri)
        for change in params.content_changes:
            text, start, end = file.source.text, 0, len(file.source.text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = self._convert.bounds(file.source, change.range)
            file.source = Source(file.source.name, text[:start] + with_line_feeds(change.text) + text[end:])
            if "\n" in change.text:
                file.newline = "\r\n" if "\r\n" in change.text else "\n"
        file.version = params.text_document.version
        self._session.update(file)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        if file := self._files.pop(params.text_document.uri, None):
            self._session.close(file)
            self._rpc.text_document_publish_diagnostics(types.PublishDiagnosticsParams(file.uri, []))

    def _reload(self, _: object) -> None:
        self._session.reload()

    def _publish(self, file: OpenFile) -> None:
        diagnostics = list(map(self._convert.diagnostic, [*file.problems, *file.findings]))
        self._rpc.text_document_publish_diagnostics(types.PublishDiagnosticsParams(file.uri, diagnostics, file.version))

    # Requests

    def _file(self, uri: str) -> OpenFile:
        if uri not in self._files:
            raise JsonRpcInvalidParams(f"{uri} is not open")
        return self._files[uri]

    def _cursor(self, params: _AtPosition) -> tuple[Language, OpenFile, int]:
        file = self._file(params.text_document.uri)
        return TABLEGEN if file.is_tablegen else MLIR, file, self._convert.offset(file.source, params.position)

    async def _ask(self, job: Callable[..., _Result], file: OpenFile, *arguments: object) -> _Result:
        try:
            return await self._session.ask(job, file, *arguments)
        except JobFailed as failure:
            raise JsonRpcException(str(failure), types.LSPErrorCodes.RequestFailed) from None

    async def _definition(self, params: types.DefinitionParams) -> list[types.Location]:
        language, file, offset = self._cursor(params)
        spans = await self._ask(language.definition, file, offset)
        return list(map(self._convert.location, spans))

    async def _references(self, params: types.ReferenceParams) -> list[types.Location]:
        language, file, offset = self._cursor(params)
        spans = await self._ask(language.references, file, offset, params.context.include_declaration)
        return list(map(self._convert.location, spans))

    async def _hover(self, params: types.HoverParams) -> types.Hover | None:
        language, file, offset = self._cursor(params)
        if hover := await self._ask(language.hover, file, offset):
            content = types.MarkupContent(types.MarkupKind.Markdown, hover.markdown)
            return types.Hover(content, self._convert.range(hover.span))
        return None

    async def _completion(self, params: types.CompletionParams) -> types.CompletionList:
        language, file, offset = self._cursor(params)
        completions = await self._ask(language.completion, file, offset)
        items = self._convert.completion_items(completions) if completions else []
        return types.CompletionList(is_incomplete=False, items=items)

    async def _symbols(self, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
        file = self._file(params.text_document.uri)
        symbols = await self._ask((TABLEGEN if file.is_tablegen else MLIR).symbols, file)
        return list(map(self._convert.symbol, symbols))

    def _quick_fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        file = self._file(params.text_document.uri)
        start, end = self._convert.bounds(file.source, params.range)
        actions: dict[object, types.CodeAction] = {}
        for problem in (*file.problems, *file.findings):
            fix = problem.fix
            if fix and fix.span.source.text == file.source.text and fix.span.start <= end and start <= fix.span.end:
                edit = types.WorkspaceEdit({file.uri: [self._convert.edit(file, fix.span, fix.replacement)]})
                action = types.CodeAction(fix.title, types.CodeActionKind.QuickFix, [], is_preferred=True, edit=edit)
                action = actions.setdefault((fix.span.start, fix.replacement), action)
                action.diagnostics = [*(action.diagnostics or ()), self._convert.diagnostic(problem)]
        return list(actions.values())

    async def _format(self, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        file = self._file(params.text_document.uri)
        source = file.source
        if not file.is_tablegen:
            return None
        text = await self._ask(formatted, file)
        return [] if text == source.text else [self._convert.edit(file, Span(source, 0, len(source.text)), text)]
