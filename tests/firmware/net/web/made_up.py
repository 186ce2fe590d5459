"""A made-up language: English with longer words, and an accent on every letter."""

import re
import shutil
import string

import polib

from colocube_firmware.common.words import CATALOGUES
from colocube_firmware.net.web import files
from tests.tools.words import read

CODE = "xx"
_ACCENTS = str.maketrans(string.ascii_letters, "åƀçďéƒĝĥíĵķĺɱñöþʠŕšţüṽŵẋýžÅƁÇĎÉƑĜĤÍĴĶĹṀÑÖÞǪŔŠŢÜṼŴẊÝŽ")
_FACT_OR_WORD = re.compile(r"\{[^{}]*\}|%\(\w+\)s|</?\w+[^<>]*>|&\w+;|([A-Za-z]+)")


def made_up(english):
    """Each word is two fifths longer, as German's can be."""

    def longer(found):
        word = found[1]
        return (word + word.lower()[: round(0.4 * len(word))]).translate(_ACCENTS) if word else found[0]

    return _FACT_OR_WORD.sub(longer, english)


def package_with_it(folder):
    """A copy of the firmware with one more file. Put `folder` on the path to run it."""
    package = folder / CATALOGUES.parent.name
    shutil.copytree(CATALOGUES.parent, package)
    shutil.copytree(files.STATIC, package / "net/web/static", dirs_exist_ok=True)  # the patient ones
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=n != 1;",
    }
    for entry in read(CATALOGUES / "ja.po"):
        if entry.msgid_plural:
            entry.msgstr_plural = {0: made_up(entry.msgid), 1: made_up(entry.msgid_plural)}
        else:
            entry.msgstr = made_up(entry.msgid)
        catalogue.append(entry)
    (package / CATALOGUES.name / f"{CODE}.po").write_text(str(catalogue), "utf-8")
