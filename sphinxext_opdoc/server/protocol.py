"""Speak the protocol, and decide when to check. The checks themselves run in one other thread."""

from __future__ import annotations

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from sphinxext_opdoc.readers.languages import LANGUAGES, language_of
from sphinxext_opdoc.server.actions import FIX_ALL, QUICK_FIX, Actions
from sphinxext_opdoc.server.buffers import Buffer
from sphinxext_opdoc.server.diagnostics import hover_at
from sphinxext_opdoc.server.session import Session
from sphinxext_opdoc.version import __version__

#: Seconds: for the rest of a burst of edits, before the other open files have their turn, and
#: between looks at the disk, since not every editor watches it.
_BURST, _PAUSE, _POLL = 0.01, 0.25, 1.0
#: The share of the time that those looks may take.
_POLLING_SHARE = 0.02
_UNTITLED = {"python": ".py", "cython": ".pyx", "pyrex": ".pyx", "cpp": ".cc", "cuda-cpp": ".cu"}
_UNTITLED |= {"markdown": ".md", "restructuredtext": ".rst", "rst": ".rst"}

_Result = TypeVar("_Result")


def serve() -> int:
    # Whatever else is printed, by any library or child process, must not reach the editor.
    sys.stdout.flush()
    wire = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server = Server()
    server.lsp.start_io(sys.stdin.buffer, wire)
    return 0 if server.was_shut_down else 1


