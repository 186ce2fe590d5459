"""Coming to the table, and the ways of leaving it."""

import json
from itertools import pairwise

import pytest

from colocube_engine import NotNow
from colocube_engine.dice import GAMES
from colocube_firmware.common.words import worded
from colocube_firmware.model.commands import Dice, Reset, Start
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.reading import read_cue
from colocube_hardware.digits import Digits
from tests.firmware.dice.players import (
    BODIES,
    Onlooker,
    as_displayed,
    at_table,
    first_game,
    notices,
    pick,
    play_out,
    sit_down,
    step,
    tap,
    wait_for_turn,
    wait_until,
)
from tests.firmware.harness import hold_both, make_rig
from tests.firmware.render.flashmeter import worst_flashes_per_second

UNATTENDED = '[prop]\nattract = true\ndice = true\nabandon_after = "3m"\nreturn_after = "20s"\n'


def one_move_in(toml="", game="chicken-race"):
    rig = at_table(toml)
    sit_down(rig, game)
    wait_for_turn(rig)
    tap(rig, "back")
    wait_for_turn(rig)
    return rig


def test_players_find_the_table_beside_the_levels_and_leave_it_again():
    rig = make_rig("[prop]\ndice = true")
    tap(rig, "front")
    pick(rig, "dICE")
    assert (rig.snapshot.activity, step(rig)) == ("dice", "game")
    pick(rig, "donE")
    assert rig.snapshot.activity == "idle"


def test_it_cannot_be_entered_during_a_run():
    rig = make_rig()
    rig.command(Start())
    with pytest.raises(NotNow):
        rig.command(Dice())
    assert rig.snapshot.activity == "puzzle"


@pytest.mark.parametrize("body", BODIES)
def test_every_game_is_offered_and_the_fastest_stepping_does_not_flash(body):
    rig = at_table(BODIES[body])
    onlooker = Onlooker(rig)
    for _ in range(len(GAMES) + 1):
        rig.press("front")
        rig.advance(0.201)
    labels = [as_displayed(game.label) for game in GAMES.values()]
    assert onlooker.texts == [*labels[1:], "donE", labels[0]]
    assert len(set(labels)) == len(GAMES)
    assert worst_flashes_per_second(onlooker.frames) <= 2


def test_only_lawful_numbers_are_offered_and_each_question_leads_back():
    def offered():
        return [option["label"] for option in rig.snapshot.view["options"]]

    rig = at_table()
    pick(rig, "tEn")
    assert offered() == ["2 PL", "Undo"]
    tap(rig, "back")
    assert offered() == ["0CPU", "1CPU", "2CPU", "Undo"]
    pick(rig, "Undo")
    pick(rig, "Undo")
    assert (step(rig), rig.display()) == ("game", "tEn")


def test_a_press_after_the_result_offers_the_same_game_with_fresh_dice():
    rig = at_table()
    for _ in range(2):
        sit_down(rig, "chinchiro")
        play_out(rig)
        tap(rig, "back")
        assert step(rig) == "result"  # nobody has had time to see it
        rig.advance(4)
        tap(rig, "back")
        assert (step(rig), rig.display()) == ("game", "ChIn")
    openings = [
        notices(rig)[index + 1]
        for index, text in enumerate(notices(rig))
        if text.startswith("Chinchiro begins")
    ]
    assert len(set(openings)) == 2


def test_holding_both_buttons_asks_and_back_ends_the_game():
    rig = one_move_in()
    hold_both(rig, 2)
    assert (step(rig), rig.display()) == ("quit", "End")
    tap(rig, "back")
    assert step(rig) == "game"
    rig.command(Reset())
    rig.command(Dice())
    assert step(rig) == "game"


@pytest.mark.parametrize("answer", [lambda rig: pick(rig, "Cont"), lambda rig: rig.advance(11)])
def test_the_game_goes_on_unless_its_end_is_confirmed(answer):
    rig = one_move_in()
    table = rig.snapshot.view["table"]
    hold_both(rig, 2)
    answer(rig)
    assert (step(rig), rig.snapshot.view["table"]) == ("play", table)


