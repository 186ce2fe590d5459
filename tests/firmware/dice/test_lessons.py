import pytest

from colocube_engine.dice import GAMES, Result
from colocube_firmware.dice import lessons
from colocube_firmware.dice.lessons import Teacher
from tests.engine.dice.rig import Rig
from tests.firmware.dice.players import at_table, sit_down, step, wait_until


@pytest.mark.parametrize(
    ("game", "first"),
    [("rummy", [lessons.SEAT]), ("uno-joint", [lessons.SEAT, lessons.OPENING]), ("poker", [])],
)
def test_a_game_with_seats_begins_by_explaining_them(game, first):
    rig = at_table()
    sit_down(rig, game)
    view = rig.snapshot.view
    assert (view["lessons"], view["new_lessons"]) == (list(first), len(first))


def test_a_void_total_and_its_draw_are_explained_the_first_time_only():
    teacher, game = Teacher(GAMES["uno-joint"]), Rig("uno-joint", field=7, order=(0, 1))
    for expected in ([lessons.VOID, lessons.DRAWING], []):
        events = game.seat("6665", "2").events
        assert [lesson for event in events for lesson in teacher.after(event)] == expected


def test_a_forced_draw_is_explained_before_it_is_made_and_wands_by_his_rules():
    stuck = Rig("uno-koru", field=7, seats=((1,), (2,)))
    assert Teacher(GAMES["uno-koru"]).on_offer(stuck.state.moves()) == [lessons.DRAWING]
    teacher, events = Teacher(GAMES["uno-wand"]), Rig("uno-wand", field=(1,)).seat("2", "3").events
    assert [lesson for event in events for lesson in teacher.after(event)] == [lessons.DRAWING_FOR_A_MISS]


def test_a_drawn_game_is_explained():
    teacher = Teacher(GAMES["cho-han"])
    assert teacher.after(Result((0,))) == []
    assert teacher.after(Result((0, 1), draw=True)) == [lessons.DRAWN_GAME]


def test_the_draw_is_explained_no_later_than_it_is_told_and_its_die_is_marked():
    rig = at_table()
    sit_down(rig, "uno-joint", computers=2)
    wait_until(rig, lambda: step(rig) == "result" or "gains seat" in str(rig.snapshot.view["story"]))
    view = rig.snapshot.view
    assert view["lessons"][-1] == lessons.DRAWING
    assert view["roll"]["for_draw"]
