"""The code on the display, and how many tries the network has at it."""

import hmac
import secrets
from collections import Counter

from colocube_firmware.common.values import word

LENGTH = 4
TRIES_EACH, TRIES_TOGETHER = 5, 20
TRIES_WITH_NEWCOMERS = 280
"""More than a home or venue network has addresses, and one in 465 of the codes."""

_CHARACTERS = "0123456789ACEFHJLPU"
_LOOK_ALIKES = str.maketrans("ODIZSGBV", "0012568U", " -")


class Code:
    """Tries come back only when somebody holds the prop's buttons, so time is no help to a stranger.

    After such a hold, an address that has not tried yet gets one try even when the shared ones are
    gone. So a stranger who spends them at once still doesn't shut the owner out.
    """

    def __init__(self) -> None:
        self.shown = "".join(secrets.choice(_CHARACTERS) for _ in range(LENGTH))
        self._wrong: Counter[str | None] = Counter()
        self._for_newcomers = TRIES_TOGETHER

    def may_try(self, address: str | None) -> bool:
        spent = self._wrong[address]
        return spent < TRIES_EACH and self._wrong.total() < (TRIES_TOGETHER if spent else self._for_newcomers)

    def is_right(self, address: str | None, typed: str) -> bool:
        read = word(typed).upper().translate(_LOOK_ALIKES)
        if not (right := hmac.compare_digest(read.encode(errors="replace"), self.shown.encode())):
            self._wrong[address] += 1
        return right

    def give_tries_back(self) -> None:
        self._wrong.clear()
        self._for_newcomers = TRIES_WITH_NEWCOMERS