def test_a_roll_that_the_question_interrupts_is_still_shown():
    rig = at_table()
    onlooker = Onlooker(rig)
    sit_down(rig, "poker", computers=2)
    hold_both(rig, 2)
    rig.advance(8)
    pick(rig, "Cont")
    wait_until(rig, lambda: step(rig) == "result")
    assert {roll.player for roll in onlooker.rolls} == {0, 1}


def test_holding_both_buttons_outside_a_game_leaves_the_table():
    rig = at_table()
    hold_both(rig, 2)
    assert rig.snapshot.activity == "idle"


def through_the_menu(rig):
    hold_both(rig, 5)
    assert rig.snapshot.activity == "menu"
    pick(rig, "donE")


def through_a_run(rig):
    rig.command(Start())
    assert rig.snapshot.activity == "puzzle"
    rig.command(Reset())


@pytest.mark.parametrize("close", [through_the_menu, through_a_run, lambda rig: rig.command(Reset())])
def test_a_closed_table_keeps_its_game_and_asks_the_next_comers_about_it(close):
    rig = one_move_in("[prop]\nmenu = true")
    table = rig.snapshot.view["table"]
    close(rig)
    assert rig.snapshot.activity == "idle"
    rig.command(Dice())
    assert (step(rig), rig.display()) == ("resume", "Cont")
    tap(rig, "back")
    wait_for_turn(rig)
    assert rig.snapshot.view["table"] == table


def test_strangers_can_decline_a_kept_game():
    rig = one_move_in()
    rig.command(Reset())
    rig.command(Dice())
    pick(rig, "End")
    sit_down(rig, "poker")
    assert rig.snapshot.view["game"]["id"] == "poker"


def assert_returns_to_attract_after(rig, seconds):
    rig.advance(seconds - 5)
    assert rig.snapshot.activity == "dice"
    rig.advance(10)
    assert (rig.snapshot.activity, rig.display()) == ("idle", "PLAy")
    rig.command(Dice())
    assert step(rig) == "game"


def test_an_abandoned_game_is_given_up():
    rig = one_move_in(UNATTENDED)
    rig.advance(100)
    tap(rig, "front")
    assert_returns_to_attract_after(rig, 180)
    assert notices(rig)[-1] == "Nobody is playing, so the game is given up."


@pytest.mark.parametrize("half", ["front", "back"])
def test_a_game_gets_a_warning_first_and_a_press_then_is_no_move(half):
    rig = one_move_in(UNATTENDED)
    before = rig.snapshot.view
    rig.advance(140)
    assert rig.snapshot.view == before
    wait_until(rig, lambda: "gives_up_in" in rig.snapshot.view)
    rig.advance(0.8)
    assert (rig.snapshot.view["gives_up_in"], read_cue(rig.board.tones)) == (30, Cue.STILL_THERE)
    tap(rig, half)
    assert rig.snapshot.view == before
    assert_returns_to_attract_after(rig, 180)


def test_an_unattended_question_is_given_up():
    rig = at_table(UNATTENDED)
    tap(rig, "back")
    assert_returns_to_attract_after(rig, 60)


@pytest.mark.parametrize("key", ["return_after", "abandon_after"])
def test_an_unattended_result_is_given_up(key):
    rig = at_table(f'[prop]\nattract = true\n{key} = "20s"')
    sit_down(rig, "poker")
    play_out(rig)
    assert_returns_to_attract_after(rig, 22)


def test_computers_alone_do_not_keep_an_unattended_prop():
    rig = at_table(UNATTENDED)
    sit_down(rig, "uno-koru", players=6, computers=6)
    assert_returns_to_attract_after(rig, 180)


def test_waiting_for_the_computers_is_not_walking_away():
    rig = at_table('[prop]\nabandon_after = "10s"')
    sit_down(rig, "centennial", players=6, computers=5)
    wait_for_turn(rig)
    tap(rig, "back")
    pressed = rig.now
    wait_for_turn(rig)
    assert rig.now - pressed > 15


