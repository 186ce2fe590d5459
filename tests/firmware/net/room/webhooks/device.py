"""A small device's server on loopback: one connection at a time, and answers that are hardly HTTP."""

import socket
import threading
from contextlib import suppress

from tests.ports import free_port

OK, BROKEN = b"HTTP/1.1 200 OK\r\n\r\n", b"HTTP/1.1 500 Oops\r\n\r\n"


class Device:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.requests = []
        """What each connection that its program was handed sent, even if that is nothing."""
        self.answer = lambda path: OK
        """Bytes, or None to say nothing and leave the connection open."""
        self.hangs_up = True
        self._open = []

    def start(self, tls=None):
        self._listener = socket.create_server(("127.0.0.1", self.port))
        self._thread = threading.Thread(target=self._serve, args=(tls,), daemon=True)
        self._thread.start()
        return self

    def paths(self):
        return [request.split()[1].decode() for request in self.requests]

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join(5)
        for line in (self._listener, *self._open):
            line.close()

    def _serve(self, tls):
        with suppress(OSError):
            while True:
                line, _ = self._listener.accept()
                with suppress(OSError):
                    self._take(tls.wrap_socket(line, server_side=True) if tls else line)

    def _take(self, line):
        self._open.append(line)
        request = b""
        try:
            request = line.recv(65536)
        finally:
            self.requests.append(request)
        if request and (answer := self.answer(request.split()[1].decode())) is not None:
            line.sendall(answer)
            if self.hangs_up:
                line.close()
