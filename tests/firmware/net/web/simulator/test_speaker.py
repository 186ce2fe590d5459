from colocube_firmware.render.sounds import SHIPPED
from tests.firmware.net.web.serving import served
from tests.firmware.net.web.simulator.test_page import opened
from tests.firmware.render.sounds.samples import tone

SPEAKER = "[sound]\nspeaker = true\n"
RECORD_SOUNDS = """() => {
  window.sounding = new Set();
  const { start, stop } = AudioBufferSourceNode.prototype;
  const name = (source) => `${source.loop ? "loop" : "cue"} ${source.buffer.duration.toFixed(1)}`;
  AudioBufferSourceNode.prototype.start = function () { sounding.add(name(this)); start.call(this); };
  AudioBufferSourceNode.prototype.stop = function (at) { sounding.delete(name(this)); stop.call(this, at); };
}"""


def test_only_sounds_are_served(tmp_path):
    with served(tmp_path, SPEAKER) as prop:
        prop.request("PUT", "/api/sounds/solved", tone())
        assert prop.get("/sim/sounds/own/solved").body == tone()
        assert prop.get("/sim/sounds/shipped/solved").body == (SHIPPED / "solved.wav").read_bytes()
        assert prop.get("/sim/sounds/own/logo").status == 404


def test_the_page_plays_the_prop_s_sounds_and_not_the_buzzer(browser, tmp_path):
    with served(tmp_path, SPEAKER) as prop, opened(browser, prop) as page:

        def wait_until(sound, sounding=True):
            page.wait_for_function(f"() => sounding.has('{sound}') === {str(sounding).lower()}")

        page.evaluate(RECORD_SOUNDS)
        page.click("#turn")
        prop.command("start")
        wait_until("loop 16.0")
        for silence, go_on in (
            (lambda: prop.command("pause"), lambda: prop.command("resume")),
            (lambda: page.click("#mute"), lambda: page.click("#mute")),
        ):
            silence()
            wait_until("loop 16.0", sounding=False)
            go_on()
            wait_until("loop 16.0")
        prop.request("PUT", "/api/sounds/failed", tone(seconds=9, rate=8000))
        prop.command("fail")
        wait_until("cue 9.0")
        wait_until("loop 16.0", sounding=False)
        prop.command("reset")
        wait_until("cue 9.0", sounding=False)
        assert page.evaluate("notes") == []
