"""`colocube dice` and `colocube irc`, run as a user runs them."""

import os
import pty
import re
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from colocube_firmware.cli import irc
from colocube_firmware.common.errors import BadInput
from tests.firmware.net.irc import conftest as irc_fixtures
from tests.firmware.net.irc.network import Person
from tests.patience import PATIENCE
from tests.ports import free_port

ngircd = irc_fixtures.ngircd

COLOCUBE = [sys.executable, "-m", "colocube_firmware"]
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8", "COLOCUBE_IRC_PASSWORD": "", "COLOCUBE_IRC_KEY": ""}


def run(*arguments, typed=b"", program=COLOCUBE, **environment):
    done = subprocess.run(
        [*program, *arguments],
        input=typed,
        capture_output=True,
        env=ENVIRONMENT | environment,
        timeout=PATIENCE,
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_dice5_prints_five_faces_and_their_total():
    status, out, _ = run("dice", "dice5", typed=b"dice1\n")
    faces = [["・", "･･", "…", "::", ":･:", ":::"].index(pips) + 1 for pips in re.findall(r"\[(.+?)\]", out)]
    assert (status, len(faces)) == (0, 5)
    assert out.endswith(f"] 計：{sum(faces)}\n")


def test_only_a_seed_repeats_the_dice():
    typed = b"dice0\ndice0\n"
    assert run("dice", "--seed", "7", typed=typed) == run("dice", "--seed", "7", typed=typed)
    assert run("dice", typed=typed) != run("dice", typed=typed)


def test_an_unknown_command_is_bad_input():
    assert run("dice", "dice11") == (2, "", '"dice11" is not a command. Say help for the list.\n')


def test_bad_lines_on_standard_input_are_reported_and_the_rest_go_on():
    typed = b"\xef\xbb\xbfdice1\r\n\n\xff\x1b[2J\n" + b"dice1: " * 100000 + "\nサイコロ\nquit\ndice1".encode()
    status, out, err = run("dice", typed=typed)
    assert (status, out.count("計："), len(err.splitlines())) == (2, 2, 2)
    assert "at most 200 characters" in err
    assert "\x1b" not in err


def test_a_game_begun_by_arguments_goes_on_from_standard_input_in_the_locales_language():
    status, out, _ = run(
        "dice", "play", "poker", "太郎", "cpu", typed="ダイスポーカー\n".encode(), LC_ALL="ja_JP.UTF-8"
    )
    assert status == 0
    assert re.search("の勝ち|の引き分け", out)


def test_lines_can_name_their_speaker():
    typed = "Ann: play poker\nBob：join\nAnn: start\nBob: dice5\nAnn: dice5\nBob: dice5\n"
    _, out, err = run("dice", "--seed", "1", typed=typed.encode())
    assert err.startswith("It is not Bob's turn.")
    assert "wins!" in out


def test_the_prompt():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"nonsense\ndicex\nquit\n")
    done = subprocess.run(
        [*COLOCUBE, "dice"], stdin=terminal, capture_output=True, env=ENVIRONMENT, timeout=PATIENCE
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0
    assert "dice> [100] 計：100" in done.stdout.decode()


def test_the_bot_has_no_default_server():
    status, _, err = run("irc", "--channel", "#dice")
    assert (status, "--server" in err) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--channel", "dice"], "not a channel"),
        (["--channel", "#a\r\nQUIT"], "not a channel"),
        (["--channel", "#🎲", "--encoding", "ISO-2022-JP"], "not a channel"),
        ([f"--channel=#{number}" for number in range(10)], "1 to 10 channels"),
        (["--nick", "two words"], "not a nickname"),
        (["--sasl-login", "dice"], "needs a password"),
        (["--password-file", "missing"], "No such file"),
        (["--password-file", __file__], "one line"),
        (["--ca-file", __file__], "no PEM certificate"),
        (["--pace", "nan"], "from 0 to 10"),
    ],
)
def test_bad_options_are_named(options, cause):
    server = ["--server", "127.0.0.1", "--port", str(free_port()), "--channel", "#dice"]
    with pytest.raises(BadInput, match=cause) as refusal:
        CliRunner(env=ENVIRONMENT).invoke(irc.command, [*server, *options], catch_exceptions=False)
    assert refusal.value.exit_status == 2


def test_without_the_extra_the_bot_says_how_to_get_it_and_the_terminal_still_works():
    program = [
        sys.executable,
        "-c",
        "import sys; sys.modules['irc'] = None; import colocube_firmware.cli as c; c.main()",
    ]
    status, _, err = run(
        "irc", "--server", "127.0.0.1", "--port", str(free_port()), "--channel", "#a", program=program
    )
    assert (status, ".[irc]" in err) == (1, True)
    assert run("dice", "dicex", program=program)[0] == 0


def test_the_bot_runs_over_tls_with_a_password_and_leaves_politely(ngircd, tmp_path):
    (tmp_path / "password").write_text("open sesame\n")
    ngircd.start(password="open sesame", tls=True)
    ann = Person(ngircd.port, "ann", lambda: time.sleep(0.02), password="open sesame")
    options = ["--server", "127.0.0.1", "--port", str(ngircd.tls_port), "--channel", "#dice"]
    options += ["--ca-file", ngircd.ca_file, "--password-file", tmp_path / "password"]
    with (
        ann.socket,
        subprocess.Popen([*COLOCUBE, "irc", *options], stderr=subprocess.PIPE, env=ENVIRONMENT) as bot,
    ):
        try:
            ann.sees_the_bot_join()
            ann.say("dicex")
            assert ann.hears() == "ann: [100] 計：100"
        finally:
            bot.terminate()
        assert "The table is closed" in ann.expect(" QUIT ")
        assert bot.wait() == 0
        assert b"sesame" not in bot.stderr.read()
