from typing import NamedTuple


class Finding(NamedTuple):
    what: str
    seen: str
    ok: bool = True


def fail(what: str, problem_and_fix: str) -> Finding:
    return Finding(what, problem_and_fix, ok=False)
