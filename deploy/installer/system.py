"""Every change goes through here, so that it can be shown, left out of a dry run, or undone."""

import fcntl
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.disk import Draft, sync
from colocube_firmware.common.errors import Failure

_APT_SECONDS = 300


class System:
    sleep = staticmethod(time.sleep)

    def __init__(self, root: Path = Path("/"), dry_run: bool = False, unattended: bool = False) -> None:
        """`unattended` is with nobody at a terminal: what is printed goes to a log."""
        self.root, self.dry_run, self.unattended = root, dry_run, unattended
        self.before: dict[str, str | Path | None] = {}
        self.on_remember: Callable[[], None] | None = None

    def has(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def read(self, path: str) -> str | None:
        try:
            return os.fsdecode((self.root / path).read_bytes())
        except FileNotFoundError:
            return None

    def ask(self, *command: str) -> str:
        """The output of a command that changes nothing."""
        try:
            return subprocess.run(command, capture_output=True, text=True).stdout.strip()
        except FileNotFoundError:
            return ""

    def announce(self, change: str) -> bool:
        """Whether to go ahead."""
        with suppress(OSError):  # a rollback must not need the terminal
            print(f"  would {change}" if self.dry_run else f"  {change}")
        return not self.dry_run

    def run(self, *command: str | Path) -> None:
        words = [str(word) for word in command]
        if self.announce(f"run {shlex.join(words)}") and (status := self._call(words)):
            raise Failure(f'"{shlex.join(words)}" failed with status {status}.')

    def install_packages(self, *packages: str) -> None:
        status = ("dpkg-query", "--show", "--showformat=${db:Status-Status}")
        if missing := [package for package in packages if self.ask(*status, package) != "installed"]:
            # A Pi's first boot often has apt busy.
            apt = ("apt-get", "-qq", "-o", f"DPkg::Lock::Timeout={_APT_SECONDS}")
            self._update_lists(apt)
            self.run(*apt, "install", "--no-install-recommends", *missing)

    def put(self, path: str, content: str | Path | None, mode: int = 0o644) -> bool:
        """Make a path a file with this text, a link to this Path, or absent. Returns whether that is new.

        A file that is there already keeps its owner and its mode.
        """
        if self._content(path) == content:
            return False
        verb = "remove" if content is None else "link" if isinstance(content, Path) else "write"
        if self.announce(f"{verb} /{path}"):
            self.remember(path)
            _replace(self.root / path, content, mode)
        return True

    def remember(self, path: str) -> None:
        """So that `undo_changes` puts it back as it is now."""
        if path not in self.before:
            self.before[path] = self._content(path)
            if self.on_remember:
                self.on_remember()

    def remove_tree(self, path: str) -> None:
        if self.has(path) and self.announce(f"remove /{path}"):
            folder = self.root / path
            # A mount point can only be emptied.
            shutil.rmtree(folder, ignore_errors=folder.is_mount())

    def keep_changes(self) -> None:
        self.before.clear()

    def undo_changes(self) -> None:
        for path, old in reversed(list(self.before.items())):
            self.put(path, old)
        self.keep_changes()

    def _update_lists(self, apt: tuple[str, ...]) -> None:
        """apt's own time-out does not cover the lists' lock."""
        lists = self.root / "var/lib/apt/lists/lock"
        for _ in range(_APT_SECONDS):
            if self.dry_run or not _is_locked(lists):
                break
            self.sleep(1)
        self.run(*apt, "update")

    def _content(self, path: str) -> str | Path | None:
        file = self.root / path
        return file.readlink() if file.is_symlink() else self.read(path)

    def _call(self, words: list[str]) -> int:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        environment.pop("PYTHONPATH", None)  # install.sh's, which would shadow the installed packages
        return subprocess.call(words, stdin=subprocess.DEVNULL, env=environment)


def _is_locked(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            fcntl.lockf(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _replace(file: Path, content: str | Path | None, mode: int) -> None:
    """A power cut leaves the old file or the new one, never half of it."""
    if content is None:
        file.unlink()
        sync(file.parent)
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        draft = file.with_name(f"{file.name}.new")
        draft.unlink(missing_ok=True)
        draft.symlink_to(content)
        draft.replace(file)
        sync(file.parent)
    else:
        Draft(file, os.fsencode(content), mode, follow_link=False).publish()
