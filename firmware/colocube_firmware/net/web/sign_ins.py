"""The browsers that are signed in, kept in a small file so that a restart neither ends nor revives one."""

import asyncio
import hmac
import json
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.disk import sync, write_atomically
from colocube_firmware.net.link import DISK_SECONDS

FILE_NAME = "sign-ins.json"
MOST_SIGN_INS = 256


class SignIns:
    """A sign-in is a random cookie. Only its hash under the token is kept, so it ends with that token."""

    def __init__(self, state_dir: Path, log: Callable[[str], None]) -> None:
        self._path, self._log = state_dir / FILE_NAME, log
        self._disk = ThreadPoolExecutor(1)  # so that writes keep their order
        self._hashes: dict[str, None] = {}  # the longest unused comes first
        try:
            saved = json.loads(self._path.read_bytes())
            self._hashes = dict.fromkeys(saved["sign_ins"][-MOST_SIGN_INS:])
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError):
            log(f"{self._path} can't be read, so every browser has to sign in again.")

    def holds(self, token: str, cookie: str) -> bool:
        if found := (key := _keyed_hash(token, cookie)) in self._hashes:
            self._hashes[key] = self._hashes.pop(key)
        return found

    async def begin(self, token: str) -> str:
        """Returns the new cookie."""
        cookie = secrets.token_hex(32)
        self._hashes[_keyed_hash(token, cookie)] = None
        if len(self._hashes) > MOST_SIGN_INS:
            del self._hashes[next(iter(self._hashes))]
        await self._save(or_forget_all=False)
        return cookie

    def end(self, token: str, cookie: str) -> "asyncio.Task[bool]":
        """Ends it at once. The task tells whether a restart is sure to leave it ended."""
        self._hashes.pop(_keyed_hash(token, cookie), None)
        return asyncio.create_task(self._save(or_forget_all=True))

    async def _save(self, or_forget_all: bool) -> bool:
        text = json.dumps({"sign_ins": list(self._hashes)})
        writing = asyncio.wrap_future(self._disk.submit(self._write, text, or_forget_all))
        await asyncio.wait([writing], timeout=DISK_SECONDS)
        return writing.done() and writing.result()

    def _write(self, text: str, or_forget_all: bool) -> bool:
        try:
            write_atomically(self._path, text.encode())
            return True
        except OSError as error:
            self._log(f"The sign-ins can't be saved in {self._path}: {error.strerror}.")
        if or_forget_all:
            with suppress(OSError):
                self._path.write_bytes(b"")  # even a full disk takes that
                sync(self._path)
                return True
        return False


def _keyed_hash(token: str, text: str) -> str:
    return hmac.new(token.encode(), text.encode(errors="replace"), "sha256").hexdigest()
