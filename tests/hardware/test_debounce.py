from random import Random

import pytest

from colocube_hardware.debounce import BothHeld, ButtonFault, Debouncer, Edge, HastyPress, InputClosed, Press
from colocube_hardware.virtual import bouncy_edges
from colocube_hardware.wiring import INPUTS


def tap(at, hold=0.1, button="front"):
    return [Edge(button, True, at), Edge(button, False, at + hold)]


def train(start, period, count, hold, button="front"):
    return [edge for n in range(count) for edge in tap(start + n * period, hold, button)]


def bouncy(rng, at, hold, button="front"):
    return [Edge(button, pressed, at + offset) for offset, pressed in bouncy_edges(rng, hold)]


def spikes(rng, seconds, shortest=0.005):
    """Twenty a second, at random, as (start, end)."""
    at = rng.expovariate(20)
    while at < seconds:
        yield at, at + rng.uniform(shortest, 0.005)
        at += rng.expovariate(20)


def wire(closures, button):
    """The edges of a pin that is low during each (start, end). Those that overlap run together."""
    edges = []
    for start, end in sorted(closures):
        if edges and start <= edges[-1].at:
            edges[-1] = Edge(button, False, max(end, edges[-1].at))
        else:
            edges += [Edge(button, True, start), Edge(button, False, end)]
    return edges


def counted(edges):
    return [gesture for _, gesture in punctual(edges) if not isinstance(gesture, ButtonFault)]


def punctual(edges):
    """Each gesture, with when a loop that wakes exactly on time learns of it."""
    debouncer, heard = Debouncer(INPUTS), []
    for edge in [*sorted(edges, key=lambda edge: edge.at), None]:
        while (due := debouncer.deadline) is not None and (edge is None or due <= edge.at):
            heard += [(due, gesture) for gesture in debouncer.poll(due)]
        if edge:
            heard += [(edge.at, gesture) for gesture in debouncer.feed(edge)]
    return heard


def play(edges):
    """The gestures, which must be the same for a loop so late that it gets every edge in one batch."""
    debouncer = Debouncer(INPUTS)
    late = [gesture for edge in sorted(edges, key=lambda edge: edge.at) for gesture in debouncer.feed(edge)]
    late += debouncer.poll(1e9)
    assert late == [gesture for _, gesture in punctual(edges)]
    return [gesture for gesture in late if not isinstance(gesture, HastyPress)]


def only(kind, gestures):
    return [gesture for gesture in gestures if isinstance(gesture, kind)]


def test_a_clean_press_is_known_after_thirteen_milliseconds():
    assert punctual(tap(1.0)) == [(pytest.approx(1.013), Press("front", 1.0))]


@pytest.mark.parametrize("hold", [0.015, 0.1, 2.0])
def test_bounce_gives_one_press_dated_from_first_contact_and_no_later(hold):
    rng, delays = Random(hold), []
    for _ in range(500):
        at = rng.uniform(0, 1e6)
        [(known, press)] = punctual(bouncy(rng, at, hold))
        assert press == Press("front", at)
        delays.append(known - at)
    assert sorted(delays)[494] < 0.014


@pytest.mark.parametrize("hold", [0.026, 0.1])
def test_ten_milliseconds_of_bounce_on_make_and_break(hold):
    rng = Random(hold)
    for _ in range(1000):
        times = [1.0, 1.01, 1 + hold, 1.01 + hold]
        times += [start + rng.uniform(0, 0.01) for start in (1, 1 + hold) for _ in range(7)]
        edges = [Edge("front", n % 2 == 0, at) for n, at in enumerate(sorted(times))]
        assert play(edges) == [Press("front", 1.0)]


@pytest.mark.parametrize("width", [1e-6, 0.001, 0.002])
@pytest.mark.parametrize("period", [0.006, 0.01, 0.02, 0.5])
def test_spikes_give_no_press_and_a_stream_of_them_is_reported(width, period):
    noisy = [ButtonFault("front", "noisy"), ButtonFault("front", None)]
    assert play(train(1.0, period, 500, width)) == (noisy if period < 0.05 else [])


@pytest.mark.parametrize("button", ["back", "reset"])
@pytest.mark.parametrize(
    ("width", "hz"),
    [*((0.004, hz) for hz in (3, 10, 50, 100, 120)), (0.0099, 10), (0.0099, 60), (0.0005, 1000)],
)
def test_steady_pulses_under_ten_milliseconds_are_only_a_fault(button, width, hz):
    edges = train(1.0, 1 / hz, 4 * hz, width, button)
    assert play(edges) == [ButtonFault(button, "noisy"), ButtonFault(button, None)]


@pytest.mark.parametrize("button", ["front", "reset"])
@pytest.mark.parametrize("shortest", [0.0, 0.005])
def test_half_a_minute_of_random_spikes_counts_for_nothing(button, shortest):
    for seed in range(20):
        assert counted(wire(spikes(Random(seed), 30, shortest), button)) == []


