"""The owner's theme on paper. A page can't measure itself, so the room that the words take is estimated."""

from base64 import b64encode
from dataclasses import dataclass
from math import ceil

from colocube_firmware.config.theme import ThemeSection

_DARKEST_GROUND = "#efefef"
_MM_PER_POINT = 25.4 / 72
_LEADING = 1.3
_PAGE_WIDTH, _PAGE_HEIGHT = 182, 254  # mm inside the margins: A4 is the narrower, and Letter the shorter
_ONE_LINE_TITLE = 18  # em


@dataclass(frozen=True)
class Dressing:
    """All that a page for players may know of the theme, which leaves out the code and the endings."""

    title: str | None
    story: str | None
    ink: str | None
    logo: str | None

    @classmethod
    def of(cls, theme: ThemeSection, logo: bytes | None) -> "Dressing":
        picture = f"data:image/png;base64,{b64encode(logo).decode()}" if logo else None
        ink = theme.accent_against(_DARKEST_GROUND)
        return cls(theme.title, theme.story, ink, picture)

    @property
    def title_ems(self) -> float:
        return round(_ems(self.title or ""), 1)

    def page_scale(self, points: float) -> float:
        """How far a page that was full must shrink to take the title, and the story in type of this size."""
        title = 0 if self.title_ems <= _ONE_LINE_TITLE else points
        scales = (percent / 100 for percent in range(100, 50, -1))
        needs = ((s, _PAGE_HEIGHT + title + self._story_mm(points, _PAGE_WIDTH / s)) for s in scales)
        return next((scale for scale, height in needs if height * scale <= _PAGE_HEIGHT), 0.5)

    def story_points(self, width: float, height: float) -> float:
        """The largest type in which the story fits a box, given in mm."""
        sizes = (halves / 2 for halves in range(28, 12, -1))
        return next((points for points in sizes if self._story_mm(points, width) <= height), 6)

    def _story_mm(self, points: float, width: float) -> float:
        if not self.story:
            return 0
        em = points * _MM_PER_POINT
        per_line = 0.92 * (width - 4) / em  # lines break early, at a space
        lengths = [_ems(line) for line in self.story.splitlines()]
        return sum(max(1, ceil(length / per_line)) for length in lengths) * em * _LEADING + 4


def _ems(text: str) -> float:
    """On the wide side."""
    return sum(map(_em, text))


def _em(character: str) -> float:
    if character > "\uffff" or "\u2600" <= character <= "\u27bf":  # emoji
        return 1.3
    if character > "\u024f" or character in "MWmw@%ÆŒæœ":
        return 1.0
    return 0.3 if character in " .,'ijlt" else 0.75 if character.isupper() else 0.58
