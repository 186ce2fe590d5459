from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from colocube_engine import Cube, soonest
from colocube_firmware.model.commands import Start
from colocube_firmware.net.web.feed import GAP_SECONDS
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.render.cues import TUNES, Cue
from tests.firmware.harness import eventually, make_rig
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import TOKEN, WITH_TOKEN, served
from tests.firmware.net.web.spectator.test_routes import miss
from tests.firmware.puzzle.manual.paper import words
from tests.patience import PATIENCE
from tests.sweeps import sampled

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
RECORD_NOTES = """
window.notes = [];
const setValueAtTime = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hertz, at) {
  if (hertz > 20) notes.push([hertz, at]);
  return setValueAtTime.call(this, hertz, at);
};
"""
# The audio's clock reads what the prop's did when it sent its latest message.
AUDIO_ON_THE_PROPS_CLOCK = """() => {
  let now = 0;
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const message = parse(text);
    now = message?.now ?? now;
    return message;
  };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      (window.audios ??= []).push(this);
    }
    get currentTime() {
      return now;
    }
  };
}"""


@contextmanager
def opened(browser, prop, **options):
    errors = []
    with browser.new_context(reduced_motion="reduce", **options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(RECORD_NOTES)
        page.goto(prop.url)
        yield page
    assert errors == []


def shows(page, heading):
    expect(page.locator("#step")).to_have_text(heading)


def pins_down(prop):
    return {name for name, switch in prop.rig.loop._debouncer._switches.items() if switch._closed}


def tap(prop, action):
    """Waits until the press has reached the pin and left it, and lets its cue pass."""
    before = prop.rig.now
    action()
    eventually(lambda: prop.rig.now > before and not pins_down(prop))
    prop.rig.advance(1)


def test_clicking_the_page_solves_the_module(browser, tmp_path):
    with served(tmp_path, "[lock]\npin = 26") as prop, opened(browser, prop) as page:
        rig = prop.rig
        shows(page, "Ready")
        expect(page.locator("#lock")).to_have_text("Locked")
        tap(prop, page.locator("#front").click)
        while (run := rig.snapshot.run).status == "running":
            option = soonest(run, rig.now, lead=1.01).option
            if run.phase == "message":
                rig.wait_for(option.second)
            expect(
                page.get_by_label(f"Cube: {run.cube.color.name.lower()} {run.cube.number}")
            ).to_be_attached()
            expect(page.get_by_label(rig.display())).to_be_attached()
            tap(prop, page.locator(f"#{option.half}").click)
        shows(page, "Solved!")
        expect(page.locator("#lock")).to_have_text("Open")
        assert (run.status, run.strikes) == ("solved", 0)


@sampled("how", ["letter", "space", "touch", "screen reader"], keep=["letter", "touch"])
def test_every_way_of_pressing_reaches_its_own_pin(browser, open_prop, how):
    open_prop.rig.command(Start(deal=(Cube.parse("B5"),)))
    with opened(browser, open_prop, **PHONE) as page:
        shows(page, "Name your cube")

        def press(half):
            button = page.get_by_role("button", name=half)
            ways = {
                "letter": lambda: page.keyboard.press(half[0]),
                "space": lambda: button.press(" "),
                "touch": button.tap,
                "screen reader": lambda: button.evaluate("button => button.click()"),
            }
            tap(open_prop, ways[how])

        open_prop.rig.wait_for(20)
        press("back")
        assert open_prop.rig.cube() == Cube.parse("M7")
        press("front")
        assert open_prop.rig.snapshot.run.strikes == 1
        expect(page.locator("#strikes .on")).to_have_count(1)


def test_holding_both_resets_and_a_closed_page_lets_go(browser, open_prop):
    open_prop.command("solve")
    with opened(browser, open_prop) as page:
        shows(page, "Solved!")
        page.keyboard.down("f")
        page.locator("#back").hover()
        page.mouse.down()
        eventually(lambda: pins_down(open_prop) == {"front", "back"})
        open_prop.rig.advance(2.5)
        shows(page, "Ready")
    eventually(lambda: not pins_down(open_prop))


def test_the_manual_the_pips_and_every_start_follow_the_picked_level(browser, open_prop):
    def level_of_run():
        return (record := open_prop.rig.snapshot.record) and record.opening.level

    with opened(browser, open_prop) as page:
        expect(page.locator("#levels :checked")).to_have_text("Full game (Uncolored Cube)")
        expect(page.locator("#newcomer a")).to_have_attribute("href", "/manual?level=lookup&lang=en")
        page.get_by_label("Level").select_option("Taster (practice)")
        expect(page.locator("#manual")).to_have_attribute("href", "/manual?level=taster&lang=en")
        assert [pips.locator("i").count() for pips in page.locator("#score .pips").all()] == [1, 3, 5]
        page.get_by_role("button", name="New run").click()
        shows(page, "Name your cube")
        assert level_of_run() == "taster"

        page.get_by_label("Level").select_option("Lookup")
        shows(page, "Ready")
        expect(page.locator(".tally dt")).to_have_text(["Right in a row"])
        tap(open_prop, lambda: page.get_by_label("Level").press("f"))  # which is also the full game's initial
        shows(page, "Look this cube up")
        open_prop.command("reset")
        eventually(lambda: open_prop.rig.snapshot.next_run.level == "lookup")


@sampled(
    ("toml", "click", "level", "page_says", "manual_says"),
    [
        ("", None, "full", "to start “Full", "That press only starts the countdown"),
        ("", "Signal", "signal", "to start “Signal”", "That press only starts the countdown"),
        ('preset = "convention"', None, "lookup", "beginning with “Lookup”", "the display shows L- 2"),
        ('preset = "convention"', "Echo", "echo", "beginning with “Echo”", "the display shows L- 1"),
        ('preset = "convention"', "Taster", "taster", "beginning with “Taster”", "the display shows L- 6"),
        ('preset = "escape-room"', None, "lookup", "until the room wakes it", "until something wakes it"),
    ],
)
def test_the_page_its_manual_and_the_first_press_agree(
    browser, tmp_path, toml, click, level, page_says, manual_says
):
    with served(tmp_path, toml) as prop, opened(browser, prop) as page:
        if click:
            page.get_by_label("Level").select_option(level)
        expect(page.locator("#how")).to_contain_text(page_says)
        expect(page.locator("#manual")).to_have_attribute("href", f"/manual?level={level}&lang=en")
        assert manual_says in words(prop.get(f"/manual?level={level}").text)
        tap(prop, page.locator("#front").click)
        if "convention" in toml:
            shows(page, "Pick a level")
            tap(prop, page.locator("#back").click)
        elif "escape-room" in toml:
            page.get_by_role("button", name="Wake the prop").click()
        assert eventually(lambda: prop.rig.snapshot.record).opening.level == level


def test_a_sleeping_prop_wakes_by_its_contact_or_the_button(browser, tmp_path):
    room = """
        preset = "escape-room"
        inputs = { wake = 5, reset = 6 }
        game = { strikes = "off", strike_lockout = "30s" }
    """
    with served(tmp_path, room) as prop, opened(browser, prop, **PHONE) as page:
        shows(page, "Asleep")
        assert violations(page) == []
        page.get_by_role("button", name="Close the wake contact (pin 5)").click()
        shows(page, "Look this cube up")
        page.get_by_role("button", name="Turn the reset key (pin 6)").click()
        shows(page, "Asleep")
        page.get_by_role("button", name="Wake the prop").click()
        shows(page, "Look this cube up")
        prop.rig.advance(5)
        miss(prop.rig)
        shows(page, "Buttons locked: 29 s")
        expect(page.locator("#strikes")).to_have_text("1")


def test_a_contact_with_no_pin_is_refused_by_name(open_prop):
    answer = open_prop.post("/sim/input/wake")
    assert (answer.status, "inputs.wake" in answer.json()["error"]) == (404, True)


def test_a_level_picked_on_the_prop_is_followed_to_the_warning_and_the_result(browser, tmp_path):
    with (
        served(tmp_path, 'preset = "convention"\n[prop]\noffer = ["signal"]') as prop,
        opened(browser, prop) as page,
    ):
        expect(page.locator("#notes")).to_contain_text("Hold both buttons")
        prop.rig.press("front")
        prop.rig.advance(1)
        expect(page.locator("#manual")).to_have_text("Manual: Signal")
        prop.rig.advance(160)
        expect(page.locator("#step")).to_contain_text("Still there?")
        prop.rig.advance(30)
        expect(page.locator("#how")).to_contain_text("Nobody pressed")
        expect(page.locator("#notes")).to_contain_text("To skip this result")
        prop.rig.advance(30)
        shows(page, "Ready")
        page.get_by_role("button", name="New run").click()
        shows(page, "Answer this cube")


def test_a_tap_turns_the_cube_and_it_turns_back_by_itself(browser, open_prop):
    with opened(browser, open_prop, viewport={"width": 390, "height": 844}) as page:
        shows(page, "Ready")
        page.clock.install()
        page.locator("#cube canvas.top").click()
        expect(page.locator("#cube")).to_have_css("--turns", "1")
        page.clock.fast_forward(15_000)
        expect(page.locator("#cube")).to_have_css("--turns", "0")


def test_every_note_of_a_tune_is_played_in_rhythm_unless_muted(browser, open_prop):
    tune = TUNES[Cue.SOLVED]
    with opened(browser, open_prop) as page:
        shows(page, "Ready")
        page.evaluate(AUDIO_ON_THE_PROPS_CLOCK)
        page.get_by_role("button", name="Turn the cube").click()
        page.wait_for_function("() => audios.every((audio) => audio.state === 'running')")
        open_prop.command("solve")
        for _ in range(15):  # as often as the feed sends
            sounded = sum(bool(hertz) for _, hertz in open_prop.rig.board.tones)
            page.wait_for_function(f"() => notes.length === {sounded}")
            open_prop.rig.advance(GAP_SECONDS)
        notes = page.evaluate("notes")
        assert [hertz for hertz, _ in notes] == [note.hz for note in tune]
        starts = [at - notes[0][1] for _, at in notes]
        assert starts == pytest.approx([note[1] / 1000 for note in tune], abs=0.001)

        page.get_by_role("button", name="Mute").click()
        page.get_by_role("button", name="New run").click()
        shows(page, "Name your cube")
        open_prop.command("fail")
        open_prop.rig.advance(1)
        open_prop.command("reset")
        shows(page, "Ready")
        assert page.evaluate("notes") == notes


def test_the_page_draws_the_leds_not_the_intention(browser, tmp_path):
    corner = "canvas => [...canvas.getContext('2d').getImageData(310, 310, 1, 1).data]"
    with served(tmp_path, "[cube]\nbrightness = 5") as prop, opened(browser, prop) as page:
        prop.rig.command(Start(deal=(Cube.parse("R3"),)))
        prop.rig.advance(1)
        expect(page.get_by_label("Cube: red 3")).to_be_attached()
        red, green, blue, _ = page.locator("canvas.top").evaluate(corner)
        assert red > 230 > 80 > max(green, blue)
        prop.rig.board.led_error = True
        prop.command("solve")
        prop.rig.advance(2)
        shows(page, "Solved!")
        expect(page.get_by_label("Cube: red 3")).to_be_attached()
        expect(page.locator("#faults")).to_contain_text("LED")


def test_the_mirror_of_a_budget_body_is_what_its_leds_show():
    rig = make_rig('[cube]\nbody = "budget"\nbrightness = 100\nsupply_amps = 30')
    rig.command(Start(deal=(Cube.parse("C9"),)))
    rig.advance(1)
    frame, config = rig.snapshot.frame, rig.snapshot.config
    meant = mirror(frame.picture, frame.digits, config)
    assert (meant["cube"], meant["digits"]["text"]) == ("C9", rig.display())
    assert list(bytes.fromhex(meant["pixels"])) == pytest.approx(list(rig.board.picture()), abs=8)


def test_the_page_signs_in_notices_a_restart_and_a_new_token(browser, tmp_path):
    with browser.new_page() as page:
        with served(tmp_path, WITH_TOKEN) as prop:
            page.goto(prop.url)
            page.get_by_label("Game master's password").fill("wrong")
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_contain_text("not the password")
            assert violations(page) == []
            page.get_by_label("Game master's password").fill(TOKEN)
            page.keyboard.press("Enter")
            shows(page, "Ready")
        shows(page, "No connection")
        with served(tmp_path, WITH_TOKEN, port=prop.port):
            shows(page, "Ready")
        with served(tmp_path, '[web]\ntoken = "another-token-altogether"', port=prop.port):
            expect(page.get_by_label("Game master's password")).to_be_visible()


def test_a_silent_socket_counts_as_lost(browser, open_prop):
    with opened(browser, open_prop) as page:
        page.clock.install()
        page.route_web_socket("**/sim/live", lambda socket: None)
        page.reload()
        expect(page.locator("#front")).to_have_text("Front")
        page.clock.fast_forward(1000 * PATIENCE)
        shows(page, "No connection")


@sampled(("language", "options"), [("en", {}), ("en", PHONE), ("ja", PHONE)], keep=[("en", PHONE)])
def test_the_page_fits_and_passes_axe(browser, tmp_path, language, options):
    with (
        served(tmp_path, f'[prop]\nlanguage = "{language}"') as prop,
        opened(browser, prop, **options) as page,
    ):
        prop.command("start")
        shows(page, {"en": "Name your cube", "ja": "自分のキューブを指定"}[language])
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