@pytest.mark.parametrize("button", ["front", "reset"])
@pytest.mark.parametrize("gap", [0.00001, 0.001, 0.004, 0.006, 0.045])
def test_separate_spikes_never_count_however_close(button, gap):
    assert counted(train(1.0, 0.005 + gap, 100, 0.005, button)) == []


@pytest.mark.parametrize(("button", "kind"), [("front", Press), ("wake", InputClosed)])
def test_bouncy_closings_among_spikes_count_once_each(button, kind):
    rng = Random(7)
    times = [1.0 + n for n in range(60)]
    edges = [edge.at for at in times for edge in bouncy(rng, at, rng.uniform(0.05, 0.3))]
    heard = counted(wire([*zip(edges[::2], edges[1::2], strict=True), *spikes(rng, 62)], button))
    assert [type(gesture) for gesture in heard] == [kind] * 60
    if kind is Press:  # a spike just before it can't be told from its bounce
        assert all(at - 0.02 < press.at <= at for press, at in zip(heard, times, strict=True))


def test_a_wire_is_doubted_for_two_open_seconds_after_a_spike():
    spike = tap(0.0, 0.001)
    assert play(spike + tap(1.9, 0.02)) == []
    assert play(spike + tap(2.1, 0.02)) == [Press("front", 2.1)]
    assert play(spike + tap(1.0, 5) + tap(6.5, 0.02)) == [Press("front", 1.0)]


def test_a_pulse_that_rings_is_still_one_pulse():
    rng = Random(5)
    for _ in range(300):
        times = sorted([1.0, 1.0099, *(1 + rng.uniform(0, 0.0099) for _ in range(2 * rng.randrange(25)))])
        assert play([Edge("front", n % 2 == 0, at) for n, at in enumerate(times)]) == []


def test_a_tap_counts_if_its_fifteen_milliseconds_include_all_its_bounce():
    assert play(tap(1.0, 0.001) + tap(1.003, 0.01) + tap(1.014, 0.001)) == [Press("front", 1.0)]


@pytest.mark.parametrize(("button", "kind", "hz"), [("front", Press, 100), ("wake", InputClosed, 10)])
def test_noise_does_not_keep_a_switch_down_after_it_has_opened(button, kind, hz):
    edges = [edge for at in (1.0, 3.0) for edge in tap(at, 0.2, button)]
    edges += train(1.205, 1 / hz, int(1.7 * hz), 0.002, button)
    assert [round(gesture.at) for gesture in only(kind, play(edges))] == [1, 3]


def test_a_pulse_whose_end_is_delivered_a_millisecond_late_gives_nothing():
    debouncer = Debouncer()
    closing, opening = tap(1.0, 0.0119)
    assert (
        debouncer.feed(closing) + debouncer.poll(1.0129) + debouncer.feed(opening) + debouncer.poll(2) == []
    )


def test_spikes_backdate_a_press_by_no_more_than_bounce_could():
    assert play(tap(0.985, 0.001) + tap(1.0)) == [Press("front", 1.0)]
    _, press, _ = play(train(0.0, 0.005, 200, 0.0005) + tap(1.0))
    assert 0.989 < press.at <= 1.0


def test_a_contact_is_undecided_until_it_is_a_press_or_too_old_to_date_one():
    debouncer = Debouncer()
    assert (debouncer.undecided_since, debouncer.deadline) == (None, None)
    for edge in tap(1.0, 0.001):
        debouncer.feed(edge)
        assert debouncer.undecided_since == 1.0
    debouncer.poll(debouncer.deadline)
    assert (debouncer.undecided_since, debouncer.deadline) == (None, None)
    debouncer.feed(Edge("back", True, 2.0))
    assert debouncer.undecided_since == 2.0
    assert debouncer.poll(debouncer.deadline) == [Press("back", 2.0)]
    assert debouncer.undecided_since is None


@pytest.mark.parametrize("second", ["front", "back"])
def test_a_second_press_counts_only_after_three_tenths(second):
    assert play(tap(1.0) + tap(1.29, button=second)) == [Press("front", 1.0)]
    assert play(tap(1.0) + tap(1.31, button=second)) == [Press("front", 1.0), Press(second, 1.31)]


def test_a_press_within_the_lockout_is_reported_as_hasty():
    heard = [gesture for _, gesture in punctual(tap(1.0) + tap(1.2))]
    assert heard == [Press("front", 1.0), HastyPress("front", 1.2)]


def test_a_repeated_edge_changes_nothing():
    assert play([Edge("front", False, 0.5), *tap(1.0, 1), Edge("front", True, 1.5)]) == [Press("front", 1.0)]


def test_both_held_counts_to_ten():
    holds = [BothHeld(seconds, 1.25 + seconds) for seconds in range(1, 11)]
    assert play(tap(1.0, 13) + tap(1.25, 13, "back")) == [Press("front", 1.0), *holds]


def test_a_hold_ends_at_the_release_and_starts_afresh():
    gestures = play(tap(1.0, 9) + tap(1.0, 2.995, "back") + tap(5.0, 1.5, "back"))
    assert only(BothHeld, gestures) == [BothHeld(1, 2.0), BothHeld(2, 3.0), BothHeld(1, 6.0)]