class Server:
    def __init__(self) -> None:
        # Whole texts: pygls would apply a partial edit to lines that a form feed also ends.
        self.lsp = LanguageServer("opdoc", __version__, types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._buffers: dict[str, Buffer] = {}
        self._saved: dict[str, str] = {}
        self._closed: list[str] = []
        #: The files that are owed an answer, even if it is the same as the last.
        self._edited: dict[str, None] = {}
        self._shown: dict[str, list[types.Diagnostic]] = {}
        self._errors: dict[str, str] = {}
        self._disk_changed = False
        self._root = Path()
        self._stirred = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        # Only the worker touches the session and the actions.
        self._worker = ThreadPoolExecutor(1)
        self._session = Session()
        self._actions: Actions | None = None
        self._register()

    def _register(self) -> None:
        feature = self.lsp.feature

        @feature(types.INITIALIZE)
        def initialize(params: types.InitializeParams) -> None:
            folders = [folder.uri for folder in params.workspace_folders or ()]
            root = _path_of(params.root_uri or next(iter(folders), ""))
            self._root = root or Path.cwd()
            self._task = asyncio.create_task(self._keep_checking())

        @feature(types.INITIALIZED)
        async def initialized(params: types.InitializedParams) -> None:
            await self._ask_to_watch()

        @feature(types.SHUTDOWN)
        def shutdown(params: None) -> None:
            self.was_shut_down = True
            if self._task:
                self._task.cancel()

        @feature(types.TEXT_DOCUMENT_DID_OPEN)
        def did_open(params: types.DidOpenTextDocumentParams) -> None:
            if buffer := self._buffer_of(params.text_document):
                self._saved[buffer.uri], self._disk_changed = buffer.text, True
                self._take(buffer)

        @feature(types.TEXT_DOCUMENT_DID_CHANGE)
        def did_change(params: types.DidChangeTextDocumentParams) -> None:
            if buffer := self._buffers.get(params.text_document.uri):
                text = self.lsp.workspace.get_text_document(buffer.uri).source
                self._take(replace(buffer, text=text, version=params.text_document.version))

        @feature(types.TEXT_DOCUMENT_DID_SAVE)
        def did_save(params: types.DidSaveTextDocumentParams) -> None:
            self._disk_changed = True
            self._stirred.set()
            if buffer := self._buffers.get(params.text_document.uri):
                self._saved[buffer.uri] = buffer.text
                self._take(buffer)

        @feature(types.TEXT_DOCUMENT_DID_CLOSE)
        def did_close(params: types.DidCloseTextDocumentParams) -> None:
            self._close(params.text_document.uri)

        @feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
        def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
            self._disk_changed = True
            self._stirred.set()

        @feature(types.TEXT_DOCUMENT_HOVER)
        def hover(params: types.HoverParams) -> types.Hover | None:
            shown = self._shown.get(params.text_document.uri, [])
            wish = "text_document.hover.content_format"
            formats = get_capability(self.lsp.client_capabilities, wish) or ()
            return hover_at(params.position, shown, formats)

        options = types.CodeActionOptions([QUICK_FIX, FIX_ALL], resolve_provider=True)

        @feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
        async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
            asked_of, uri = dict(self._buffers), params.text_document.uri
            if uri not in asked_of:
                return []
            actions = await self._in_worker(uri, lambda: self._actions_for(params))
            return actions if self._buffers == asked_of else []

        @feature(types.CODE_ACTION_RESOLVE)
        async def resolve(action: types.CodeAction) -> types.CodeAction:
            asked_of, data = dict(self._buffers), action.data
            if data and data["uri"] in asked_of:
                uri = data["uri"]
                edit = await self._in_worker(uri, lambda: self._edit_for(uri, data["ticket"]))
                action.edit = edit if self._buffers == asked_of else None
            if not action.edit:
                said = f"{action.title}: no edit does that for the text as it now stands"
                self.lsp.window_show_message(
                    types.ShowMessageParams(types.MessageType.Warning, said)
                )
            return action

    async def _ask_to_watch(self) -> None:
        wish = "workspace.did_change_watched_files.dynamic_registration"
        if not get_capability(self.lsp.client_capabilities, wish):
            return
        suffixes = [suffix[1:] for language in LANGUAGES for suffix in language.suffixes]
        suffixes += [suffix.upper() for suffix in suffixes]
        pattern = "**/*.{" + ",".join([*suffixes, "toml", "json", "gitignore"]) + "}"
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(pattern)])
        watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        with contextlib.suppress(Exception):  # If it refuses, polling finds the changes.
            await self.lsp.client_register_capability_async(types.RegistrationParams([watch]))

    def _buffer_of(self, item: types.TextDocumentItem) -> Buffer | None:
        """Give None for what opdoc does not read, such as an old revision in a diff."""
        codec = self.lsp.workspace.position_codec
        if path := _path_of(item.uri):
            is_source = language_of(path) is not None
            return Buffer(item.uri, path, item.text, codec, item.version) if is_source else None
        suffix = _UNTITLED.get(item.language_id)
        if suffix and urlsplit(item.uri).scheme in ("untitled", "file"):
            path = self._root / f"untitled{suffix}"
            return Buffer(item.uri, path, item.text, codec, item.version, is_untitled=True)
        return None

    def _take(self, buffer: Buffer) -> None:
        self._buffers[buffer.uri] = buffer
        self._edited[buffer.uri] = None
        self._stirred.set()

    def _close(self, uri: str) -> None:
        if self._buffers.pop(uri, None):
            for known in (self._saved, self._edited, self._shown, self._errors):
                known.pop(uri, None)
            self._closed.append(uri)
            self.lsp.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self._stirred.set()

    async def _keep_checking(self) -> None:
        """Answer edits first. Once they pause, see whether any open file is out of date."""
        wait = _POLL
        while True:
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), wait)
            if self._stirred.is_set():
                await asyncio.sleep(_BURST)
                self._stirred.clear()
                for uri in list(self._edited):
                    await self._check(uri)
                wait = _PAUSE
                continue
            start, changed = time.process_time(), False
            for uri in list(self._buffers):
                if not self._edited:
                    changed |= await self._check(uri)
            spent = 0 if changed else time.process_time() - start
            wait = max(_POLL, min(spent / _POLLING_SHARE, 5 * _POLL))

    async def _check(self, uri: str) -> bool:
        """Publish what there is to say of a file, and tell whether that is news."""
        if (buffer := self._buffers.get(uri)) is None:
            return False
        is_owed = uri in self._edited
        self._edited.pop(uri, None)
        diagnostics, error = await self._in_worker(uri, lambda: self._diagnose(uri))
        if self._buffers.get(uri) is not buffer:
            return False  # It was edited or closed meanwhile.
        if error and error not in self._errors.values():
            message = types.ShowMessageParams(types.MessageType.Error, f"opdoc: {error}")
            self.lsp.window_show_message(message)
        self._errors[uri] = error
        is_news = diagnostics != self._shown.get(uri)
        if is_owed or is_news:
            self._shown[uri] = diagnostics
            params = types.PublishDiagnosticsParams(uri, diagnostics, buffer.version)
            self.lsp.text_document_publish_diagnostics(params)
        return is_news

    def _root_of(self, path: Path) -> Path:
        """Give the innermost of the editor's folders that holds a file, or else its root."""
        roots = {self._root, *map(_path_of, self.lsp.workspace.folders)}
        return next((folder for folder in path.parents if folder in roots), self._root)

    async def _in_worker(self, uri: str, work: Callable[[], _Result]) -> _Result:
        """Hand the worker the editor's state along with its task on one file."""
        root = self._root_of(self._buffers[uri].path)
        state = dict(self._buffers), dict(self._saved), self._closed
        disk_changed, self._disk_changed, self._closed = self._disk_changed, False, []

        def catch_up() -> None:
            self._session.take(*state)
            with contextlib.suppress(OSError):  # As if the command were run there.
                os.chdir(root)
            if disk_changed:
                self._session.checker.ask_git_again()

        self._worker.submit(catch_up)  # It must happen even if the request is cancelled.
        return await asyncio.wrap_future(self._worker.submit(work))

    def _diagnose(self, uri: str) -> tuple[list[types.Diagnostic], str]:
        document = self._session.documents[uri]
        self._session.update(document)
        return self._session.diagnostics(document), document.error

    def _actions_for(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        actions = self._current_actions(params.text_document.uri)
        wish = "text_document.code_action.resolve_support.properties"
        resolves = "edit" in (get_capability(self.lsp.client_capabilities, wish) or ())
        # A script that fixes on saving asks for one kind, and seldom resolves it.
        lazy = resolves and not params.context.only
        return actions.offered(params, versioned=self._is_versioned, lazy=lazy) if actions else []

    def _edit_for(self, uri: str, ticket: str) -> types.WorkspaceEdit | None:
        actions = self._current_actions(uri)
        return actions.resolved(ticket, versioned=self._is_versioned) if actions else None

    @property
    def _is_versioned(self) -> bool:
        wish = "workspace.workspace_edit.document_changes"
        return bool(get_capability(self.lsp.client_capabilities, wish))

    def _current_actions(self, uri: str) -> Actions | None:
        document = self._session.documents[uri]
        self._session.update(document)
        if document.error or document.broken or not document.good:
            return None  # The findings are of an earlier text, and so would the edits be.
        if not self._actions or self._actions.verdict is not document.good:
            self._actions = Actions(self._session, document, document.good)
        return self._actions


def _path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(os.path.realpath(path)) if path and path.strip("/\\") else None
