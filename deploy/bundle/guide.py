"""The build guide for paper: one page of HTML, with its pictures and the pages that it points to."""

import base64
import csv
import html
import mimetypes
import re
from pathlib import Path

from markdown_it import MarkdownIt

from . import REPO

BUILD = REPO / "hardware/build"
_STYLE = """
@page { margin: 16mm; @bottom-center { content: counter(page); font: 9pt sans-serif } }
body { font: 10pt/1.4 sans-serif }
h1 { break-before: page }
h1, h2, h3 { break-after: avoid }
img { max-width: 100%; max-height: 105mm }
table { border-collapse: collapse; font-size: 9pt }
td, th { border: 1px solid #999; padding: 1mm 2mm; text-align: left; vertical-align: top }
tr, pre { break-inside: avoid }
pre { background: #eee; padding: 2mm; white-space: pre-wrap }
td code { overflow-wrap: break-word }
"""


def page() -> str:
    chapters = [_chapter(BUILD / "README.md"), _parts(), _chapter(BUILD / "power-budget.md")]
    chapters += [_chapter(REPO / "docs" / name) for name in ("start.md", "faults.md")]
    head = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Build a Colocube</title><style>{_STYLE}'
    )
    return f"{head}</style>{''.join(chapters)}</html>"


def _chapter(file: Path) -> str:
    def inline(picture: re.Match[str]) -> str:
        data = base64.b64encode((file.parent / picture[1]).read_bytes()).decode()
        return f'<img src="data:{mimetypes.guess_type(picture[1])[0]};base64,{data}"'

    text: str = MarkdownIt().enable("table").render(file.read_text(encoding="utf-8"))
    # A browser would turn a link to a file into a path of this machine.
    text = re.sub(r'(?s)<a href="(?!https?:)[^"]*">(.*?)</a>', r"\1", text)
    return re.sub(r'<img src="([^"]+)"', inline, text)


def _parts() -> str:
    with (BUILD / "parts.csv").open(encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)

    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return f"<h1>Parts (parts.csv)</h1><table><thead>{row(head, 'th')}</thead>{body}</table>"
