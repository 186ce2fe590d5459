"""The release file's parts that need no network. `make arm64` installs the real one."""

import re
import tarfile
import zipfile

from deploy.bundle import REPO, archive, guide
from tests.hardware.fake_pi import put


def test_the_guide_holds_its_pictures_and_no_link_to_a_file():
    page = guide.page()
    assert set(re.findall(r'(?:src|href)="(\w+):', page)) <= {"data", "http", "https"}
    assert not re.findall(r'(?:src|href)="(?!\w+:)', page)
    assert page.count("<img") >= (REPO / "hardware/build/README.md").read_text().count("![")
    assert "74AHCT125" in page.partition("<h1>Parts")[2]


def test_the_cards_zip_has_no_folder_and_none_of_imagers_names(tmp_path):
    archive.pack_card(put(tmp_path, "colocube-1-pi.tar.gz", b"release"), tmp_path / "card.zip")
    with zipfile.ZipFile(tmp_path / "card.zip") as card:
        assert [name for name in card.namelist() if not re.fullmatch("colocube-[^/]+", name)] == [
            "vendor-data"
        ]
        assert card.read("colocube-1-pi.tar.gz") == b"release"


def test_the_archive_is_the_same_whoever_packs_it_and_wherever(tmp_path):
    packed = []
    for place, mode in (("here", 0o700), ("there", 0o775)):
        put(tmp_path / place, "colocube/install.sh", b"#!/bin/sh").chmod(mode)
        archive.pack(tmp_path / place / "colocube", target := tmp_path / f"{place}.tar.gz", 1000)
        packed.append(target.read_bytes())
    assert packed[0] == packed[1]
    with tarfile.open(target) as opened:
        script = opened.getmember("colocube/install.sh")
    assert (script.mode, script.uid, script.uname, script.mtime) == (0o755, 0, "", 1000)
