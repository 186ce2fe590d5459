from colocube_firmware.common.rate_limit import MOST_SENDERS, RateLimit


def test_each_turn_comes_back_after_its_own_time():
    limit = RateLimit(2, 60)
    limit.spend(0, "a")
    limit.spend(10, "a")
    assert [limit.wait(10, "a"), limit.wait(10, "b"), limit.wait(60, "a")] == [50, 0, 0]


def test_one_by_one_is_a_burst_and_then_a_pace():
    limit = RateLimit(3, 1, one_by_one=True)
    assert [sum(limit.allows(now) for _ in range(9)) for now in (0, 0.5, 1, 3, 99)] == [3, 0, 1, 2, 3]


def test_the_same_thing_again_takes_no_second_turn():
    limit = RateLimit(2, 60)
    for _ in range(5):
        limit.spend(0, on="old token")
    assert limit.wait(0) == 0


def test_only_the_latest_senders_are_remembered():
    limit = RateLimit(1, 60)
    for sender in range(MOST_SENDERS + 1):
        limit.spend(0, sender)
    assert [limit.wait(0, 0), limit.wait(0, 1)] == [0, 60]
