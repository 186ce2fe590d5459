import re
import subprocess
import sys

import pytest

from colocube_engine.dice import GAMES, Kind, Note, Result, Roll, Words
from colocube_firmware.common.words import say
from colocube_firmware.dice.referee.referee import Referee, Refusal
from colocube_firmware.dice.sentences import roll_text, sentence

PIPS = ["・", "･･", "…", "::", ":･:", ":::"]


def faces_in(line):
    return [PIPS.index(pips) + 1 for pips in re.findall(r"\[(.+?)\]", line)]


def refusal(referee, line, speaker=None, now=0):
    before = (referee.game, referee.match, referee.status())
    with pytest.raises(Refusal) as caught:
        referee.hear(line, speaker, now)
    assert (referee.game, referee.match, referee.status()) == before
    return caught.value


def begun(game, *names):
    referee = Referee(seed=1)
    referee.hear(f"play {game}", names[0])
    for name in names[1:]:
        referee.hear("join", name)
    referee.hear("start", names[0])
    return referee


def test_the_sources_reply():
    assert roll_text((6, 1, 3, 3, 2), 15) == "[:::][・][…][…][･･] 計：15"


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        *((f"dice{count}", count) for count in range(1, 10)),
        ("dice0", 10), ("dice10", 10), ("サイコロ", 1), ("丁半", 2), ("ちんちろ", 3), ("ダイスポーカー", 5),
        ("ＤＩＣＥ５", 5), ("DiCe3", 3), ("ｻｲｺﾛ", 1), ("ﾀﾞｲｽﾎﾟｰｶｰ", 5), ("　ｄｉｃｅ　４　", 4), ("！dice2", 2),
    ],
)  # fmt: skip
def test_the_pages_commands_however_they_are_typed(typed, count):
    (line,) = Referee(seed=1).hear(typed)
    assert len(faces_in(line)) == count
    assert line.endswith(f" 計：{sum(faces_in(line))}")


def test_dicex_is_always_100_and_other_rolls_differ():
    referee = Referee(seed=1)
    assert referee.hear("dicex", "ann") == referee.hear("ＤＩＣＥＸ", "ann") == ["ann: [100] 計：100"]
    assert referee.hear("dice0") != referee.hear("dice0")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_event_has_a_sentence(language):
    events = [Note(kind, 1, 7, Words("x", "y")) for kind in Kind]
    events += [Roll(0, (1,), 1), Result((0,)), Result((0, 1)), Result((0, 1), draw=True)]
    said = [say(sentence(event, ["Ann", "Bob"]), language) for event in events]
    assert len(set(said)) == len(said)
    assert not any("{" in text for text in said)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_is_played_by_its_title_and_by_typing_what_is_offered(game, language):
    referee = Referee(seed=2, language=language)
    assert referee.hear(f"rules {game.title[language]}")[1] == game.rules[language]
    lines = referee.hear(f"play {game.title[language]} Ann cpu")
    while referee.game:
        lines = referee.hear(re.search(r"[:：] ?([a-z]+\w*)[^:：]*$", lines[-1], re.ASCII)[1].upper(), "ann")
    assert re.search("wins!|A draw|の勝ち|の引き分け", " ".join(lines))


@pytest.mark.parametrize("name", ["daifugo", "9", "９", "Dice Daifugo", "DICE DAIFUGŌ", "ダイス大富豪"])
def test_a_game_is_named_by_id_number_or_title(name):
    referee = Referee(seed=1)
    referee.hear(f"dice play {name}", "ann")
    assert referee.game is GAMES["daifugo"]


def test_a_table_gathers_in_japanese():
    referee = Referee(seed=1)
    referee.hear("言語 日本語", "太郎")
    referee.hear("プレイ　ちんちろ", "太郎")
    referee.hear("参加", "花子")
    assert referee.hear("ＣＰＵ", "花子") == ["ちんちろの参加者：太郎、花子、CPU#1"]
    referee.hear("開始", "太郎")
    assert len(faces_in(referee.hear("ちんちろ", "太郎")[0])) == 3


@pytest.mark.parametrize(
    ("line", "speaker"),
    [("dice4", "ann"), ("dicex", "ann"), ("roll", "ann"), ("dice1", "bob"), ("auto", "bob")],
)
def test_an_illegal_or_out_of_turn_move_says_what_is_legal(line, speaker):
    refused = refusal(begun("chicken-race", "ann", "bob"), line, speaker)
    assert not refused.maybe_talk
    assert re.search(r"ann to move.*: dice\d, dice\d, dice\d$", str(refused))


