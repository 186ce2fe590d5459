"""Values that a stored config may keep, but that are refused when they are newly typed."""

import re
from collections.abc import Iterator

from colocube_firmware.common.errors import Mistake
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.model.command_text import as_typed_json
from colocube_firmware.store.book_marks import is_rude

SHORTEST_PASSWORD = 8
UNFIT_PASSWORD = Text(
    "A password has {least} to 128 plain letters, digits or signs, with no space.", least=SHORTEST_PASSWORD
)

_CURLY_JSON = re.compile(r"\s*[{\[]+\s*[“”„‘’«]")


def slips(old: Config, new: Config) -> Iterator[Mistake]:
    for name in ("token", "owner_token"):
        password = getattr(new.web, name)
        if password and password != getattr(old.web, name) and len(password) < SHORTEST_PASSWORD:
            yield Mistake(UNFIT_PASSWORD, f"web.{name}")
    if new.book.seed != old.book.seed:
        if not new.book.seed:
            problem = Text("0 is the sample book, which anyone can look up. Give another number.")
            yield Mistake(problem, "book.seed")
        elif is_rude(new.book.seed):
            problem = Text(
                "the mark on this number's book could be read as a rude word. Give another number."
            )
            yield Mistake(problem, "book.seed")
    awaited = {rule.payload for rule in old.mqtt.receive}
    for n, rule in enumerate(new.mqtt.receive, 1):
        text = rule.payload or ""
        if text not in awaited and re.match(r"\s*\{.*:", text) and as_typed_json(text.casefold()) is None:
            problem = Text("this begins like JSON, but is not JSON. Check its quotes, commas and braces.")
            yield Mistake(problem, f"mqtt.receive[{n}].payload")
    sent = set(_sent(old).values())
    for key, text in _sent(new).items():
        if text not in sent and _CURLY_JSON.match(text):
            problem = Text("JSON needs straight quotes. On a phone, hold the quote key down to pick them.")
            yield Mistake(problem, key)


def _sent(config: Config) -> dict[str, str]:
    texts = {f"webhooks[{n}].body": hook.body for n, hook in enumerate(config.webhooks, 1)}
    for n, rule in enumerate(config.mqtt.send, 1):
        texts |= {f"mqtt.send[{n}].payload": rule.payload, f"mqtt.send[{n}].otherwise": rule.otherwise}
    return {key: text for key, text in texts.items() if text}
