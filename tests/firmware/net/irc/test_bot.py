"""The bot against a real ngIRCd, on a clock that moves only when a test moves it."""

import base64
import re
import socket
import ssl
from contextlib import ExitStack, closing

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.tls import trusting
from colocube_firmware.net.irc.bot import Bot
from colocube_firmware.net.irc.server import Server
from tests.firmware.net.certificates import homemade_authority
from tests.firmware.net.irc.network import Person, Wire, until
from tests.ports import free_port


class Scene:
    def __init__(self, cleanup):
        self.cleanup = cleanup
        self.now = 0.0
        self.bot = None

    def step(self, seconds=0):
        self.now += seconds
        if self.bot:
            self.bot.step(0.005)

    def sit_out(self):
        """Time passes only between connections, so that a slow server is never taken for a silent one."""
        self.step(0 if self.bot._connection.is_connected() else 0.1)

    def round_trip(self):
        """After it, the bot has read what the server had for it, and the server what the bot had sent."""
        pongs, line = [], self.bot._connection
        line.add_global_handler("pong", lambda _, event: pongs.extend(event.arguments))
        self.step()
        line.ping("round-trip")
        until(lambda: "round-trip" in pongs, self.step)

    def start_bot(self, port, channels=("#dice",), pace=0, language="en", host="127.0.0.1", **server):
        bot = Bot(Server(host, port, channels, **server), language, pace, seed=1, clock=lambda: self.now)
        self.bot = self.cleanup.enter_context(closing(bot))

    def person(self, port, nick, **options):
        person = Person(port, nick, self.step, **options)
        self.cleanup.enter_context(person.socket)
        return person

    def table(self, port, *nicks, **bot):
        people = [self.person(port, nick) for nick in nicks]
        self.start_bot(port, **bot)
        for person in people:
            person.sees_the_bot_join()
        return people

    def failure(self):
        with pytest.raises(Failure) as caught:
            until(lambda: False, self.sit_out)
        return str(caught.value)

    def stand_in_server(self, **server):
        """For what ngIRCd never does."""
        listener = self.cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.start_bot(listener.getsockname()[1], **server)
        self.step()
        return Wire(self.cleanup.enter_context(listener.accept()[0]), self.step)


@pytest.fixture
def scene():
    with ExitStack() as cleanup:
        yield Scene(cleanup)


def test_two_people_finish_a_game_across_a_restart_of_the_server(ngircd, scene, caplog):
    ann, bob = scene.table(ngircd.start().port, "ann", "bob")
    ann.say("play ten-dice")
    bob.hears("opens a table")
    bob.say("join")
    ann.hears("ann, bob")
    ann.say("start")
    bob.hears("ann to move")
    bob.say("dice3")
    assert "not bob's turn" in bob.hears()
    ann.say("ＤＩＣＥ５")
    prompt = ann.hears("bob to move (field")

    ngircd.stop()
    until(lambda: "Trying again in 2 s" in caplog.text, scene.sit_out)
    ngircd.start()
    people = {nick: scene.person(ngircd.port, nick) for nick in ("ann", "bob")}
    scene.now += 60
    people["ann"].sees_the_bot_join()
    assert people["ann"].hears("to move") == prompt

    for _ in range(18):
        people[prompt.split()[0]].say(re.search(r"dice\d", prompt)[0])
        prompt = people["ann"].hears("to move")
    people[prompt.split()[0]].say("auto")
    assert re.search("(ann|bob) wins!|A draw", people["ann"].hears("計："))


def test_each_channel_has_its_own_table_and_talk_gets_no_answer(ngircd, scene):
    port = ngircd.start().port
    ann, bob = scene.person(port, "ann", channel="#a"), scene.person(port, "bob", channel="#b")
    scene.start_bot(port, channels=("#A", "#b"))
    ann.sees_the_bot_join()
    bob.sees_the_bot_join()
    ann.say("play poker")
    ann.hears("opens")
    for line in (
        "PRIVMSG #b :good evening",
        "PRIVMSG colocube :dice1",
        "NOTICE #b :dice1",
        "PRIVMSG #b :!status",
    ):
        bob.send(line)
    assert bob.hears().startswith("No game is on")


def test_iso_2022_jp_in_the_sources_own_channel(ngircd, scene):
    ann = scene.person(ngircd.start().port, "ann", channel="#ツクール", encoding="iso-2022-jp")
    scene.start_bot(ngircd.port, channels=("#ツクール",), encoding="iso-2022-jp", language="ja")
    ann.sees_the_bot_join()
    ann.socket.sendall(b"PRIVMSG " + "#ツクール".encode("iso-2022-jp") + b" :\xff\x1b$\r\n")
    ann.say("ダイスポーカー")
    assert re.fullmatch(r"ann: (\[[・…:]+\]){5} 計：\d+", ann.hears())
    ann.say("ルール　ダイスウノ（瑚瑠版）")
    assert "発案者：瑚瑠" in ann.hears()
    assert ann.hears("あがりです。")


