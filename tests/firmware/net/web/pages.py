"""Keeps the machine's speed out of what a page does."""

import re
import shutil
from contextlib import contextmanager

from tests.patience import PATIENCE

# How long a page waits for the prop, and how long it shows a notice.
_LIMITS = {
    "SILENCE_MS": 1000 * PATIENCE,
    "PATIENCE_MS": 1000 * PATIENCE,
    "SLOW_MS": 1000 * PATIENCE,
    "PROBLEM_MS": 1000 * PATIENCE,
    "SAVED_MS": 1000 * PATIENCE,
    "FRESH_SECONDS": PATIENCE,
}
_HOLD_TIMERS = """() => {
  const real = setTimeout;
  const { promise, resolve } = Promise.withResolvers();
  const hold = () => (window.setTimeout = (action, ms) => real(() => promise.then(action), ms));
  addEventListener("pointerdown", hold, { capture: true, once: true });
  window.releaseTimers = () => {
    window.setTimeout = real;
    resolve();
  };
}"""


def patient_copy(static, folder):
    """The pages' files, with only those limits changed."""
    shutil.copytree(static, folder, dirs_exist_ok=True)
    found, declaration = set(), re.compile(rf"\bconst ({'|'.join(_LIMITS)}) = [\d_]+;")
    for script in folder.rglob("*.js"):
        if names := declaration.findall(text := script.read_text(encoding="utf-8")):
            found.update(names)
            script.write_text(declaration.sub(lambda it: f"const {it[1]} = {_LIMITS[it[1]]};", text), "utf-8")
    assert found == _LIMITS.keys()
    return folder


class PatientBrowser:
    def __init__(self, browser):
        self._browser = browser

    def new_context(self, **options):
        context = self._browser.new_context(**options)
        context.set_default_timeout(1000 * PATIENCE)
        return context

    def new_page(self, **options):
        page = self._browser.new_page(**options)
        page.context.set_default_timeout(1000 * PATIENCE)
        return page


@contextmanager
def in_no_time(page):
    """No timer that the page sets from the first tap on runs out before the block has ended."""
    page.evaluate(_HOLD_TIMERS)
    yield
    page.evaluate("releaseTimers()")
