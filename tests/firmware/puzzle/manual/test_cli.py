import os

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from colocube_firmware.cli.manual import command
from colocube_firmware.common.errors import BadInput
from colocube_firmware.puzzle.manual.codes import qr_svg
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.firmware.harness import colocube
from tests.firmware.puzzle.manual.paper import CONVENTION, manual, words

TABLE = CONVENTION + '[game]\ntime = "12:34"\n[web]\nhost = "0.0.0.0"\nport = 8123\ntoken = "hush-hush"\n'


def run(*arguments, toml=TABLE):
    return CliRunner().invoke(command, ["--config", "-", *map(str, arguments)], toml, catch_exceptions=False)


def fake_browser(folder, script):
    (folder / "bin").mkdir()
    (folder / "bin/chromium").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bin/chromium").chmod(0o755)
    return str(folder / "bin")


def test_it_writes_to_standard_output_or_to_a_file(tmp_path):
    toml = '[prop]\nlanguage = "ja"'
    assert run(toml=toml).stdout.strip() == manual(toml, "ja").strip()
    assert not run("--lang", "EN", "--paper", "Letter", "--level", "taster", "-o", tmp_path / "m.html").output
    assert (tmp_path / "m.html").read_text(encoding="utf-8") == manual(TABLE, "en", "letter", "taster")


def test_without_a_level_it_is_the_props_own_and_a_common_book_is_pointed_out():
    toml = '[prop]\nlevel = "lookup"\n'
    done = run(toml=toml)
    assert done.stdout.strip() == manual(toml, level="lookup").strip()
    assert "book.seed is 0" in done.stderr
    assert not run(toml=toml + "[book]\nseed = 41").stderr


@pytest.mark.skipif(not find_chromium(), reason="needs chromium on PATH")
def test_it_writes_a_pdf_and_leaves_nothing_else(tmp_path):
    run("--paper", "letter", "--level", "signal", "-o", tmp_path / "my manual.PDF")
    pages = PdfReader(tmp_path / "my manual.PDF").pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 2
    assert os.listdir(tmp_path) == ["my manual.PDF"]


def test_without_a_browser_it_says_what_to_do(tmp_path):
    done = colocube("manual", "-o", tmp_path / "m.pdf", env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 1
    assert done.stderr.startswith("A PDF needs Chromium or Chrome on PATH")


def test_a_failing_browser_is_quoted_and_the_old_pdf_stays(tmp_path):
    (tmp_path / "m.pdf").write_text("old")
    path = fake_browser(tmp_path, "echo out of memory >&2; exit 3")
    done = colocube("manual", "-o", tmp_path / "m.pdf", env={**os.environ, "PATH": path})
    assert done.returncode == 1
    assert '(exit status 3): "out of memory"' in done.stderr
    assert (tmp_path / "m.pdf").read_text() == "old"


@pytest.mark.parametrize("user", [0, 1000])
def test_the_browser_is_kept_quiet_and_loses_its_sandbox_only_as_root(tmp_path, monkeypatch, user):
    script = 'for a; do case $a in --print-to-pdf=*) echo "$@" > "${a#*=}";; esac; done'
    monkeypatch.setenv("PATH", fake_browser(tmp_path, script))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    run("-o", tmp_path / "m.pdf")
    flags = (tmp_path / "m.pdf").read_text().split()
    assert set(QUIET_CHROMIUM) <= set(flags)
    assert ("--no-sandbox" in flags) == (user == 0)


def test_the_sign_shows_the_levels_and_the_hotspots_address_but_no_token():
    done = run("--sign")
    assert qr_svg("http://10.42.0.1:8123/expert") in done.stdout
    for said in ("GAME PROP", "L- 1", "L- 3", "3 wins, never 3 in a row", "Press either button"):
        assert said in words(done.stdout)
    assert "hush-hush" not in done.stdout
    assert not done.stderr


@pytest.mark.parametrize(
    "url", ["http://cube.local:81", "http://cube.local:81/", "http://cube.local:81/expert"]
)
def test_the_sign_takes_another_address(url):
    assert qr_svg("http://cube.local:81/expert") in run("--sign", "--url", url).stdout


def test_the_wifi_is_escaped_in_its_code_and_stays_text_on_the_sign():
    html = run("--sign", "--wifi-name", "<b>卓;1", "--wifi-password", "open:sesame").stdout
    assert qr_svg("WIFI:T:WPA;S:<b>卓\\;1;P:open\\:sesame;;") in html
    assert "&lt;b&gt;卓;1" in html


def test_the_sign_points_only_at_what_the_prop_serves():
    done = run("--sign", toml='preset = "escape-room"\n[prop]\nlevel = "full"')
    assert qr_svg("http://10.42.0.1:8080/manual") in done.stdout
    assert "The cube is dark until something wakes it" in done.stdout
    assert "web.host" in done.stderr
    assert 'class="qr"' not in run("--sign", toml="[web]\nenabled = false").stdout


def test_the_sign_sends_no_phone_to_a_manual_that_is_secret():
    toml = 'preset = "escape-room"\n'
    done = run("--sign", toml=toml)
    assert 'class="qr"' not in done.stdout
    assert not done.stderr
    with pytest.raises(BadInput, match=r"book\.public is false"):
        run("--sign", "--url", "http://cube.local", toml=toml)
    assert qr_svg("http://10.42.0.1:8080/manual") in run("--sign", toml=toml + "[book]\npublic = true").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--url", "http://cube.local"], "add --sign"),
        (["--sign", "--level", "taster"], "every level"),
        (["--sign", "--url", "cube.local"], "plain address"),
        (["--sign", "--url", "http://cube.local:port"], "plain address"),
        (["--sign", "--url", "http://cube.local/" + "a" * 200], "120 characters"),
        (["--sign", "--url", "http://cube.local/console?token=hush-hush"], "plain address"),
        (["--sign", "--url", "http://cube.local/hush-hush"], "token"),
        (["--sign", "--wifi-password", "long enough"], "needs --wifi-name"),
        (["--sign", "--wifi-name", "卓" * 11], "32 bytes"),
        (["--sign", "--wifi-name", "cube", "--wifi-password", "short"], "8 to 63"),
        (["--sign", "--wifi-name", "cube", "--wifi-password", "hush-hush"], "web.token"),
        (["-o", "no/such/folder/m.html"], "can't be written"),
    ],
)
def test_bad_input_names_its_cause_and_never_the_token(arguments, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        run(*arguments)
    assert "hush-hush" not in str(refusal.value)
