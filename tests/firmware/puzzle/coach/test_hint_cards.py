import re

import pytest

from colocube_engine import best_presses
from colocube_firmware.common.words import LANGUAGES, say
from colocube_firmware.kits import kit_of
from tests.firmware.puzzle.coach.positions import Team, hints, two_wins
from tests.firmware.puzzle.coach.test_live import LOOKUP, SIGNAL


def judging(team):
    press = best_presses(team.run)[0]
    team.press(press.half, press.second)
    return team


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("position", "needed"),
    [
        (lambda: Team("C8", **LOOKUP), ["Code book: cyan", "Code book: cyan"]),
        (lambda: Team("K2", **SIGNAL), ["Code book: black", "The first press"]),
        (lambda: judging(Team("K2", **SIGNAL)), ["The values", "The values"]),
        (lambda: Team("B5"), ["Choosing a cube", "The first press"]),
        (lambda: judging(Team("B5")), ["The values", "Who won"]),
        (two_wins, ["How to play", "The first press"]),
    ],
)
def test_the_first_two_hints_name_a_card_of_that_level(position, needed, language):
    run = position().run
    printed = {say(card.name, language): card.name for card in kit_of(run.game.name).manual.cards}
    said = "".join(hints(run, best_presses(run)[0], language))
    assert [printed[name] for name in re.findall("[“「„«](.*?)[”」“»]", said)] == needed
