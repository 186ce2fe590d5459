import base64
import ssl
from contextlib import closing

import pytest
import trustme

from colocube_firmware.model.commands import AddTime, Pause, Reset, Solve, Start
from colocube_firmware.net.room.webhooks import receiver as calls
from colocube_firmware.net.room.webhooks.exchange import Address
from tests.firmware.harness import eventually, solve
from tests.firmware.net.room.receiver import HANG, Receiver


def hook(url, *lines):
    return "\n".join(["[[webhooks]]", f'url = "{url}"', 'timeout = "60s"', *lines, ""])


def fault(rig):
    return rig.snapshot.faults.get("webhooks", "")


def test_a_post_carries_each_event_of_a_played_run_in_order(receiver, plug_in):
    rig = plug_in(hook(receiver.url, 'events = ["all"]'))
    rig.command(Start(seed=1))
    solve(rig)
    eventually(lambda: len(receiver.requests) == len(rig.news))
    assert [(request.method, request.body) for request in receiver.requests] == [
        ("POST", {**entry.json(), "id": "cube", "seq": seq}) for seq, entry in enumerate(rig.news, 1)
    ]


def test_a_refused_call_is_repeated_until_it_is_taken(receiver, plug_in):
    receiver.answers = [500, 429, 503]
    rig = plug_in(hook(f"{receiver.url}/{{id}}_solved?left={{remaining}}", 'method = "get"'))
    rig.command(Solve())
    eventually(lambda: len(receiver.requests) == 4 and "status 500" in str(rig.news) and not fault(rig))
    assert {request[:3] for request in receiver.requests} == {("GET", "/cube_solved?left=900", None)}


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([500] * 3, "status 500"),
        ([404], "status 404"),
        ([302], "Redirects are not followed"),
        ([500, 500, HANG], "does not answer in time"),
    ],
)
def test_a_failing_call_is_given_up_and_named_without_its_url(receiver, plug_in, answers, cause):
    receiver.answers = list(answers)
    url = receiver.url.replace("//", "//user:secret@") + "/secret"
    rig = plug_in(hook(url, "retries = 2"))
    rig.command(Solve())
    eventually(lambda: len(receiver.requests) == len(answers))
    eventually(lambda: rig.log or (HANG in answers and rig.skip(60)))
    assert rig.log == ['Webhook 1 is given up for a "solved" event.']
    assert receiver.paths() == ["/secret"] * len(answers)
    assert receiver.requests[0].authorization == f"Basic {base64.b64encode(b'user:secret').decode()}"
    eventually(lambda: cause in fault(rig))
    assert "secret" not in str(rig.news)


def test_a_dead_receiver_is_a_fault_and_gets_the_solve_when_it_is_back(plug_in, monkeypatch):
    for name in ("FIRST_WAIT", "LONGEST_WAIT"):
        monkeypatch.setattr(calls, name, 600)
    with closing(Receiver()) as receiver:
        rig = plug_in(hook(receiver.url, 'events = ["solved", "fault"]'))
        rig.command(Solve())
        eventually(lambda: "webhook 1 refuses the connection" in fault(rig))
        receiver.start()
        rig.skip(600)
        eventually(lambda: receiver.requests and not fault(rig))
        rig.unplug()
        assert [request.body["type"] for request in receiver.requests] == ["solved"]  # none about its fault


@pytest.mark.parametrize("reset", [False, True])
def test_a_solve_outwaits_a_receiver_that_is_off_until_the_reset(plug_in, monkeypatch, reset):
    tries, connect = [], Address.connect
    monkeypatch.setattr(Address, "connect", lambda *place: tries.append(place) or connect(*place))
    with closing(Receiver()) as receiver:
        rig = plug_in(hook(receiver.url, "retries = 1"))
        rig.command(Solve())
        eventually(lambda: len(tries) > 3)
        assert rig.log == []
        if reset:
            rig.command(Reset())
            assert eventually(lambda: rig.log) == ['Webhook 1 is given up for a "solved" event.']
        else:
            receiver.start()
            assert eventually(lambda: receiver.requests)[0].body["type"] == "solved"


def test_a_stuck_receiver_holds_up_no_other_and_its_queue_keeps_the_result(receiver, plug_in, monkeypatch):
    monkeypatch.setattr(calls, "MOST_WAITING", 5)
    receiver.answers = [HANG]
    with closing(Receiver().start()) as other:
        stuck = hook(f"{receiver.url}/{{type}}", 'events = ["all"]', "retries = 0")
        rig = plug_in(stuck + hook(other.url, 'events = ["paused"]'))
        rig.command(Reset())
        eventually(lambda: receiver.requests)
        for command in (Solve(), Start(), *[AddTime(1)] * 50, Pause()):
            rig.command(command)
        eventually(lambda: other.requests)
    receiver.release.set()
    eventually(lambda: "/paused" in receiver.paths())
    assert receiver.paths() == ["/reset", "/solved", *["/time_added"] * 3, "/paused"]


def test_an_untrusted_certificate_gets_no_call(plug_in):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with closing(Receiver().start(tls)) as receiver:
        rig = plug_in(hook(receiver.url.replace("http", "https"), "retries = 0"))
        rig.command(Solve())
        eventually(lambda: rig.log)
        eventually(lambda: "certificate that is not trusted" in fault(rig))
        assert receiver.requests == []
