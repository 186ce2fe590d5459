"""What the speaker's rig checks, from inside its guest."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

from tests.rigs.systemd.owner import CONFIG, INSTALL, STATE, eventually, perform, pid, sh, show, state

SAMPLES = Path("/run/colocube/samples")


def owner(method, path, body=b""):
    token = tomllib.loads(CONFIG.read_text())["web"]["owner_token"]
    headers = {"Authorization": f"Bearer {token}"}
    with urlopen(Request(f"http://127.0.0.1:8080{path}", body, headers, method=method)) as answer:
        return json.load(answer)


def in_the_unit(process):
    with suppress(OSError):  # it has just ended
        return "colocube.service" in (process / "cgroup").read_text()
    return False


def processes():
    pids = [path.name for path in Path("/proc").glob("[0-9]*") if in_the_unit(path)]
    return {Path(f"/proc/{number}/comm").read_text().strip(): Path(f"/proc/{number}") for number in pids}


def the_speaker_is_turned_on_with_no_restart():
    sh(INSTALL, "--virtual")
    before = pid()
    assert len(processes()) == 1
    owner("PATCH", "/api/settings", b'{"sound": {"speaker": true, "device": "adapter", "volume": 100}}')
    eventually(lambda: [fault["part"] for fault in state()["faults"]] == ["speaker"])
    left = f'slave {{ channels 1 pcm {{ type file file "{SAMPLES}" slave.pcm null }} }}'
    Path("/etc/asound.conf").write_text(f"pcm.adapter {{ type route ttable.0.0 1 ttable.1.0 0 {left} }}")
    eventually(lambda: not state()["faults"])
    assert pid() == before
    assert "Seccomp:\t2" in (processes()["aplay"] / "status").read_text()


def an_uploaded_mp3_reaches_alsa():
    owner("PUT", "/api/sounds/solved", Path("/tone.mp3").read_bytes())
    owner("POST", "/api/sounds/solved/try")
    eventually(lambda: (STATE / "theme/sound-solved.wav").read_bytes()[44:] in SAMPLES.read_bytes())


def it_stops_cleanly():
    sh("systemctl", "stop", "colocube")
    assert show("Result") == "success"


if __name__ == "__main__":
    perform(the_speaker_is_turned_on_with_no_restart, an_uploaded_mp3_reaches_alsa, it_stops_cleanly)
