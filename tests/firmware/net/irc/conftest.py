import pytest

from tests.firmware.net.irc.network import NGIRCD, Ngircd


@pytest.fixture
def ngircd(tmp_path):
    if NGIRCD is None:
        pytest.skip("ngircd is not installed")
    server = Ngircd(tmp_path)
    yield server
    server.stop()
