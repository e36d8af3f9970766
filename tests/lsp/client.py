"""An editor's side of the protocol, on the standard input and output of `odsgen --lsp`."""

import itertools
import json
import queue
import re
import subprocess
import threading
from pathlib import Path
from urllib.parse import unquote, urlparse

PATIENCE_SECONDS = 180
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Refused(Exception):
    """The server answered a request with an error."""


class Editor:
    def __init__(self, folder, *flags, command=("odsgen",), encoding="utf-16", capabilities=(), **options):
        self.folder, self.encoding = Path(folder), encoding
        self.process = subprocess.Popen(
            [*command, "--lsp", *map(str, flags)], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
        )
        self.texts, self.versions, self.published, self.answers, self.received = {}, {}, {}, {}, []
        self._ids, self._messages = itertools.count(1), queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        capabilities = {"general": {"positionEncodings": [encoding]}, **dict(capabilities)}
        self.server = self.request(
            "initialize", processId=None, rootUri=self.folder.as_uri(), capabilities=capabilities
        )
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()

    # Messages

    def _read(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                length = re.fullmatch(rb"Content-Length: (\d+)\r\n", header)
                if not length:
                    break
                while stream.readline().strip():
                    pass
                self._messages.put(json.loads(stream.read(int(length[1]))))
        self._messages.put(f"the server's output ended at {header!r}")

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_until(self, condition):
        while not condition():
            message = self._messages.get(timeout=PATIENCE_SECONDS)
            assert isinstance(message, dict), message
            assert message.get("method") != "window/showMessage", message
            self.received.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            elif "method" not in message:
                self.answers[message["id"]] = message
            elif "id" in message:
                self._send(id=message["id"], result=None)

    def notify(self, method, **params):
        self._send(method=method, params=params)

    def start(self, method, **params):
        self._send(id=(number := next(self._ids)), method=method, params=params or None)
        return number

    def answer(self, number):
        self.wait_until(lambda: number in self.answers)
        if error := self.answers[number].get("error"):
            raise Refused(error["message"])
        return self.answers.pop(number)["result"]

    def request(self, method, **params):
        return self.answer(self.start(method, **params))

    # Files

    def uri(self, name):
        return (self.folder / name).as_uri()

    def document(self, name):
        return {"uri": self.uri(name)}

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def open(self, name, text=None):
        """With a text, it saves that first."""
        if name in self.texts:
            self.close(name)
        if text is not None:
            self.write(name, text)
        self.texts[name], self.versions[name] = (self.folder / name).read_bytes().decode(), next(self._ids)
        language = "tablegen" if name.endswith(".td") else "mlir"
        item = {"languageId": language, "version": self.versions[name], "text": self.texts[name]}
        self.notify("textDocument/didOpen", textDocument=self.document(name) | item)

    def close(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", textDocument=self.document(name))

    def edit(self, name, old, new):
        """Replaces the first `old`, and does not save."""
        start = self.texts[name].index(old)
        self.replace(name, start, start + len(old), new)

    def replace(self, name, start, end, new):
        text = self.texts[name]
        change = {"range": {"start": self.position(text, start), "end": self.position(text, end)}, "text": new}
        self.texts[name], self.versions[name] = text[:start] + new + text[end:], next(self._ids)
        document = self.document(name) | {"version": self.versions[name]}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[change])

    def apply(self, name, edits):
        for edit in edits:
            self.replace(name, *self.bounds(self.texts[name], edit["range"]), edit["newText"])

    # Positions

    def position(self, text, offset):
        codec, size = _CODECS[self.encoding]
        line = text[text.rfind("\n", 0, offset) + 1 : offset]
        return {"line": text.count("\n", 0, offset), "character": len(line.encode(codec)) // size}

    def bounds(self, text, range):
        codec, size = _CODECS[self.encoding]
        lines = text.split("\n")
        return [
            sum(len(line) + 1 for line in lines[: at["line"]])
            + len(lines[at["line"]].encode(codec)[: at["character"] * size].decode(codec))
            for at in (range["start"], range["end"])
        ]

    def shown(self, location):
        """`file: the line, with «the range» marked`"""
        path = Path(unquote(urlparse(location["uri"]).path))
        opened = [text for name, text in self.texts.items() if self.folder / name == path]
        text = opened[0] if opened else path.read_text(encoding="utf-8")
        start, end = self.bounds(text, location["range"])
        before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
        return f"{path.name}: " + f"{before}«{text[start:end]}»{after}".strip()

    def cursor(self, name, marked):
        """The first place that reads like `marked`, where `‸` stands for the cursor."""
        offset = self.texts[name].index(marked.replace("‸", "")) + marked.index("‸")
        return {"textDocument": self.document(name), "position": self.position(self.texts[name], offset)}

    # Features

    def diagnostics(self, name, until=lambda diagnostics: True):
        """Those for the file's present text."""
        uri = self.uri(name)

        def have_come():
            latest = self.published.get(uri)
            return latest and latest.get("version") == self.versions[name] and until(latest["diagnostics"])

        self.wait_until(have_come)
        return self.published[uri]["diagnostics"]

    def errors(self, name, until=lambda diagnostics: True):
        """The text that each stands at, and its message."""
        text, errors = self.texts[name], [each for each in self.diagnostics(name, until) if each["severity"] == 1]
        return [(text[slice(*self.bounds(text, each["range"]))], each["message"]) for each in errors]

    def definition(self, name, marked):
        return list(map(self.shown, self.request("textDocument/definition", **self.cursor(name, marked))))

    def references(self, name, marked, with_definition=False):
        context = {"includeDeclaration": with_definition}
        found = self.request("textDocument/references", **self.cursor(name, marked), context=context)
        return list(map(self.shown, found))

    def hover(self, name, marked):
        hover = self.request("textDocument/hover", **self.cursor(name, marked))
        return hover and hover["contents"]["value"]

    def completions(self, name, marked):
        items = self.request("textDocument/completion", **self.cursor(name, marked))["items"]
        return {item["label"]: item for item in items}

    def symbols(self, name):
        def tree(symbols):
            return {symbol["name"]: tree(symbol["children"]) for symbol in symbols}

        return tree(self.request("textDocument/documentSymbol", textDocument=self.document(name)))

    def quick_fixes(self, name, diagnostic):
        params = {"range": diagnostic["range"], "context": {"diagnostics": [diagnostic]}}
        return self.request("textDocument/codeAction", textDocument=self.document(name), **params)

    def formatting(self, name):
        options = {"tabSize": 2, "insertSpaces": True}
        return self.request("textDocument/formatting", textDocument=self.document(name), options=options)
