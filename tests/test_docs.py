"""The docs' examples are run, and their links followed."""

import io
import re
import shlex
import subprocess
import tomllib
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

from colocube_firmware.cli import colocube as group
from colocube_firmware.config import load_config, parse_config
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.tools.replay import play
from tests.firmware.harness import COLOCUBE, make_rig, solve
from tests.tools import config_reference, contact_sheet

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "hardware/build/README.md"]
# These need a Pi, a server or minutes, or run until stopped. Their own tests run them; here they are parsed.
ONLY_PARSED = {"run", "sim", "selftest", "doctor", "irc", "bench"}
PLAIN_PRINT = """<style>
@page { margin: 15mm }
body { font: 11pt/1.3 sans-serif }
table { border-collapse: collapse }
td, th { border: 1px solid; padding: 1mm 2mm; text-align: left }
</style>"""


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^ *```{language}\n(.*?)^ *```$", text, re.DOTALL | re.MULTILINE)


def having(language):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.stem)


def shell_lines(page):
    return [line.strip() for block in blocks(page, "sh") for line in block.replace("\\\n", " ").splitlines()]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@having("toml")
def test_config_examples_are_valid_and_change_something(page):
    for block in blocks(page, "toml"):
        assert parse_config(block, page.name) != parse_config("")


@pytest.mark.parametrize("file", sorted((ROOT / "deploy/examples").glob("*.toml")), ids=lambda p: p.stem)
def test_example_files_are_valid(file):
    assert load_config(file) != parse_config("")


@having("python")
def test_python_examples_run(page):
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), {})


@having("replay")
def test_replay_examples_play(page):
    for block in blocks(page, "replay"):
        assert list(play(parse_script(block, page.name), page.name))


@having("sh")
def test_commands_work(page, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / "config.toml").write_text('preset = "convention"')
    rig = make_rig("", tmp_path / "colocube")
    rig.press("front")
    solve(rig)
    rig.close()
    targets = re.findall(r"^([\w -]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for line in shell_lines(page):
        if make := re.match(r"(?:sudo )?make ([\w-]+)", line):
            assert make[1] in " ".join(targets).split(), line
        elif found := re.search(r"(?:^|^sudo |\| |=\S+ |/bin/)colocube (.*)", line):
            name, *arguments = shlex.split(re.split(r" [|>] ", found[1])[0], comments=True)
            if name in ONLY_PARSED or ".pdf" in line or "/etc/" in line:
                context = click.Context(group)
                group.get_command(context, name).make_parser(context).parse_args(arguments)
                continue
            script = f'colocube() {{ {shlex.join(COLOCUBE)} "$@"; }}\n{line.removeprefix("sudo ")}'
            done = subprocess.run(
                ["sh", "-c", script], cwd=tmp_path, input="", capture_output=True, text=True
            )
            assert done.returncode == 0, f"{line}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def words(page):
    return len(page.read_text(encoding="utf-8").split())


def test_the_manual_is_short():
    assert len(MANUAL) <= 18
    assert sum(map(words, MANUAL)) <= 32_000


def test_the_way_to_the_first_game_is_short_and_holds_no_command():
    way = [ROOT / "docs/start.md", ROOT / "docs/game-master.md"]
    assert sum(map(words, way)) < 3000
    for page in way:
        assert not re.search(r"```|`(sudo|make|colocube|ssh) ", page.read_text(encoding="utf-8"))


def test_every_picture_is_shown():
    text = "".join(page.read_text(encoding="utf-8") for page in MANUAL)
    assert set(re.findall(r"images/([\w.-]+)", text)) == {
        file.name for file in contact_sheet.IMAGES.iterdir()
    }


def test_the_config_reference_is_current():
    assert config_reference.PAGE.read_text(encoding="utf-8") == config_reference.page()


def test_the_pictures_of_the_cube_are_current():
    for name, drawn in contact_sheet.sheets().items():
        with Image.open(contact_sheet.IMAGES / f"{name}.png") as shown:
            assert shown.tobytes() == drawn.tobytes(), name


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_game_masters_card_fits_one_sheet(browser, paper):
    card = (ROOT / "docs/game-master.md").read_text(encoding="utf-8")
    with browser.new_page() as page:
        page.set_content("<!doctype html>" + PLAIN_PRINT + MarkdownIt().enable("table").render(card))
        assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == 1


def test_the_release_file_is_named_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert set(re.findall(r"colocube-([\d.]+)-(?:pi|card)", text)) == {version}
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
