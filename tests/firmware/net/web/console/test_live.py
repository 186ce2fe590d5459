"""The Live and Prop tabs, in Chromium."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from colocube_engine import options
from colocube_firmware.model.commands import AddTime, Hint, Reset, SetStrikes, SetTime, Solve
from colocube_firmware.prop.requests import Report
from tests.firmware.harness import eventually, press_option, solve, state
from tests.firmware.net.web.console.driver import (
    advised_press,
    answer_dialog,
    button,
    caught_up,
    console,
    judge,
    press_at,
    start,
)
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

CONFIG = '[prop]\nid = "vault"\ndice = true\n[lock]\npin = 26\n'


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, CONFIG) as prop:
        yield prop


@pytest.fixture
def page(browser, prop):
    with console(browser, prop) as page:
        yield page


@pytest.mark.sweep
def test_a_team_that_does_only_what_the_console_says_solves_with_no_strike(page, prop):
    rig, warned = prop.rig, False
    button(page, "Start").click()
    expect(page.locator("#status")).to_have_text("Running")
    for _ in range(4):
        advice = page.locator(".advice")
        half, second, wait = advised_press(page, rig)
        warned |= page.locator("#streak-warning").is_visible()
        assert wait >= 5  # the notice, less the pause after the last press
        for _ in range(4 * wait):
            if not rig.display().endswith(second):
                rig.advance(0.25)
        expect(advice).to_have_text(f"Press {half} at :{second} now")
        rig.press(half.lower())
        rig.advance(1.5)

        expect(advice).to_contain_text("at any second")
        rig.press("front" if "FRONT" in advice.text_content() else "back")
        rig.advance(1.5)
    expect(page.locator("#advice")).to_contain_text("Solved in")
    assert (state(rig)["status"], state(rig)["strikes"], warned) == ("solved", 0, True)
    expect(page).to_have_title(re.compile("vault · Solved"))


def test_a_forced_solve_is_given_no_time(page, prop):
    prop.rig.command(Solve())
    expect(page.locator("#advice")).to_have_text("Solved by staff")


def test_the_prop_and_the_game_are_mirrored(page, prop):
    start(prop.rig)
    press_at(prop.rig, "back", 20)
    judge(prop.rig, "back")
    caught_up(page, prop.rig)
    expect(page.locator("#mirror").get_by_role("img", name="The cube: R3")).to_be_visible()
    expect(page.locator("#mirror").get_by_role("img", name=prop.rig.display())).to_be_visible()
    expect(page.locator("#fact-score")).to_have_text("1 – 0 of 3")
    expect(page.locator("#fact-pile .cube-chip")).to_have_text(["M7"])
    expect(page.locator("#fact-played .cube-chip")).to_have_text(["B5", "M7", "R3"])


def test_the_dial_and_its_table_agree_with_the_solver(page, prop):
    start(prop.rig)
    expect(page.locator("#dial [data-outcome]")).to_have_count(120)
    run = prop.rig.snapshot.run
    expected = [
        f"{o.half.upper()} :{o.second:02} – {o.outcome.title()}" for o in options(run.game, run.rules)
    ]
    assert page.locator("#dial title").all_text_contents() == expected
    page.get_by_text("The dial as a table").click()
    expect(page.get_by_role("row", name="Ignored").get_by_role("cell")).to_have_text(["35–59", "42–59"])


def test_a_late_press_and_its_strike_are_explained_in_both_languages(page, prop):
    start(prop.rig)
    press_at(prop.rig, "back", 19)
    expect(page.locator("#latest-slip")).to_contain_text("One second late: :20 would have won.")
    judge(prop.rig, "back")
    strike = page.locator("#timeline [data-type=strike]")
    expect(strike).to_contain_text("Strike 1: they pressed BACK, but the opponent had won.")
    expect(strike).to_contain_text("The higher value wins: 8 beats 4.")
    expect(page.locator("#timeline li")).to_have_count(6)
    expect(page.get_by_role("img", name="1 of 3 strikes")).to_be_visible()

    page.select_option("#language", "ja")
    expect(strike).to_contain_text("ミス1回目")
    page.reload()
    expect(page.locator("#status")).to_have_text("プレイ中")
    prop.rig.command(Reset())
    expect(page.locator("#timeline li")).to_have_count(0)


def test_the_console_says_when_no_press_helps(page, prop):
    rig = prop.rig
    start(rig)
    rig.command(SetTime(2))
    expect(page.locator("#advice")).to_have_text("Time runs out first")
    rig.command(AddTime(600))
    for outcome in ("lose", "lose", "win", "win"):
        run = rig.snapshot.run
        press_option(rig, next(o for o in options(run.game, run.rules) if o.outcome == outcome))
        judge(rig, "back" if outcome == "win" else "front")
    expect(page.locator("#streak-warning")).to_contain_text("Only a tie keeps the score.")
    rig.command(SetStrikes(2))
    run = rig.snapshot.run
    wins = (
        o for o in options(run.game, run.rules) if o.outcome == "strike" and o.cube not in run.game.played
    )
    press_option(rig, next(wins))
    expect(page.locator("#advice")).to_have_text("Any press is a strike")
    expect(page.locator("#then")).to_have_text("That strike ends the run.")
    expect(page.locator("#why")).to_contain_text("forgive a strike before they press")
    expect(page.locator("#latest-slip")).to_contain_text("They forgot the streak rule")


def test_hints_come_one_at_a_time_are_counted_and_work(page, prop):
    start(prop.rig)
    for step in (1, 2, 3):
        page.get_by_role("button", name=f"({step} of 3)").click()
        expect(page.locator("#hints li:visible")).to_have_count(step)
    expect(page.locator("#hint")).to_be_disabled()
    words = page.locator("#hints li").last.text_content()
    half, second = re.search(r"Press the (\w+) button .* read (\d\d)", words).groups()
    press_at(prop.rig, half.lower(), int(second))
    judge(prop.rig, "back")
    expect(page.locator("#hints li:visible")).to_have_count(0)
    expect(page.locator("#hint-count")).to_have_text("3 given")
    assert state(prop.rig)["player_wins"] == 1


def test_start_pause_time_and_forgiving(page, prop):
    page.get_by_label("Level").select_option("Taster (practice)")
    button(page, "Start").click()
    button(page, "Pause").click()
    expect(page.locator("#then")).to_contain_text("The clock is paused")
    assert (state(prop.rig)["level"], state(prop.rig)["status"]) == ("taster", "paused")
    prop.rig.command(SetTime(300))
    for name, question, clock in [
        ("+1:00", None, "06:00"),
        ("+0:10", None, "06:10"),
        ("−1:00", "Take off 1:00", "05:10"),
        ("−0:10", "Take off 0:10", "05:00"),
    ]:
        button(page, name).click()
        if question:
            answer_dialog(page, question)
        expect(page.locator("#clock")).to_have_text(clock)
    button(page, "Resume").click()
    expect(page.locator("#status")).to_have_text("Running")

    expect(button(page, "Forgive a strike")).to_be_disabled()
    press_at(prop.rig, "back", prop.rig.cube().color - 1)  # the opponent's own cube
    assert state(prop.rig)["strikes"] == 1
    button(page, "Forgive a strike").click()
    eventually(lambda: state(prop.rig)["strikes"] == 0)


@sampled(
    ("name", "fact", "value"),
    [
        ("Reset", "status", "idle"),
        ("Force a solve", "status", "solved"),
        ("Force a fail", "status", "failed"),
        ("Open the lock", "lock", "released"),
    ],
    keep=[("Open the lock", "lock", "released")],
)
def test_a_destructive_control_asks_first_during_a_run(page, prop, name, fact, value):
    start(prop.rig)
    expect(page.locator("#status")).to_have_text("Running")
    button(page, name).click()
    answer_dialog(page, "Cancel")
    button(page, "+1:00").click()  # by its answer, anything sent before it has arrived
    expect(page.locator("#clock")).to_have_text("16:00")
    assert state(prop.rig)[fact] != value
    button(page, name).click()
    answer_dialog(page, name)
    eventually(lambda: state(prop.rig)[fact] == value)
    if fact == "lock":
        expect(page.locator("#timeline [data-type=unlocked]")).to_be_visible()


def test_a_question_is_withdrawn_when_its_run_ends_and_none_is_asked_afterwards(page, prop):
    start(prop.rig)
    expect(page.locator("#status")).to_have_text("Running")
    button(page, "Reset").click()
    expect(page.get_by_role("alertdialog")).to_be_visible()
    solve(prop.rig)
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    assert state(prop.rig)["status"] == "solved"
    button(page, "Reset").click()
    expect(page.locator("#status")).to_have_text("Ready")


def test_sound_and_light(page, prop):
    page.get_by_role("tab", name="Prop").click()
    steps = [
        ("Mute", "Space", "muted", True),
        ("Ticking", "Space", "ticks", False),
        ("Brightness", "Home", "brightness", 5),
        ("Mute", "Space", "muted", False),
        ("Ticking", "Space", "ticks", True),
        ("Brightness", "End", "brightness", 100),
    ]
    for marker, (control, key, fact, value) in enumerate(steps, 40):
        with page.expect_response(re.compile("/api/commands/")):
            page.get_by_label(control).press(key)
        assert state(prop.rig)[fact] == value
        # The feed's next message shows in the slider; after it, no older one can undo the key.
        prop.command("set_brightness", percent=marker)
        page.get_by_label(control).blur()
        expect(page.locator("#percent")).to_have_text(f"{marker}%")
    prop.command("mute")
    expect(page.get_by_label("Mute")).to_be_checked()


@sampled(
    ("name", "activity", "shown"),
    [("Self-test", "selftest", "Step 1 of"), ("Dice table", "dice", "The dice table is open")],
)
def test_the_self_test_and_the_dice_table_open_between_runs(page, prop, name, activity, shown):
    page.get_by_role("tab", name="Prop").click()
    button(page, name).click()
    expect(page.locator("#activity")).to_contain_text(shown)
    expect(page.locator("#status")).to_have_text(name)
    assert state(prop.rig)["activity"] == activity
    button(page, "Back to the puzzle").click()
    expect(page.locator("#status")).to_have_text("Ready")
    start(prop.rig)
    expect(button(page, name)).to_be_disabled()


def test_the_self_test_names_a_setting_as_its_page_does(browser, tmp_path):
    config = CONFIG + '[web]\nowner_token = "the-owners-own"'
    with served(tmp_path, config) as prop, console(browser, prop) as page:
        page.get_by_role("tab", name="Prop").click()
        button(page, "Self-test").click()
        expect(page.locator('a[href="/owner#settings/cube.chain"]')).to_have_text(
            "Cube › Order of the panels"
        )
        expect(page.locator("#activity")).not_to_contain_text("cube.")


def test_faults_show_and_a_refusal_says_why(page, prop):
    start(prop.rig)
    prop.rig.post(Report("power", "The supply is <b>low</b>.", prop.rig.now))
    expect(page.locator("#faults")).to_have_text("E-06 Fault: power supplyThe supply is <b>low</b>.")
    expect(page).to_have_title(re.compile("⚠ vault"))
    prop.rig.post(Report("power", None, prop.rig.now))
    expect(page.locator("#faults")).to_be_empty()

    prop.rig.post(Report("display", "No answer.", prop.rig.now))
    button(page, "Resume").click()
    expect(page.locator("#problem")).to_contain_text("the display is out")


def test_a_restart_of_the_service_is_obvious_and_the_console_comes_back(browser, tmp_path):
    with (
        ExitStack() as service,
        console(browser, prop := service.enter_context(served(tmp_path, CONFIG))) as page,
    ):
        start(prop.rig)
        press_at(prop.rig, "back", 20)
        expect(page.locator("#advice")).to_have_text("Press BACK")
        prop.rig.command(Hint())
        expect(page.locator("#hints li:visible")).to_have_count(1)
        hint = page.locator("#hints").text_content()
        service.close()
        expect(page.get_by_text("No connection to the prop.")).to_be_in_viewport()
        expect(page).to_have_title("⚠ vault · Offline · --:--")
        expect(page.locator("#advice")).to_have_text("No live answer")
        expect(button(page, "Pause")).to_be_disabled()

        with served(tmp_path, CONFIG, port=prop.port) as again:
            expect(page.locator("#offline")).to_be_hidden()
            expect(page.locator("#then")).to_contain_text("Paused after a restart")
            expect(page.locator("#timeline li")).to_have_count(5)
            expect(page.locator("#hints")).to_have_text(hint)
            button(page, "Resume").click()
            expect(page.locator("#status")).to_have_text("Running")
            judge(again.rig, "back")
            expect(page.locator("#fact-score")).to_contain_text("1 – 0")


def test_with_a_token_in_the_configured_language(browser, tmp_path):
    config = '[prop]\nlanguage = "ja"\n[web]\ntoken = "open-sesame"\n'
    with served(tmp_path, config) as prop, console(browser, prop, path="/console?token=open-sesame") as page:
        expect(page.locator("html")).to_have_attribute("lang", "ja")
        expect(page.locator("#unlock")).to_be_hidden()
        page.get_by_role("tab", name="装置").click()
        with page.expect_popup() as manual:
            page.get_by_role("link", name="フルゲーム").click()
        expect(manual.value.locator("html")).to_have_attribute("lang", "ja")
        expect(page.locator("#dice")).to_be_hidden()
        page.get_by_text("別のスマートフォンで開く").click()
        expect(page.locator("#qr-code")).to_contain_text("この機器からしか開けません")
        button(page, "ログアウト").click()
        expect(page.get_by_label("Game master's password")).to_be_visible()
