"""What a power cut leaves of the config."""

import pytest

from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import last_good, parse_config
from tests.firmware.harness import Sim, eventually
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, Served
from tests.ports import free_port

VITAL = f'# Room 2\n{BOTH_TOKENS}[book]\nseed = 123456\n[lock]\npin = 22\nmode = "pulse"\n'
WHOLE = VITAL + '[game]\ntime = "20:00"\n'


@pytest.fixture
def file(tmp_path):
    last_good.keep(tmp_path, WHOLE.encode())
    return tmp_path / "config.toml"


def test_a_file_cut_anywhere_in_its_passwords_book_or_lock_is_a_mistake_and_the_copy_survives(file):
    cuts = [WHOLE[:length] for length in range(len(VITAL) - 1)]
    edited_and_cut = WHOLE.replace("Room 2", "Room 3").partition("\n[lock]")[0][:-2]
    for text in (*cuts, edited_and_cut, " \r\n\t\n", "\ufeff", "\0" * len(WHOLE), VITAL + "\0" * 20):
        file.write_text(text, encoding="utf-8")
        with pytest.raises(BadInput):
            last_good.load_whole(file, file.parent)
        last_good.keep_if_good(file.parent, file)
        assert (file.parent / last_good.FILE_NAME).read_text() == WHOLE


@pytest.mark.parametrize(
    "text", [WHOLE.rstrip(), VITAL, WHOLE.replace("pin = 22\n", ""), f"# Room 2\n{BOTH_TOKENS}# the end"]
)
def test_lines_that_a_person_took_out_are_no_mistake(file, text):
    file.write_text(text)
    assert last_good.load_whole(file, file.parent) == parse_config(text)


def test_an_empty_file_gives_the_defaults_unless_it_is_the_installed_one(tmp_path, monkeypatch):
    (file := tmp_path / "config.toml").touch()
    assert last_good.load_whole(file, tmp_path) == parse_config("")
    monkeypatch.setattr(last_good, "INSTALLED_CONFIG", file)
    with pytest.raises(BadInput, match="The file is empty"):
        last_good.load_whole(file, tmp_path)


def test_a_prop_with_an_emptied_config_waits_and_its_owner_can_go_back(tmp_path):
    prop = Served(None, f"http://127.0.0.1:{free_port()}", [])
    with Sim(tmp_path, WHOLE):
        eventually((tmp_path / "state" / last_good.FILE_NAME).exists)
    with Sim(tmp_path, "", "--wait-for-config", port=prop.port) as sim:
        assert (sim.url, prop.get("/api/state", token=OWNER).status) == (prop.url, 503)
        assert prop.post("/api/settings/last-good?confirm=true", token=OWNER).status == 200
        eventually(lambda: "is ready" in sim.log())
    assert (tmp_path / "config.toml").read_text() == WHOLE
