"""A real ngIRCd on loopback, and people to talk to the bot."""

import os
import select
import shutil
import socket
import subprocess
import time

import trustme

from tests.firmware.harness import eventually
from tests.ports import free_port, listening

NGIRCD = shutil.which("ngircd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
PATIENCE = 30


def until(happened, meanwhile):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := happened()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
    return outcome


class Ngircd:
    def __init__(self, folder):
        self.folder = folder
        self.port, self.tls_port = free_port(), free_port()
        self.ca_file = folder / "ca.pem"
        self.process = None

    def start(self, password="", tls=False, both=None):
        """`both` is a file with a key and its certificate, to serve TLS with."""
        config = (
            f"[Global]\nName = irc.test\nInfo = test\nListen = 127.0.0.1\nPorts = {self.port}\n"
            f"MotdPhrase = hello\nPassword = {password}\n"
            "[Limits]\nMaxPenaltyTime = 0\nMaxConnectionsIP = 0\n"
            "[Options]\nDNS = no\nIdent = no\nPAM = no\nIncludeDir =\n"
        )
        if tls:
            authority = trustme.CA()
            authority.cert_pem.write_to_path(self.ca_file)
            both = self.folder / "server.pem"
            authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(both)
        if tls or both:
            config += f"[SSL]\nCertFile = {both}\nKeyFile = {both}\nPorts = {self.tls_port}\n"
        (self.folder / "ngircd.conf").write_text(config)
        with (self.folder / "ngircd.log").open("w") as log:
            self.process = subprocess.Popen([NGIRCD, "-n", "-f", self.folder / "ngircd.conf"], stdout=log)
        eventually(lambda: listening(self.port))
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()


class Wire:
    """One end of a connection. While it waits for a line, `meanwhile` keeps the bot going."""

    def __init__(self, connected, meanwhile, encoding="utf-8"):
        self.socket, self.meanwhile, self.encoding = connected, meanwhile, encoding
        self.unread = b""

    def send(self, line):
        self.socket.sendall(line.encode(self.encoding) + b"\r\n")

    def _line(self):
        if b"\r\n" not in self.unread and select.select([self.socket], [], [], 0)[0]:
            self.unread += self.socket.recv(65536)
        if b"\r\n" not in self.unread:
            return None
        line, self.unread = self.unread.split(b"\r\n", 1)
        return line.decode(self.encoding)

    def expect(self, *parts):
        """Skips to the next line that has all the parts."""
        while True:
            line = until(self._line, self.meanwhile)
            if all(part in line for part in parts):
                return line


class Person(Wire):
    def __init__(self, port, nick, meanwhile, channel="#dice", encoding="utf-8", password=None):
        super().__init__(socket.create_connection(("127.0.0.1", port)), meanwhile, encoding)
        self.channel = channel
        if password:
            self.send(f"PASS :{password}")
        self.send(f"NICK {nick}\r\nUSER test 0 * :test")
        self.expect(" 001 ")
        self.send(f"JOIN {channel}")
        self.expect(" 366 ")

    def say(self, text):
        self.send(f"PRIVMSG {self.channel} :{text}")

    def hears(self, part=""):
        """The bot's next line that has the part."""
        return self.expect("!~colocube@", " PRIVMSG ", part).split(" :", 1)[1]

    def sees_the_bot_join(self):
        return self.expect("!~colocube@", " JOIN ")