def test_a_hold_survives_a_drop_out_on_the_second():
    gestures = play(tap(1.0, 2.5) + tap(1.0, 0.998, "back") + tap(2.003, 1.5, "back"))
    assert only(BothHeld, gestures) == [BothHeld(1, 2.0), BothHeld(2, 3.0)]


def test_a_stuck_button_is_reported_leaves_the_other_alone_and_recovers():
    assert play(tap(1.0, 14.99)) == [Press("front", 1.0)]
    assert play(tap(1.0, 29) + tap(20.0, 5, "back") + tap(31.0)) == [
        Press("front", 1.0),
        ButtonFault("front", "stuck"),
        Press("back", 20.0),
        ButtonFault("front", None),
        Press("front", 31.0),
    ]


def test_a_button_down_at_start_is_no_press_and_no_hold_but_can_stick():
    down = Edge("front", True, 0.0, at_start=True)
    assert play([down, *tap(0.1, 5, "back")]) == [Press("back", 0.1), ButtonFault("front", "stuck")]
    assert play([down, Edge("front", False, 1.0), *tap(2.0)]) == [Press("front", 2.0)]


@pytest.mark.parametrize("hz", [25, 30, 40])
def test_a_chattering_button_is_shut_out_until_it_calms_down(hz):
    edges = train(1.0, 1 / hz, 20 * hz, 0.5 / hz) + tap(5.0, 3, "back") + tap(24.0)
    gestures = play(edges)
    noticed = gestures.index(ButtonFault("front", "chattering"))
    assert all(press.at < 2 for press in gestures[:noticed])
    assert gestures[noticed + 1 :] == [Press("back", 5.0), ButtonFault("front", None), Press("front", 24.0)]


def closing(hz, seconds, button="front"):
    rng = Random(hz)
    return [edge for n in range(int(hz * seconds)) for edge in bouncy(rng, n / hz, 0.4 / hz, button)]


@pytest.mark.parametrize("hz", range(12, 20))
def test_twelve_a_second_for_three_seconds_is_chattering(hz):
    heard = punctual(closing(hz, 20) + tap(22.5))
    [(noticed, fault), (_, over)] = [each for each in heard if isinstance(each[1], ButtonFault)]
    assert (fault.problem, over.problem) == ("chattering", None)
    assert noticed < 3
    assert [press.at for at, press in heard if at > noticed and isinstance(press, Press)] == [22.5]


@pytest.mark.parametrize("hz", range(5, 12))
def test_five_a_second_for_ten_seconds_is_a_fault_but_may_be_a_hand(hz):
    heard = punctual(closing(hz, 20) + tap(22.5))
    [(noticed, fault), (_, over)] = [each for each in heard if isinstance(each[1], ButtonFault)]
    assert (fault.problem, over.problem) == ("restless", None)
    assert 9.7 < noticed < 10
    assert sum(at > 10 and isinstance(press, Press) for at, press in heard) >= 20


@pytest.mark.parametrize(("hz", "seconds"), [(4, 30), (11, 9), (14, 2)])
def test_a_bout_of_mashing_is_no_fault(hz, seconds):
    rng = Random(hz)
    edges = [
        edge
        for button in ("front", "back")
        for n in range(seconds * hz)
        for edge in bouncy(rng, n / hz + rng.uniform(0, 0.01), 0.4 / hz, button)
    ]
    gestures = play(edges)
    assert gestures == only(Press, gestures)
    assert len(gestures) >= 2 * seconds


def test_any_edges_give_the_same_gestures_however_late_the_loop():
    rng, kinds = Random(3), set()
    for _ in range(60):
        edges = []
        for button in ("front", "back", "wake"):
            at, longest = 0.0, rng.choice([-1.5, -1, 1.5])
            for n in range(100):
                at += 10 ** rng.uniform(-4, longest)
                edges.append(Edge(button, n % 2 == 0, at))
        kinds |= set(map(type, play(edges)))
    assert kinds == {Press, InputClosed, BothHeld, ButtonFault}


def test_an_input_closes_once_and_may_stay_closed_all_day():
    assert play(bouncy(Random(1), 1.0, 86_400, "wake")) == [
        InputClosed("wake", pytest.approx(1.04, abs=0.005))
    ]


def test_an_input_and_the_buttons_leave_each_other_alone():
    gestures = play(tap(1.0, 5) + tap(1.1, 5, "wake") + tap(1.35, 1.5, "back"))
    assert gestures == [
        Press("front", 1.0),
        InputClosed("wake", 1.1 + 0.04),
        Press("back", 1.35),
        BothHeld(1, 2.35),
    ]


@pytest.mark.parametrize(("gap", "events"), [(0.004, 0), (0.14, 0), (0.16, 1)])
@pytest.mark.parametrize("at_start", [True, False])
def test_a_glitch_in_a_closed_input_is_no_new_closing(at_start, gap, events):
    edges = [Edge("reset", True, 0.0, at_start), Edge("reset", False, 60.0), Edge("reset", True, 60 + gap)]
    assert len(play(edges)) == events + (not at_start)
