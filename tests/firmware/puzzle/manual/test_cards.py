import re
from contextlib import closing

import pytest

from colocube_engine import CUBES, Color, book_mark, lookup_book, signal_book
from colocube_engine.solver import best_presses
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Start
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.puzzle.manual.pages import cards_html, manual_html, sheet_html, sign_html
from tests.firmware.harness import make_rig
from tests.firmware.puzzle.manual.paper import Reader, manual, table, theme, words
from tests.firmware.puzzle.manual.test_cli import run
from tests.sweeps import sampled

BOOK = "[book]\nseed = 41\n"
TEXTS = {
    "title": "<i>Core</i> & co",
    "story": "</style><script>x</script>\n{{ 7 * 7 }}",
}
THEMED = BOOK + theme(**TEXTS, success="Under the mat", accent="#102030", reveal="80417263")


def cards(toml, level, lang="en"):
    return re.findall(r"<article.*?</article>", cards_html(parse_config(toml), lang, "a4", level), re.S)


def sheet(toml, level="lookup", lang="en"):
    return sheet_html(parse_config(toml), lang, "a4", level)


@pytest.mark.parametrize("level", ["lookup", "signal"])
def test_the_eight_colours_cards_hold_the_whole_book(level):
    printed = {}
    for card in cards(BOOK, level)[-8:]:
        low, first, high, second = table(card, "row")
        printed |= zip(low + high, first + second, strict=True)
    lookup, signal = lookup_book(41), signal_book(41)
    entries = {
        c: f"{lookup[c].half.upper()} {lookup[c].digit}" if level == "lookup" else signal[c] for c in CUBES
    }
    assert printed == {str(cube): str(entry) for cube, entry in entries.items()}


@pytest.mark.parametrize("level", ["lookup", "signal"])
@sampled("books", [4, 25])
def test_the_other_cards_are_the_same_for_every_book(level, books):
    decks = {
        "".join(cards(f"[book]\nseed = {seed}", level)[:-8]).replace(book_mark(seed), "")
        for seed in range(books)
    }
    assert len(decks) == 1


def test_the_card_games_cards_have_the_tables_of_its_quick_card():
    deck = "".join(cards("", "full"))
    assert vars(Reader(deck)) == vars(Reader(manual().partition('id="card"')[2]))


@sampled("lang", LANGUAGES, keep=["ja"])
@pytest.mark.parametrize("level", LEVELS)
def test_each_card_says_whose_it_is_and_is_on_the_sheet(level, lang):
    deck = cards(THEMED, level, lang)
    for card in map(words, deck):
        assert TEXTS["title"] in card
        assert "_Play_" in card
        assert (book_mark(41) in card) == (level in ("lookup", "signal"))
    names = [words(re.search("<h2>.*?</h2>", card)[0]) for card in deck]
    listed = [row[1] for row in table(sheet(THEMED, level, lang), "stock")[1:]]
    assert [re.sub("^[A-Z] ", "", name) for name in listed] == names
    assert set(re.findall("<b>[“「](.*?)[”」]</b>", "".join(deck))) <= set(names)


@sampled("lang", LANGUAGES)
@pytest.mark.parametrize("level", LEVELS)
def test_the_owners_words_stay_text_and_only_the_sheet_has_the_code(level, lang):
    config = parse_config(THEMED)
    pages = [html(config, lang, "a4", level, b"logo") for html in (manual_html, cards_html)]
    for html in (*pages, sign_html(config, lang, "a4", None, None, b"logo")):
        for text in TEXTS.values():
            assert text not in html
            assert " ".join(text.split()) in words(html)
        assert "--ink: #102030" in html
        assert html.count("base64,bG9nbw==") == 1
        assert "80417263" not in html
        assert "Under the mat" not in html
    assert "80417263" in words(sheet(THEMED, level, lang))


@pytest.mark.parametrize("level", ["lookup", "signal"])
def test_with_a_fixed_deal_the_sheet_knows_the_colours_that_a_faultless_team_meets(level, tmp_path):
    def needed(toml):
        return {row[1][0] for row in table(sheet(toml, level), "stock")[-8:] if row[2] == "Yes"}

    assert needed(BOOK) == {color.letter for color in Color}
    toml = f'{BOOK}[game]\nseed = 5\n[prop]\nlevel = "{level}"'
    met = set()
    with closing(make_rig(toml, tmp_path)) as rig:
        rig.command(Start())
        while not (run := rig.snapshot.record.run).over:
            met.add(run.game.opponent.color.letter)
            press = best_presses(run)[0]
            rig.advance(2)
            rig.wait_for(press.second)
            rig.press(press.half)
    assert (run.status, run.strikes) == ("solved", 0)
    assert needed(toml) == met


@pytest.mark.parametrize(
    ("toml", "chore"),
    [
        ("[lock]\npin = 16", "Refill the box"),
        ("[prop]\nsleeps = true", "wakes the cube"),
        ("[inputs]\nreset = 6", "key switch"),
        ('[theme]\nreveal = "12"', "scramble its dials"),
    ],
)
def test_the_checklist_has_only_this_props_chores(toml, chore):
    assert chore in words(sheet(toml))
    assert chore not in words(sheet(""))


@pytest.mark.parametrize(("flag", "html"), [("--cards", cards_html), ("--sheet", sheet_html)])
def test_the_command_writes_them_with_the_logo(tmp_path, flag, html):
    (tmp_path / "theme").mkdir()
    (tmp_path / "theme/logo.png").write_bytes(b"logo")
    done = run(flag, "--level", "signal", "--paper", "letter", "--state-dir", tmp_path, toml=THEMED)
    assert done.stdout.strip() == html(parse_config(THEMED), "en", "letter", "signal", b"logo").strip()
    with pytest.raises(BadInput, match="one at a time"):
        run(flag, "--sign")
