"""An editor, as far as a language server can tell: JSON-RPC over a real process's pipes."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

from warm_process import fork

COMMAND = [sys.executable, "-B", "-m", "sphinxext_opdoc", "server"]
#: An editor need not start its server in the project.
ELSEWHERE = Path(__file__).parent
PATIENCE = 60
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 99999, "character": 0}}


def _start(command):
    protocol = ("pygls.lsp.server",)
    forked = not command and fork("sphinxext_opdoc", ["server"], ELSEWHERE, os.environ, 2, protocol)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return forked or subprocess.Popen(command or COMMAND, cwd=ELSEWHERE, **pipes)


class Editor:
    def __init__(self, root, capabilities=None, command=None, folders=()):
        self.process = _start(command)
        self.texts, self.versions, self.shown, self.received = {}, {}, {}, []
        self._inbox, self._requests = queue.Queue(), 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        params = {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities or {}}
        params["workspaceFolders"] = [{"uri": one.as_uri(), "name": one.name} for one in folders]
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def _read(self):
        stream = self.process.stdout
        while line := stream.readline():
            header = re.fullmatch(rb"Content-Length: (\d+)\r\n", line)
            if not header:
                self._inbox.put({"stray": line})
                return
            while stream.readline().strip():
                pass
            self._inbox.put(json.loads(stream.read(int(header[1]))))

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, params):
        self._send(method=method, params=params)

    def request(self, method, params):
        self._requests += 1
        number = self._requests
        self._send(id=number, method=method, params=params)
        answer = self.wait_for(lambda one: one.get("id") == number and "method" not in one)
        assert "error" not in answer, answer
        return answer.get("result")

    def wait_for(self, is_it):
        deadline = time.monotonic() + PATIENCE
        while True:
            message = self._inbox.get(timeout=max(0, deadline - time.monotonic()))
            assert "stray" not in message, message
            self.received.append(message)
            if "method" in message and "id" in message:
                self._send(id=message["id"], result=None)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.shown[message["params"]["uri"]] = message["params"]
            if is_it(message):
                return message

    def sent(self, method):
        return [one["params"] for one in self.received if one.get("method") == method]

    def open(self, path, text=None, language="python"):
        """Open a file or a URI, and give the URI once it has been answered."""
        uri = path if isinstance(path, str) else path.as_uri()
        self.texts[uri] = path.read_bytes().decode() if text is None else text
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri]}
        self.notify("textDocument/didOpen", {"textDocument": {**item, "text": self.texts[uri]}})
        self.answer(uri)
        return uri

    def type(self, uri, text):
        self.texts[uri] = text
        self.versions[uri] += 1
        item = {"uri": uri, "version": self.versions[uri]}
        params = {"textDocument": item, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", params)

    def change(self, uri, old, new):
        assert old in self.texts[uri]
        self.type(uri, self.texts[uri].replace(old, new, 1))
        return self.answer(uri)

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def answer(self, uri):
        """Give the diagnostics of the latest version."""

        def is_answered(_=None):
            return self.shown.get(uri, {}).get("version") == self.versions[uri]

        if not is_answered():
            self.wait_for(is_answered)
        return self.shown[uri]["diagnostics"]

    def rules(self, uri):
        return [one["code"] for one in self.answer(uri)]

    def comes_to_show(self, uri, rules):
        if self.rules(uri) != rules:
            self.wait_for(lambda _: self.rules(uri) == rules)

    def actions(self, uri, where=WHOLE, **context):
        params = {"textDocument": {"uri": uri}, "range": where}
        context = {"diagnostics": [], **context}
        return self.request("textDocument/codeAction", {**params, "context": context})

    def action(self, uri, title, where=WHOLE):
        (found,) = [one for one in self.actions(uri, where) if title in one["title"]]
        return found

    def apply(self, action):
        for uri, edits in action["edit"]["changes"].items():
            self.type(uri, self.edited(self.texts[uri], edits))

    def edited(self, text, edits):
        splices = [(*self._offsets(text, one["range"]), one["newText"]) for one in edits]
        for start, end, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def marked(self, uri, where):
        return self.texts[uri][slice(*self._offsets(self.texts[uri], where))]

    def _offsets(self, text, where):
        encoding, width = _UNITS[self.capabilities.get("positionEncoding", "utf-16")]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
        for position in (where["start"], where["end"]):
            start = starts[position["line"]]
            before = text[start:].encode(encoding)[: position["character"] * width].decode(encoding)
            assert not re.search(r"[\r\n]", before), f"{position} is past the end of its line"
            yield start + len(before)

    def quit(self):
        try:
            self.request("shutdown", None)
            self.notify("exit", None)
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.wait()
            self._reader.join()
            self.process.stdin.close()
            self.process.stdout.close()
