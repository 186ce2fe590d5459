"""A real HTTP server on loopback, which stands for room software that takes webhooks."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.ports import free_port

HANG = "hang"


class Request(NamedTuple):
    method: str
    path: str
    body: dict | None
    authorization: str | None


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = receiver.answers.pop(0) if receiver.answers else 200
        authorization = self.headers.get("Authorization")
        receiver.requests.append(Request(self.command, self.path, json.loads(body or "null"), authorization))
        if status == HANG:
            receiver.release.wait(60)
            return
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


class Receiver:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.requests = []
        self.answers = []
        """The next statuses to give; 200 after them."""
        self.release = threading.Event()
        self._server = None

    def start(self, tls=None):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def paths(self):
        return [request.path for request in self.requests]

    def close(self):
        self.release.set()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
