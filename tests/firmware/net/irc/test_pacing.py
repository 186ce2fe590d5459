import pytest

from colocube_engine.dice import GAMES
from colocube_firmware.common.words import worded
from colocube_firmware.dice.referee import phrases
from colocube_firmware.net.irc import wire
from colocube_firmware.net.irc.pacing import MAX_BACKLOG, Outbox, speakers


def drained(outbox, now, channels=("#a", "#b")):
    return [due[1] for due in iter(lambda: outbox.take(channels, now), None)]


def test_four_lines_go_at_once_and_then_one_an_interval():
    outbox = Outbox(1.0)
    outbox.add("#a", "abcdefghijk")
    assert drained(outbox, 0) == list("abcd")
    assert outbox.wait(["#a"], 0.25) == 0.75
    assert [drained(outbox, now) for now in (0.9, 1, 2, 100)] == [[], ["e"], ["f"], list("ghij")]


def test_channels_take_turns_and_one_that_is_not_joined_keeps_its_lines():
    outbox = Outbox(0)
    for channel, lines in (("#a", "123"), ("#b", "xy"), ("#c", "!" * MAX_BACKLOG)):
        outbox.add(channel, lines)
    assert drained(outbox, 0) == list("1x2y3")
    assert (outbox.is_full("#a"), outbox.is_full("#c")) == (False, True)


def test_a_speaker_gets_eight_commands_and_then_one_an_interval():
    limit = speakers(2.0)
    assert [limit.allows(0, "ann") for _ in range(9)] == [True] * 8 + [False]
    assert [limit.allows(*asks) for asks in ((1.9, "ann"), (0, "bob"), (2, "ann"))] == [False, True, True]


@pytest.mark.parametrize("encoding", wire.ENCODINGS)
@pytest.mark.parametrize(
    "text", ["あa" * 400, "x" * 1000, GAMES["uno-koru"].rules.ja], ids=["mixed", "solid", "prose"]
)
def test_long_lines_are_split_by_bytes_and_lose_nothing(text, encoding):
    pieces = list(wire.split(text, encoding))
    assert "".join(pieces) == text
    assert all(0 < len(wire.encode(piece, encoding)) <= wire.MAX_BYTES for piece in pieces)


def test_all_the_referees_words_can_be_said_in_iso_2022_jp():
    words = [*phrases.HELP, *(w for game in GAMES.values() for w in (game.title, game.rules, game.credit))]
    words += [value for value in vars(phrases).values() if isinstance(value, type(words[0]))]
    text = "".join(worded(w, language) for w in words for language in ("en", "ja"))
    assert wire.encode(text, "iso-2022-jp").decode("iso-2022-jp").count("?") == text.count("?")


def test_half_width_katakana_and_broken_bytes_are_read():
    assert wire.decode("ｻｲｺﾛ".encode("iso2022_jp_ext"), "iso-2022-jp") == "ｻｲｺﾛ"
    assert wire.decode(b"dice\xff", "utf-8") == wire.decode(b"dice\xff", "iso-2022-jp") == "dice\ufffd"
