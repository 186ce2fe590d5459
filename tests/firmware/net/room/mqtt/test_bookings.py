"""A day of bookings on a real Mosquitto, with a chatty door, a clock that drifts, and things going wrong."""

from itertools import count, cycle

from colocube_firmware.common.values import clock_text
from tests.firmware.harness import best_move, eventually, state
from tests.sweeps import sampled

ROOM = """
[[mqtt.receive]]
topic = "room/door"
payload = "open"
command = "wake"
on_change = true
[[mqtt.receive]]
topic = "room/clock"
command = "follow_clock:{payload}"
[prop]
start_on_press = false
sleeps = true
keeps_result = true
level = "lookup"
[lock]
pin = 22
release_level = "high"
"""
# How each booking ends, and the state in which the broker restarts and the power is cut.
DAY = [
    ("solved", "asleep"), ("solved", "running"), ("solved", "paused"), ("solved", "solved"),
    ("failed", "failed"), ("revived", "revived"), ("forced", "solved"), ("solved", "reset"),
    ("late", "failed"), ("solved", None),
]  # fmt: skip


class Day:
    def __init__(self, broker, room, boot):
        self.broker, self.room, self.boot = broker, room, boot
        self.rig, self.door, self.clock, self.pace = boot(), "closed", 3600.0, 1.0
        self.boards = [self.rig.board]
        self.trouble_in, self.troubles = None, []
        self._marks = cycle(range(5, 50))
        self.settle()

    def settle(self):
        """The prop takes messages in order, so it has had all once it has had this one."""
        mark, tries = next(self._marks), count()

        def taken():
            if next(tries) % 20 == 0:  # again, in case the prop was not connected yet
                self.room.command({"command": "set_brightness", "percent": mark})
            return state(self.rig)["brightness"] == mark

        eventually(taken)

    def send(self, command, **arguments):
        self.room.command({"command": command, **arguments})
        self.settle()

    def chatter(self):
        for _ in range(2):
            self.room.send("room/door", self.door)
            self.room.send("room/clock", clock_text(round(self.clock)))
        self.settle()

    def spend(self, deed):
        before, paused = self.rig.now, self.rig.snapshot.status == "paused"
        deed(self.rig)
        self.clock = max(0.0, self.clock - (self.rig.now - before) * self.pace * (not paused))
        self.chatter()

    def wait(self, seconds):
        self.spend(lambda rig: rig.advance(seconds))

    def openings(self):
        return sum(released for board in self.boards for _, released in board.lock_levels)

    def stands(self, name):
        """Nothing that the room repeats, and no trouble, moves the prop on or works its lock."""
        status = {"asleep": "idle", "reset": "idle", "revived": "paused"}.get(name, name)

        def check():
            self.chatter()
            now = state(self.rig)
            assert (now["status"], now["activity"] == "asleep") == (status, status == "idle")
            assert (now["run"], now["next"]) == (before["run"], before["next"])
            assert self.rig.board.lock_level == (status == "solved")

        before = state(self.rig)
        check()
        if name == self.trouble_in:
            self.broker.stop()
            eventually(lambda: "mqtt" in self.rig.snapshot.faults and not self.room.connected())
            self.broker.start("persistence true")
            self.settle()
            check()
            self.rig.unplug()
            self.rig = self.boot()
            self.boards.append(self.rig.board)
            self.settle()
            if status == "running":
                assert state(self.rig)["paused_by"] == "power"
                self.send("resume")
            check()
            self.troubles.append(name)


def book(day, team, ending):
    day.door, day.clock = "closed", 3600.0
    day.send("set_next", team=team)
    day.stands("asleep")
    day.clock = 900.0
    day.wait(3)
    day.door = "open"
    day.chatter()
    day.stands("running")
    assert (state(day.rig)["team"], state(day.rig)["remaining"]) == (team, round(day.clock))
    for _ in range(12 if day.trouble_in in ("asleep", "running") else 1):  # once slow and once fast
        day.wait(5)
        assert abs(state(day.rig)["remaining"] - day.clock) < 2.5
    day.send("pause")
    day.wait(5)
    day.stands("paused")
    day.send("resume")
    if ending == "late":
        day.clock = 0.0
    elif ending != "solved":
        day.send("set_strikes", count=3)
    if ending != "solved":
        day.stands("failed")
    if ending == "revived":
        day.send("revive")
        day.stands("revived")
        day.send("resume")
    elif ending == "forced":
        day.send("solve")
    while day.rig.snapshot.status == "running":
        assert not day.rig.board.lock_level
        day.spend(best_move)
    solved = ending not in ("failed", "late")
    day.stands("solved" if solved else "failed")
    assert state(day.rig)["unranked"] == (None if ending in ("solved", "late") else "adjusted")
    day.send("start")
    day.stands("solved" if solved else "failed")
    day.send("reset")
    day.stands("reset")  # the door is still open, and says so
    return solved


@sampled(("bookings", "solved"), [(DAY[3:7], 3), (DAY, 8)], ids=["four", "all"])
def test_the_box_opens_for_each_solve_and_for_nothing_else(broker, room, plug_in, tmp_path, bookings, solved):
    day = Day(broker, room, lambda: plug_in(broker.toml + ROOM, tmp_path / "prop"))
    solves = 0
    for number, (ending, trouble_in) in enumerate(bookings):
        day.trouble_in, day.pace, cuts = trouble_in, (0.93, 1.07)[number % 2], len(day.troubles)
        solves += book(day, f"Team {number}", ending)
        assert len(day.troubles) > cuts or not trouble_in
        # A prop that boots solved opens its box again.
        assert day.openings() == solves + day.troubles.count("solved")
    eventually(lambda: len({event["run"] for event in room.events("solved")}) == solves == solved)
    assert len({event["run"] for event in room.events("started")}) == len(bookings)