@pytest.mark.parametrize(("game", "line"), [("daifugo", "パス"), ("uno-koru", "UNO"), ("rummy", "run 1 2 3")])
def test_a_move_of_this_game_at_the_wrong_moment_is_not_taken_for_talk(game, line):
    assert not refusal(begun(game, "ann", "bob"), line, "ann").maybe_talk


@pytest.mark.parametrize(
    "line", ["hello", "play football", "help me", "start of the day", "", "pass", "x" * 201]
)
@pytest.mark.parametrize("speaker", ["ann", "bob", "eve"])
def test_talk_is_told_from_commands(line, speaker):
    assert refusal(begun("poker", "ann", "bob"), line, speaker).maybe_talk


@pytest.mark.parametrize(
    "line", ["!hello", "dice play football", "!join", "!lang fr", "!rules", "!rules poker x"]
)
def test_a_line_addressed_to_the_referee_always_gets_an_answer(line):
    assert not refusal(Referee(seed=1), line, "ann").maybe_talk


def test_an_onlooker_rolls_freely_without_touching_the_game():
    referee, untouched = begun("poker", "ann", "bob"), begun("poker", "ann", "bob")
    assert referee.hear("dice5", "eve")[0].startswith("eve: ")
    assert referee.hear("dice5", "ANN") == untouched.hear("dice5", "ann")


def test_who_may_sit_and_start():
    referee = Referee(seed=1)
    assert "Name me once" in str(refusal(referee, "play poker me bob", "ann"))
    assert "Name me once" in str(refusal(referee, "play poker cpu cpu", "ann"))
    assert "not 7" in str(refusal(referee, "play poker me" + " cpu" * 6, "ann"))
    assert "already" in str(refusal(referee, "play poker Ann ann"))
    referee.hear("play ten-dice", "ann")
    assert "not 1" in str(refusal(referee, "start", "ann"))
    assert "not begun" in str(refusal(referee, "auto", "ann"))
    assert "already" in str(refusal(referee, "join", "ANN"))
    assert "not at the table" in str(refusal(referee, "start", "eve"))
    referee.hear("join", "bob")
    assert "not 3" in str(refusal(referee, "join", "eve"))
    assert referee.hear("leave", "ann") == ["At the table for Ten Dice: bob."]
    referee.hear("cpu", "bob")
    referee.hear("start", "bob")
    assert "begun" in str(refusal(referee, "join", "eve"))
    assert "not at the table" in str(refusal(referee, "auto", "CPU#1"))


@pytest.mark.parametrize("line", ["abandon", "play poker"])
def test_an_outsider_can_clear_the_table_only_after_ten_idle_minutes(line):
    referee = begun("rummy", "ann", "bob")
    referee.hear("auto", "ann", now=100)
    assert "is playing Dice Rummy" in str(refusal(referee, line, "eve", now=699))
    referee.hear(line, "eve", now=700)
    assert referee.match is None


def test_the_computer_takes_over_from_a_leaver_until_nobody_is_left():
    referee = begun("centennial", "ann", "bob")
    assert referee.hear("leave", "ann")[-1].startswith("bob to move")
    assert referee.hear("leave", "bob") == ["The table is closed."]


def test_a_seat_follows_a_new_name_but_never_onto_another_seat():
    referee = begun("centennial", "ann", "bob")
    referee.rename("ann", "anna")
    referee.rename("anna", "bob")
    assert referee.hear("roll", "anna")[0].startswith("anna: ")


@pytest.mark.parametrize(
    "name", ["a\r\nQUIT", "\x1b[2J", "\x01ACTION\x01", "\x034red", "\u202eevil", "\x9b0m", "\0"]
)
def test_names_and_messages_stay_text(name):
    referee = Referee(seed=1)
    lines = [
        *referee.hear("dice1", name),
        *referee.hear("play centennial me cpu", name),
        *referee.hear("status", name),
    ]
    lines += [str(refusal(referee, f"!{name}", name)), str(refusal(referee, "leave", name + "2"))]
    assert all(line.isprintable() for line in lines)


def test_a_name_is_no_template_and_is_cut_short():
    lines = Referee(seed=1).hear("play poker me cpu", "{title}{0.__class__}" + "x" * 100)
    assert lines[0] == "Dice Poker begins: {title}{0.__class__}xxxxxxxxxxxx, CPU#1."


def test_chat_cannot_reach_the_puzzle():
    code = "import sys, colocube_firmware.net.irc.bot; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"colocube_firmware\.(\w+)", loaded)) == {"common", "dice", "net"}
