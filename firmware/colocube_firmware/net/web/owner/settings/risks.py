"""What the owner must be told, and agree to, before a change is made."""

import errno
import socket
from collections.abc import Iterator

from colocube_firmware.common.words import Text, say
from colocube_firmware.config import Config
from colocube_firmware.config.parts import rewired
from colocube_firmware.config.settings import WebSection

Risk = dict[str, str]
"""A key, and what changing it may cost in each language."""

_WORDS = {
    "wiring": Text("This must match how the prop is really wired, or a part stops working."),
    "lock": Text("The box lock may open or close as soon as this is saved."),
    "by hand": Text(
        "The config file was edited by hand here since the prop last read it. This replaces that edit."
    ),
    "off": Text("This turns these pages off. Only editing the config file on the Pi brings them back."),
    "no owner": Text(
        "With no owner's password, this turns these pages off. Go back, and set an owner's password too."
    ),
    "loopback": Text(
        "Only a browser on the Pi itself will reach these pages. No phone will, not even to undo this."
    ),
    "web.host": Text("The prop will answer only at {host}. If you can't reach it there, you are locked out."),
    "any port": Text("The prop will pick another port each time it starts, and only its log will say which."),
    "web.port": Text(
        "These pages move to port {port}. Bookmarks, printed QR codes and room software need the new "
        "address, and you sign in again there."
    ),
    "not ours": Text(
        "{host} is not an address of this Pi now. If it isn't at the next start, no page will open."
    ),
    "port taken": Text(
        "Another program has port {port}. If it still has at the next start, no page will open."
    ),
    "low port": Text("Only an installed prop may use port {port}. It restarts by itself to take it."),
    "cube.driver": Text("The prop may restart by itself to finish this change."),
    "web.names": Text(
        "The prop stops answering to the names that you took out. If you came by one, use its IP address."
    ),
    "web.owner_token": Text(
        "Write the new password down: it can't be shown again. The owner's other browsers are signed out."
    ),
    "prop.id": Text("Every other browser is signed out, and the prop's MQTT topics change with its name."),
    "book.seed": Text("Every code book that you have printed becomes wrong. Print them again."),
    "book.public": Text(
        "Anyone on the prop's network can then read the code book, with every answer in it. That suits a "
        "convention, but not an escape room."
    ),
    "prop.history": Text(
        "The oldest runs beyond this number are deleted for good. To keep them, make a backup first."
    ),
}
_GOING_BACK = {
    "web.owner_token": Text(
        "The earlier password comes back, and the newer one stops working. Go ahead only if you know the "
        "earlier one."
    ),
    "book.seed": Text("The earlier code book comes back. Any that you have printed since becomes wrong."),
}


def risks(old: Config, new: Config, edited_by_hand: list[str], going_back: bool = False) -> list[Risk]:
    """It may block on looking a name up."""
    found = [*((key, "by hand") for key in edited_by_hand), *_causes(old, new)]
    words = _WORDS | _GOING_BACK if going_back else _WORDS
    facts = {"host": new.web.host, "port": new.web.port}
    return [_risk(key, words[why].given(**facts)) for key, why in found]


def _risk(key: str, warning: Text) -> Risk:
    """Programs are promised `en` and `ja`. Pages show `words`."""
    return {"key": key, "words": warning, "en": str(warning), "ja": say(warning, "ja")}


def _causes(old: Config, new: Config) -> Iterator[tuple[str, str]]:
    for key in rewired(old.wiring, new.wiring):
        yield key, "lock" if key.startswith("lock.") else "wiring"
        if key == "cube.driver":
            yield key, key
    was, web = old.web, new.web
    if was.enabled and not web.enabled:
        yield "web.enabled", "off"
    if web.owner_token != was.owner_token:
        yield "web.owner_token", "web.owner_token" if web.owner_token else "off"
    elif not web.owner_token and (web.token or not web.loopback):  # a simulator's pages, open until now
        yield "web.token", "no owner"
    if web.host != was.host and web.host not in ("0.0.0.0", "::"):
        yield "web.host", "loopback" if web.loopback else "web.host"
    if web.port != was.port:
        yield "web.port", "web.port" if web.port else "any port"
    if web.enabled and (web.host, web.port) != (was.host, was.port):
        yield from _cannot_listen(web, web.port if web.port != was.port else 0)
    if set(was.names) - set(web.names):
        yield "web.names", "web.names"
    if new.prop.id != old.prop.id:
        yield "prop.id", "prop.id"
    if new.book.seed != old.book.seed:
        yield "book.seed", "book.seed"
    if new.book.public and not old.book.public:
        yield "book.public", "book.public"
    if new.prop.history < old.prop.history:
        yield "prop.history", "prop.history"


def _cannot_listen(web: WebSection, port: int) -> Iterator[tuple[str, str]]:
    """The running server would stay where it is, and the owner would find out only after a restart."""
    try:
        socket.create_server(
            (web.host, port), family=socket.AF_INET6 if ":" in web.host else socket.AF_INET
        ).close()
    except (OSError, TypeError, UnicodeError) as error:
        why = {errno.EADDRINUSE: "port taken", errno.EACCES: "low port"}.get(getattr(error, "errno", 0))
        yield ("web.port", why) if why else ("web.host", "not ours")
