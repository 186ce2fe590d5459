"""Brings the catalogues up to date with the source, and checks them.

    python -m tests.tools.words [--language ja] [FILE.json ...]

Each FILE adds translations: {"English": "...", "context\\u0004English": "...", "singular": ["form 0", ...]}.
"""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import click
import polib
from babel.messages.extract import extract

import colocube_engine
from colocube_firmware.common.words import CATALOGUES, FOR_SCRIPTS
from colocube_firmware.net.web.files import STATIC

SOURCE = CATALOGUES.parent
ENGINE = Path(colocube_engine.__file__).parent
_CALLS = {
    "gettext": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
_READERS = {
    ".py": ("python", {"Text": None, "NotNow": None}, {}),
    ".js": ("javascript", {"_": None, "N_": None}, {"parse_template_string": True, "jsx": False}),
    ".html": ("jinja2.ext:babel_extract", {"_": None}, {"trimmed": "true", "silent": "false"}),
}
_PLACEHOLDER = re.compile(r"\{\{|\}\}|%%|(\{\w[^{}]*\}|%\(\w+\)s)")


def source_entries() -> dict[str, polib.POEntry]:
    """Every text in the source, untranslated."""
    found: dict[str, polib.POEntry] = {}
    for path in sorted([*SOURCE.rglob("*"), *ENGINE.rglob("*.py")]):
        for entry in _entries_in(path) if path.suffix in _READERS else ():
            known = found.setdefault(entry.msgid_with_context, entry)
            known.msgid_plural = known.msgid_plural or entry.msgid_plural
            if path.suffix == ".js" or path.is_relative_to(STATIC):
                known.comment = FOR_SCRIPTS
    return dict(sorted(found.items()))


def _entries_in(path: Path) -> Iterator[polib.POEntry]:
    method, calls, options = _READERS[path.suffix]
    source = path.read_bytes()
    if path.suffix == ".html" and path.is_relative_to(STATIC):
        page = _MarkedTexts()
        page.feed(source.decode())
        yield from page.entries
        return
    if path.suffix == ".py" and not re.search(rb"(Text|gettext|NotNow)\(", source):
        return
    for _, message, _, context in extract(method, BytesIO(source), _CALLS | calls, options=options):
        one, many = (message, "") if isinstance(message, str) else message
        yield polib.POEntry(msgid=one, msgid_plural=many, msgctxt=context)


class _MarkedTexts(HTMLParser):
    """What a static page marks with `data-t` and `data-t-label`."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[polib.POEntry] = []
        self._open: polib.POEntry | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._open:
            raise ValueError(f"data-t marks plain text, but {self._open.msgid!r} goes on with <{tag}>")
        given = dict(attrs)
        if "data-t-label" in given:
            self.entries.append(polib.POEntry(msgid=given["aria-label"]))
        if "data-t" in given:
            self._open = polib.POEntry(msgctxt=given["data-t"] or None)
            self.entries.append(self._open)

    def handle_data(self, data: str) -> None:
        if self._open:
            self._open.msgid += data

    def handle_endtag(self, tag: str) -> None:
        self._open = None


def read(path: Path) -> polib.POFile:
    return polib.pofile(path.read_text("utf-8-sig"), encoding="utf-8", wrapwidth=0)


def updated(catalogue: polib.POFile, source: dict[str, polib.POEntry], added: dict) -> polib.POFile:
    """Sorted, with no line numbers and no wrapping, so that a change to the source moves few lines."""
    old = {entry.msgid_with_context: entry for entry in catalogue}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = catalogue.header, catalogue.metadata
    for key, wanted in source.items():
        was = old.get(key, wanted)
        entry = polib.POEntry(
            msgid=wanted.msgid,
            msgid_plural=wanted.msgid_plural,
            msgctxt=wanted.msgctxt,
            comment=wanted.comment,
            tcomment=was.tcomment,
            flags=[] if key in added else was.flags,
        )
        given = added.get(key, _forms(was))
        forms = [given] if isinstance(given, str) else given
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(forms + [""] * (_form_count(catalogue) - len(forms))))
        else:
            entry.msgstr = forms[0]
        new.append(entry)
    return new


def stale(catalogue: polib.POFile, source: dict[str, polib.POEntry]) -> list[str]:
    """The English of each entry that only one of the two has."""
    ours, theirs = (
        {(entry.msgid_with_context, entry.msgid_plural, entry.comment) for entry in entries}
        for entries in ([entry for entry in catalogue if not entry.obsolete], source.values())
    )
    return sorted({key for key, _, _ in ours ^ theirs})


def mismatches(catalogue: polib.POFile) -> list[str]:
    """The English of each entry whose translation would lose a fact, or could not be filled in."""
    return [entry.msgid for entry in catalogue.translated_entries() if not _fits(entry, catalogue)]


def _fits(entry: polib.POEntry, catalogue: polib.POFile) -> bool:
    wanted = _placeholders(entry.msgid) | _placeholders(entry.msgid_plural)
    # A form that stands for one number may spell it out.
    optional = {"{n}", "%(n)s"} if entry.msgid_plural else set()
    optional |= _placeholders(entry.msgctxt or "")  # a context may offer facts that English has no use for
    if entry.msgid_plural and len(entry.msgstr_plural) != _form_count(catalogue):
        return False
    return all(_placeholders(form) - optional == wanted - optional for form in _forms(entry))


def _placeholders(text: str) -> set[str]:
    """With any brace that is left over, which would stop the text from being filled in."""
    return {*filter(None, _PLACEHOLDER.findall(text)), *re.findall("[{}]", _PLACEHOLDER.sub("", text))}


def _forms(entry: polib.POEntry) -> list[str]:
    return [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def _form_count(catalogue: polib.POFile) -> int:
    stated = re.search(r"nplurals=(\d+)", catalogue.metadata.get("Plural-Forms", ""))
    return int(stated[1]) if stated else 2


@click.command(help=__doc__)
@click.option("--language", default="ja", help="The language of the FILES.")
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(language: str, files: tuple[Path, ...]) -> None:
    source, wrong = source_entries(), False
    added = {key: text for file in files for key, text in json.loads(file.read_text("utf-8")).items()}
    for key in added.keys() - source.keys():
        click.echo(f"Not in the source: {key!r}")
    for path in sorted(CATALOGUES.glob("*.po")):
        old = read(path)
        new = updated(old, source, added if path.stem == language else {})
        path.write_text(str(new), "utf-8")
        for entry in old.translated_entries():
            if entry.msgid_with_context not in source:
                click.echo(f"{path.name}: dropped {entry.msgid!r}: {' | '.join(_forms(entry))}")
        for entry in new.untranslated_entries():
            click.echo(
                f"{path.name}: untranslated {json.dumps(entry.msgid_with_context, ensure_ascii=False)}"
            )
        for english in mismatches(new):
            click.echo(f"{path.name}: the placeholders don't match in {english!r}")
            wrong = True
    raise SystemExit(wrong)


if __name__ == "__main__":
    main()