def test_an_attended_prop_waits_for_ever():
    rig = one_move_in()
    view = rig.snapshot.told
    rig.advance(1800)
    assert rig.snapshot.told is view


def test_the_view_is_json_without_the_seed_and_stands_still_through_a_tumble():
    rig = at_table()
    views = []
    rig.loop.listeners.append(lambda snapshot, news: views.append(snapshot.told))
    sit_down(rig, "ten-dice", computers=2)
    wait_until(rig, lambda: step(rig) == "result")
    assert all(a is b or a != b for a, b in pairwise(views))
    views = worded(views, "en")
    assert json.loads(json.dumps(views)) == views
    assert str(first_game("ten-dice", 2).seed) not in json.dumps(views)


def test_until_the_dice_land_the_view_is_the_same_whatever_they_are():
    def views_of_a_tumble(seed):
        rig = at_table(seed=seed)
        sit_down(rig, "five-thousand")
        wait_for_turn(rig)
        rig.press("back")
        views = []
        while rig.board.digits() == Digits.text("----"):
            views.append((rig.snapshot.view, rig.board.picture(), notices(rig)))
            rig.advance(0.05)
        return views, rig.snapshot.view["roll"]

    (one, roll), (other, other_roll) = views_of_a_tumble(1), views_of_a_tumble(2)
    assert roll != other_roll
    assert one == other != []


def test_a_pause_in_a_chooser_that_offers_dice_starts_nothing():
    rig = make_rig("[prop]\ndice = true")
    tap(rig, "front")
    rig.advance(25)
    assert rig.snapshot.activity == "levels"
    rig.advance(10)
    assert (rig.snapshot.activity, rig.news) == ("idle", [])


@pytest.mark.parametrize("hands", [("front", "back"), ("back", "front")])
@pytest.mark.parametrize("gap", [0.02, 0.5, 0.9])
@pytest.mark.parametrize(("seconds", "then"), [(0.05, "play"), (2.1, "quit")])
def test_a_hold_makes_no_move_whichever_hand_lands_first_even_if_given_up(hands, gap, seconds, then):
    rig = one_move_in()
    view, told = rig.snapshot.view, notices(rig)
    for half, wait in zip(hands, (gap, seconds), strict=True):
        rig.board.set_button(half, True)
        rig.advance(wait)
    for half in hands:
        rig.board.set_button(half, False)
        rig.advance(0.1)
    assert step(rig) == then
    rig.advance(12)
    assert (rig.snapshot.view, notices(rig)) == (view, told)


def test_a_button_that_is_held_alone_still_makes_its_move():
    rig = one_move_in()
    rig.board.set_button("back", True)
    rig.advance(1.1)
    assert rig.display() == "----"


def test_a_press_during_a_roll_is_answered_and_is_not_saved_up():
    rig = one_move_in()
    tap(rig, "back")
    rig.advance(1)
    total = rig.display()
    rig.press("back")
    assert (rig.display(), rig.snapshot.view["too_soon"]) == (as_displayed("buSy"), True)
    rig.advance(0.35)
    assert rig.display() == total
    rig.advance(10)
    assert "too_soon" not in rig.snapshot.view
    assert len([text for text in notices(rig) if "計" in text]) == 2


def test_a_late_loop_loses_no_tap():
    rig = at_table()
    for down in (True, False) * 3:
        rig.board.set_button("front", down)
        rig.now += 0.2
    rig.advance(0.1)
    assert rig.snapshot.view["chosen"] == 3


def test_quick_taps_all_step_and_a_double_tap_confirms_once_and_says_so():
    rig = at_table()
    for _ in range(7):
        rig.press("front", 0.06)
        rig.advance(0.08)
    assert rig.display() == "tEn"
    rig.advance(0.5)
    for _ in range(2):
        rig.press("back", 0.06)
        rig.advance(0.08)
    assert (step(rig), rig.display()) == ("players", as_displayed("buSy"))
