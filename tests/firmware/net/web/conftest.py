import pytest

from tests.firmware.net.web.serving import WITH_TOKEN, served


@pytest.fixture
def open_prop(tmp_path):
    """The simulator's server without a token."""
    with served(tmp_path) as prop:
        yield prop


@pytest.fixture
def guarded_prop(tmp_path):
    with served(tmp_path, WITH_TOKEN) as prop:
        yield prop
