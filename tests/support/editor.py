"""Starts `diorama edit`, and speaks to it over its WebSocket."""
import http.client
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlparse

import websocket


class Refused(Exception):
    pass


class Editor:
    """One server on a folder of its own, and a client of it."""

    def __init__(self, program, files):
        self.top = Path(tempfile.mkdtemp())
        self.folder = self.top / "game"
        self.folder.mkdir()
        for name, text in files.items():
            self.put(name, text)
        self.environment = {**os.environ, "XDG_RUNTIME_DIR": str(self.top), "XDG_CONFIG_HOME": str(self.top)}
        self.process = subprocess.Popen([program, "edit", self.folder, "--port", "0", "--no-browser"],
                                        stdout=subprocess.PIPE, text=True, env=self.environment)
        self.address = self.process.stdout.readline().strip()
        self.port, self.query = urlparse(self.address).port, urlparse(self.address).query
        self.socket = self.connect(self.query)
        self.news, self.pictures = [], []

    def connect(self, query, **options):
        return websocket.create_connection(f"ws://127.0.0.1:{self.port}/rpc?{query}", timeout=60,
                                           http_no_proxy=["127.0.0.1"], skip_utf8_validation=True, **options)

    def close(self):
        self.socket.close()
        self.process.terminate()
        self.process.communicate(timeout=60)
        shutil.rmtree(self.top)
        assert self.process.returncode == 0

    def put(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        # The server must never see half of it.
        (self.top / "draft").write_bytes(text.encode())
        (self.top / "draft").replace(self.folder / name)

    def text(self, name="cave.yml"):
        return (self.folder / name).read_bytes().decode()

    def files(self):
        return {str(path): path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def receive(self):
        kind, data = self.socket.recv_data()
        message = {} if kind == websocket.ABNF.OPCODE_BINARY else json.loads(data)
        (self.news if message else self.pictures).append(message or data)
        return message

    def __call__(self, method, *parameters):
        self.socket.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}))
        while "id" not in (answer := self.receive()):
            pass
        if "error" in answer:
            raise Refused(answer["error"]["message"])
        return answer["result"]

    def wait(self, name, holds=lambda parameters: True):
        while (message := self.receive()).get("method") != name or not holds(message["params"]):
            pass
        return message["params"]

    def fetch(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.headers, response.read()
