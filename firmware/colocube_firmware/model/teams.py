"""What a team may be called."""

import re
import unicodedata

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import Text

LONGEST_TEAM = 40
_LONGEST_EMOJI = 10  # code points: a kiss with two skin tones
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Letters, signs and reserved codes by their category, but drawn as nothing.
_BLANK = "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]"
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_TRIMMING = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"  # style, keycap, skin tone, tag
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_MARK = "\u0301"  # stands for any vowel sign, tone mark or accent, which belongs to the letter before it
_CHARACTER = f"{_FLAG}|{_PICTURE}(?:{_TRIMMING}|\u200d{_PICTURE})*|.{_MARK}{{0,3}}{_TRIMMING}*"


def checked_team(text: str) -> str | None:
    """The name as it is stored and shown, or None for an empty one. Raises BadInput."""
    too_long = BadInput(
        Text("A team's name has at most {longest_team} characters.", longest_team=LONGEST_TEAM)
    )
    team = " ".join(text.split())
    if len(team) > LONGEST_TEAM * _LONGEST_EMOJI:
        raise too_long
    team = unicodedata.normalize("NFC", team)
    if len(re.findall(_CHARACTER, "".join(_MARK if _is_mark(c) else c for c in team))) > LONGEST_TEAM:
        raise too_long
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_CONTROLS for c in team):
        raise BadInput(Text("A team's name can't hold control characters."))
    if team and not any(map(_is_visible, team)):
        raise BadInput(Text("A team's name needs a character that can be seen."))
    return team or None


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M") and not re.match(_TRIMMING, character)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Zs", "Mn", "Me") and not re.match(_BLANK, character)
