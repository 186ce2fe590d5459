"""The one way in which pages change the config: checked, confirmed, put in force and written, or not at all.

Every refusal is a `Refusal`, so a route need not catch any.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from colocube_engine import NotNow
from colocube_firmware.common.disk import Draft, write_atomically
from colocube_firmware.common.errors import BadInput, Mistake, renamed
from colocube_firmware.common.textfile import decoded, encoded
from colocube_firmware.common.words import Text
from colocube_firmware.config import BadConfig, Config, last_good, load_config, parse_config
from colocube_firmware.config.editing import NAME, edited
from colocube_firmware.config.file import read_bytes, revision_of
from colocube_firmware.config.load import MAX_CONFIG_BYTES
from colocube_firmware.config.masking import changed_keys
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.owner.settings.refusals import NotSaved, changed_meanwhile, mistaken
from colocube_firmware.net.web.owner.settings.risks import risks
from colocube_firmware.net.web.owner.settings.slips import slips
from colocube_firmware.net.web.refusals import not_now
from colocube_firmware.prop.settings import not_during_a_run

UNDO_FILE, BROKEN_FILE = "config-undo.json", "config-broken.toml"

TURNS: WeakKeyDictionary[Link, asyncio.Lock] = WeakKeyDictionary()


async def change_settings(
    link: Link,
    changes: Mapping[str, Any],
    *,
    confirmed: bool = False,
    revision: str | None = None,
    undoable: bool = True,
) -> Config:
    """Change these keys, nested as in the TOML. None takes a key out of the file."""

    def changed(old: bytes) -> bytes:
        if cut := last_good.cut_short(old, link.state_dir):  # or what is left would become the last good copy
            raise BadInput(cut)
        return encoded(edited(whole_text(old), changes), like=old)

    return await rewrite(link, changed, confirmed, revision, undoable)


async def undo(link: Link, *, confirmed: bool = False, revision: str | None = None) -> Config:
    def previous(current: bytes) -> bytes:
        if (data := before_last_change(link, current)) is None:
            raise NotSaved(
                409, Text("There is no change to undo, or the file was edited since."), reason="changed"
            )
        return data

    return await rewrite(link, previous, confirmed, revision, undoable=False)


def before_last_change(link: Link, current: bytes) -> bytes | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        kept = json.loads((link.state_dir / UNDO_FILE).read_bytes())
        if kept["led_to"] == revision_of(current):
            return bytes.fromhex(kept["file"])
    return None


def config_file(link: Link) -> Path:
    if link.config_file is None:
        raise NotSaved(409, Text("The config came from standard input, so there is no file to change."))
    return link.config_file


def whole_text(data: bytes) -> str:
    if len(data) > MAX_CONFIG_BYTES:
        problem = Text("the file is larger than the limit of {size} KiB.", size=MAX_CONFIG_BYTES >> 10)
        raise BadInput(Mistake(problem, source=NAME))
    return decoded(data)


def salvaged(data: bytes) -> tuple[Config, tuple[str, ...]]:
    """What is fine in a file, and its mistakes."""
    try:
        return parse_config(decoded(data), NAME), ()
    except BadConfig as bad:
        return bad.salvaged, bad.mistakes


async def rewrite(
    link: Link, edit: Callable[[bytes], bytes], confirmed: bool, revision: str | None, undoable: bool = True
) -> Config:
    async def in_turn() -> Config:
        async with TURNS.setdefault(link, asyncio.Lock()):
            try:
                return await _rewrite(link, edit, confirmed, revision, undoable)
            except BadInput as bad:
                raise mistaken(bad.mistakes) from None
            except NotNow as error:
                raise NotSaved(409, not_now(error), reason="playing") from None
            except OSError as error:
                message = Text(
                    "{path} can't be written: {cause}. Nothing was changed.",
                    path=link.config_file,
                    cause=error.strerror,
                )
                raise NotSaved(409, message, reason="unwritable") from None

    # A browser that goes away must not leave the prop with one config and the file with another.
    return await asyncio.shield(in_turn())


async def _rewrite(
    link: Link, edit: Callable[[bytes], bytes], confirmed: bool, revision: str | None, undoable: bool
) -> Config:
    path, in_force = config_file(link), link.config
    old = await asyncio.to_thread(read_bytes, path)
    if revision not in (None, revision_of(old)):
        raise changed_meanwhile()
    new = await asyncio.to_thread(edit, old)
    # A full disk and the prop's refusal both come before the one step that can't be taken back.
    draft = await asyncio.to_thread(Draft, path, new)
    try:
        config = await asyncio.to_thread(_as_at_the_next_start, draft.path)
        if undoable and (found := list(slips(in_force, config))):
            raise BadInput(*found)
        playing = link.state()["status"] in ("running", "paused")
        if playing and (keys := not_during_a_run(in_force, config)):
            raise NotNow("{keys} can't change during a run", keys=", ".join(keys))
        if not confirmed:
            # Whoever names the revision has seen the file as it is.
            await asyncio.to_thread(_refuse_risks, in_force, None if revision else old, config, not undoable)
        await link.reconfigure(config)
        try:
            await asyncio.to_thread(_publish, draft, path, old, new)
        except (OSError, NotSaved):
            await link.reconfigure(in_force)
            raise
    finally:
        draft.discard()
    await asyncio.to_thread(_remember, link, old, new, undoable)
    if changed := list(changed_keys(in_force, config)):
        link.log(f"The owner changed {', '.join(changed)}.")
    return config


def _as_at_the_next_start(draft: Path) -> Config:
    try:
        return load_config(draft)
    except BadInput as bad:
        raise BadInput(*renamed(bad.mistakes, NAME)) from None


def _refuse_risks(in_force: Config, unseen: bytes | None, config: Config, going_back: bool) -> None:
    on_file, broken = (in_force, ()) if unseen is None else salvaged(unseen)
    on_file = in_force if broken else on_file  # an edit that broke the file is there to be replaced
    overwritten = set(changed_keys(in_force, on_file)) & set(changed_keys(on_file, config))
    if found := risks(in_force, config, sorted(overwritten), going_back):
        warnings = "".join(f"{risk['key']}: {risk['en']}\n" for risk in found)
        raise NotSaved(409, f"{warnings}To go ahead, send it again with ?confirm=true.", confirm=found)


def _publish(draft: Draft, path: Path, old: bytes, new: bytes) -> None:
    if read_bytes(path) != old:
        raise changed_meanwhile()
    if new != old or not path.exists():
        draft.publish()


def _remember(link: Link, old: bytes, new: bytes, undoable: bool) -> None:
    try:
        last_good.keep(link.state_dir, new)
        if new == old:
            return
        if salvaged(old)[1]:  # no use for undoing, but it may hold an evening's typing
            write_atomically(link.state_dir / BROKEN_FILE, old)
            undoable = False
        kept = {"led_to": revision_of(new), "file": old.hex()} if undoable else {}
        write_atomically(link.state_dir / UNDO_FILE, json.dumps(kept).encode())
    except OSError as error:
        link.log(f"No copy of the config can be kept in {link.state_dir}: {error.strerror}.")
