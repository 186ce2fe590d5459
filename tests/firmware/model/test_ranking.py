from dataclasses import replace

import pytest

from colocube_engine import best_presses
from colocube_engine.actions import AddTime, Press
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Hint
from colocube_firmware.model.run_record import Opening, RunRecord


def solved(level, preset="convention", strikes_made=0, deeds=(), **changes):
    """At a press every half second, which is no reason to doubt a team."""
    rules = replace(parse_config(f'preset = "{preset}"').rules(level), **changes)
    record, now = RunRecord.begin(Opening("id", 0, 1, level, rules, 1), 0.0), 0.0
    for deed in deeds:
        record = record.after(deed, now)
    while not record.run.over:
        assert record.unranked in (None, "adjusted")
        now += 0.5 + record.run.lockout(now)
        half, second, *_ = best_presses(record.run)[0]
        record = record.after(Press(half, second + (record.run.strikes < strikes_made)), now)
    assert (record.run.status, record.run.strikes) == ("solved", strikes_made)
    return record


@pytest.mark.parametrize(
    ("level", "how", "reason"),
    [
        ("lookup", {}, None),
        ("signal", {}, None),
        ("full", {}, "luck"),
        ("full", {"strikes": 1}, "luck"),
        ("middle", {}, "luck"),
        ("taster", {}, "luck"),
        ("lookup", {"strikes_made": 2}, None),
        ("lookup", {"preset": "escape-room", "time": 3600, "strikes_made": 2}, None),
        ("lookup", {"preset": "escape-room", "strikes_made": 3}, "strikes"),
        ("lookup", {"deeds": [Hint()]}, "hints"),
        ("lookup", {"deeds": [AddTime(1)]}, "adjusted"),
        ("lookup", {"wins": 2}, "luck"),
        ("signal", {"strikes": 4}, "luck"),
        ("lookup", {"strikes": None, "strike_time": 60, "time": 900}, None),
        ("lookup", {"strikes": None, "strike_time": 60, "time": 3600}, "luck"),
    ],
)
def test_a_solve_is_ranked_by_its_own_rules_hints_help_and_strikes(level, how, reason):
    assert solved(level, **how).unranked == reason
