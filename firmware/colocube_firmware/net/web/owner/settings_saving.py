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
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import BadConfig, Config, parse_config
from colocube_firmware.config.editing import NAME, edited
from colocube_firmware.config.file import Draft, decoded, encoded, read_bytes, revision_of, write_atomically
from colocube_firmware.config.masking import changed_keys
from colocube_firmware.config.parts import rewired
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.owner.settings_refusals import NotSaved, changed_meanwhile, mistaken
from colocube_firmware.net.web.owner.settings_risks import risks

UNDO_FILE = "config-undo.json"

_TURNS: WeakKeyDictionary[Link, asyncio.Lock] = WeakKeyDictionary()


async def change_settings(
    link: Link, changes: Mapping[str, Any], *, confirmed: bool = False, revision: str | None = None
) -> Config:
    """Change these keys, nested as in the TOML. None takes a key out of the file."""
    return await rewrite(
        link, lambda old: encoded(edited(decoded(old), changes), like=old), confirmed, revision
    )


async def replace_settings(
    link: Link, text: str, *, confirmed: bool = False, revision: str | None = None
) -> Config:
    """Replace the whole file. `config.editing.edited` changes keys in a text beforehand."""
    return await rewrite(link, lambda old: encoded(text), confirmed, revision)


async def undo(link: Link, *, confirmed: bool = False, revision: str | None = None) -> Config:
    def previous(current: bytes) -> bytes:
        if (data := before_last_change(link, current)) is None:
            raise NotSaved(409, "There is no change to undo, or the file was edited since.", reason="changed")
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
        raise NotSaved(409, "The config came from standard input, so there is no file to change.")
    return link.config_file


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
        async with _TURNS.setdefault(link, asyncio.Lock()):
            try:
                return await _rewrite(link, edit, confirmed, revision, undoable)
            except BadInput as bad:
                raise mistaken(bad.mistakes) from None
            except NotNow as error:
                raise NotSaved(409, f"Not now: {error}.", reason="playing") from None
            except OSError as error:
                message = f"{link.config_file} can't be written: {error.strerror}. Nothing was changed."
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
    config = await asyncio.to_thread(parse_config, decoded(new), NAME)
    if link.snapshot.status in ("running", "paused") and (keys := rewired(in_force.wiring, config.wiring)):
        raise NotNow(f"{', '.join(keys)} can't change during a run")
    if not confirmed:
        on_file, _ = await asyncio.to_thread(salvaged, old)
        overwritten = set(changed_keys(in_force, on_file)) & set(changed_keys(on_file, config))
        if found := risks(in_force, config, sorted(overwritten)):
            warnings = "".join(f"{risk['key']}: {risk['en']}\n" for risk in found)
            raise NotSaved(409, f"{warnings}To go ahead, send it again with ?confirm=true.", confirm=found)
    if new == old:
        await link.reconfigure(config)
        return config

    # The prop may still refuse, and the disk may be full: both come before the step that can't be taken back.
    draft = await asyncio.to_thread(Draft, path, new)
    try:
        await link.reconfigure(config)
        try:
            await asyncio.to_thread(_publish, draft, path, old)
        except (OSError, NotSaved):
            await link.reconfigure(in_force)
            raise
    finally:
        draft.discard()
    await asyncio.to_thread(_keep_for_undo, link, old if undoable else None, new)
    link.log(f"The owner changed the settings: {', '.join(changed_keys(in_force, config)) or 'no key'}.")
    return config


def _publish(draft: Draft, path: Path, old: bytes) -> None:
    if read_bytes(path) != old:
        raise changed_meanwhile()
    draft.publish()


def _keep_for_undo(link: Link, old: bytes | None, new: bytes) -> None:
    kept = {} if old is None else {"led_to": revision_of(new), "file": old.hex()}
    try:
        write_atomically(link.state_dir / UNDO_FILE, json.dumps(kept).encode())
    except OSError as error:
        link.log(f"The last change of settings can't be kept for undoing: {error.strerror}.")