def test_tls_needs_a_trusted_certificate(ngircd, scene):
    ann = scene.person(ngircd.start(tls=True).port, "ann")
    scene.start_bot(ngircd.tls_port, tls=ssl.create_default_context())
    assert "certificate is not trusted" in scene.failure()
    scene.start_bot(ngircd.tls_port, tls=ssl.create_default_context(cafile=ngircd.ca_file))
    ann.sees_the_bot_join()
    ann.say("dicex")
    assert ann.hears() == "ann: [100] 計：100"


def test_an_authority_without_key_usage_is_trusted_for_its_own_name_only(ngircd, scene, tmp_path):
    ca_file, both = homemade_authority(tmp_path, "localhost")
    ann = scene.person(ngircd.start(both=both).port, "ann")
    scene.start_bot(ngircd.tls_port, tls=trusting(ca_file))
    assert "mismatch" in scene.failure()
    scene.start_bot(ngircd.tls_port, host="localhost", tls=trusting(ca_file))
    assert "#dice" in ann.sees_the_bot_join()


@pytest.mark.parametrize("encoding", ["utf-8", "iso-2022-jp"])
def test_formatting_codes_do_not_count(ngircd, scene, encoding):
    ann = scene.person(ngircd.start().port, "ann", encoding=encoding)
    scene.start_bot(ngircd.port, encoding=encoding)
    ann.sees_the_bot_join()
    for line in (
        "\x02dice2\x02", "\x034dice2\x03", "\x0304,12dice2\x0f", "dice\x03042", "\x04FF00aa,000000dice2",
        "\x1d\x1f\x1e\x11\x16!dice2", "\x02丁\x0f半",
    ):  # fmt: skip
        ann.say(line)
        assert ann.hears().count("[") == 2, line


def test_a_wrong_password_or_port_is_explained(ngircd, scene):
    scene.start_bot(ngircd.start(password="right").port, password="wrong")
    assert "Bad password" in scene.failure()
    scene.start_bot(free_port())
    assert "Connection refused" in scene.failure()


def silent_until_now(person, scene):
    """The server relays in order, so whatever the bot has to say by now comes before the last PONG."""

    def nothing_came():
        person.send("PING :mark")
        return "PONG" in person.expect()

    if not nothing_came():
        return False
    scene.round_trip()  # it has heard all
    scene.round_trip()  # and has been heard
    return nothing_came()


def test_output_is_paced_and_a_flood_is_dropped(ngircd, scene):
    (ann,) = scene.table(ngircd.start().port, "ann", pace=1)
    ann.send("\r\n".join(["PRIVMSG #dice :dicex"] * 12))
    for seconds, lines in ((0, 4), (1, 1), (1, 1), (10, 2)):
        scene.now += seconds
        for _ in range(lines):
            ann.hears("100")
        assert silent_until_now(ann, scene)


def test_a_taken_nickname_a_new_nickname_and_a_kick(ngircd, scene):
    (ann,) = scene.table(ngircd.start().port, "colocube")
    ann.say("play centennial me cpu")
    ann.hears("colocube to move")
    ann.send("NICK ann")
    ann.send("KICK #dice colocub1 :enough")
    ann.expect("KICK")
    scene.now += 61
    assert silent_until_now(ann, scene)
    ann.send("INVITE colocub1 #dice")
    assert ann.hears("to move").startswith("ann to move")


def test_a_channel_that_refuses_is_tried_again(ngircd, scene, caplog):
    ann = scene.person(ngircd.start().port, "ann")
    ann.send("MODE #dice +k other")
    ann.expect("+k")
    scene.start_bot(ngircd.port, channel_key="sesame")
    until(lambda: "The server refuses" in caplog.text, scene.step)
    ann.send("MODE #dice +k sesame")
    ann.expect("+k")
    scene.now += 60
    assert ann.sees_the_bot_join()


def test_a_server_without_sasl_is_not_entered_unidentified(ngircd, scene):
    scene.start_bot(ngircd.start().port, sasl_login="dice", password="sesame")
    assert "does not support sasl" in scene.failure()


def test_sasl(scene):
    server = scene.stand_in_server(sasl_login="dice", password="open sesame")
    for question, answer in (
        ("CAP LS", "CAP * LS :sasl"),
        ("CAP REQ", "CAP * ACK :sasl"),
        ("PLAIN", "AUTHENTICATE +"),
    ):
        server.expect(question)
        server.send(answer)
    assert base64.b64decode(server.expect("AUTHENTICATE").split()[1]) == b"\0dice\0open sesame"
    server.send(":irc.test 903 colocube :Welcome")
    assert server.expect() == "CAP END"


def test_malformed_lines_are_ignored_and_a_silent_server_is_dropped(scene, caplog):
    server = scene.stand_in_server()
    server.send(":irc.test 001 colocube :Hello")
    server.expect("JOIN #dice")
    for line in (":x QUIT", "PRIVMSG", "PRIVMSG #dice :dice1", " ", "x" * 50000, "PING :alive"):
        server.send(line)
    assert server.expect("PONG") == "PONG alive"
    scene.step(100)
    server.expect("PING")
    scene.step(51)
    assert "stopped answering. Trying again in 1 s" in caplog.text
