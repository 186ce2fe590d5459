from colocube_firmware.tools.doctor.needs import DROP_IN
from tests.firmware.tools.doctor.test_examine import SPI, failures, installed, only_failure
from tests.hardware.fake_pi import put


def test_a_prop_installed_without_a_speaker_may_use_one(tmp_path):
    [groups] = [line for line in installed(tmp_path).text(DROP_IN).splitlines() if "Groups=" in line]
    assert "audio" in groups.split()


def test_each_thing_that_a_speaker_lacks_is_named(tmp_path):
    machine = installed(tmp_path, f"{SPI}\n[sound]\nspeaker = true")
    assert "alsa-utils" in only_failure(machine, "Speaker")
    put(tmp_path, "usr/bin/aplay", b"")
    assert "No USB sound adapter" in only_failure(machine, "Speaker")
    for name in ("usbid", "pcm0p/info"):
        put(tmp_path, f"proc/asound/card1/{name}", b"")
    device = put(tmp_path, "dev/snd/pcmC1D0p", b"")
    device.chmod(0o600)
    assert "group audio" in only_failure(machine, "Speaker")
    device.chmod(0o660)
    assert failures(machine) == {}
