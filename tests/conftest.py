import gc
import os
import shutil
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from tests.patience import PATIENCE, raise_limits

# At Python's 700, looking for garbage takes a tenth of the tests' time.
_GC_THRESHOLD = 50_000
gc.set_threshold(_GC_THRESHOLD)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Without these Chromium calls home, and tests stay on loopback.
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_UNWANTED_FEATURES = [
    # Each new window would load the address bar's pop-ups as two more pages, for a second of CPU.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # Spare processes, fresh frames and guards against hostile pages.
    "GwpAsanMalloc",
    "GwpAsanPartitionAlloc",
    "PartitionAllocBackupRefPtr",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's own, so it repeats those that steer a page or call home.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
_LEAN_CHROMIUM = [
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    "--no-proxy-server",
    # These still the window round the page. What the page prefers is Playwright's to say.
    "--animation-duration-scale=0",
    "--force-prefers-reduced-motion",
]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@pytest.fixture(scope="session", autouse=True)
def _patient_product():
    raise_limits()


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    """The headless shell, if it is there: the same engine with no window round it, for a fifth less CPU."""
    if not (program := shutil.which("chromium-headless-shell") or find_chromium()):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    from colocube_firmware.net.web import files
    from tests.firmware.net.web.pages import PatientBrowser, patient_copy

    expect.set_options(timeout=1000 * PATIENCE)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setattr(files, "STATIC", patient_copy(files.STATIC, tmp_path_factory.mktemp("static")))
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM + _LEAN_CHROMIUM)
        yield PatientBrowser(chromium)
        chromium.close()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two more than the cores, as at any time some tests are waiting for a server or the browser."""
    if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ or not hasattr(os, "sched_getaffinity"):
        return None
    return len(os.sched_getaffinity(0)) + 2


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    """Files that use the browser go last, as an open Playwright keeps asyncio from running in this thread.

    Among them the longest go first, so that the workers finish together.
    """
    yield
    uses = Counter(item.path for item in items if "browser" in item.fixturenames)
    items.sort(key=lambda item: (item.path in uses, -uses[item.path]))


def pytest_collection_finish():
    """No full collection need walk the modules and tests again."""
    gc.freeze()


def pytest_unconfigure():
    """Else manifold3d reports its cached solids as leaks."""
    gc.unfreeze()


def pytest_runtest_setup():
    """For each test, as starting the service puts the threshold back."""
    gc.set_threshold(_GC_THRESHOLD)


def pytest_sessionfinish(session):
    """CI installs every program that a test needs, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("COLOCUBE_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nCOLOCUBE_NO_SKIPS is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
