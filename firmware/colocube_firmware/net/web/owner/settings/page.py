"""All that the settings page shows. Its values are the file's, since that is what it edits."""

import re
from typing import Any

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.schema import fold
from colocube_firmware.config import load_config
from colocube_firmware.config.document import Document
from colocube_firmware.config.editing import NAME
from colocube_firmware.config.file import decoded, disk_trouble, read_bytes, revision_of
from colocube_firmware.config.form import form, recipes
from colocube_firmware.config.last_good import last_good
from colocube_firmware.config.masking import changed_keys, masked
from colocube_firmware.config.redaction import redacted
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.owner.settings.refusals import NotSaved, by_key
from colocube_firmware.net.web.owner.settings.risks import INSTALLER
from colocube_firmware.net.web.owner.settings.saving import before_last_change, config_file, salvaged


def page_data(link: Link) -> dict[str, Any]:
    path = config_file(link)
    try:
        data = read_bytes(path)
    except OSError as error:
        raise NotSaved(409, f"{path} can't be read: {error.strerror}.", reason="unwritable") from None
    config, mistakes = salvaged(data)[0], []
    try:
        # A prop that was started without a file has none until its first change.
        load_config(path if path.exists() or link.config != config else None)
    except BadInput as bad:
        mistakes = [mistake.replace(str(path), NAME, 1) for mistake in bad.mistakes]
    before = before_last_change(link, data)
    return {
        **form(),
        "recipes": recipes(),
        "values": masked(config),
        "revision": revision_of(data),
        "waiting": list(changed_keys(link.config, config)),
        "undo": None if before is None else list(changed_keys(config, salvaged(before)[0])),
        "disk": disk_trouble(path),
        "installer": INSTALLER,
        "mistakes": _with_lines(by_key(mistakes), decoded(data)) if mistakes else [],
        "text": redacted(decoded(data)).encode(errors="replace").decode() if mistakes else None,
        "last_good": bool(mistakes and last_good(link.state_dir)),
    }


def _with_lines(mistakes: list[dict[str, Any]], text: str) -> list[dict[str, Any]]:
    """The lines that would have to be left out for each mistake to go."""
    statements = Document(text).statements
    for mistake in mistakes:
        parts = re.findall(r"\[(\d+)\]|([^.\[]+)", mistake.get("key", ""))
        place = tuple(fold(name) if name else int(number) - 1 for number, name in parts)
        if len(place) > 1 and isinstance(place[-2], int) and not mistake["message"].startswith("unknown"):
            place = place[:-1]  # without one of its keys, a rule would do something else
        if found := [s for s in statements if s.line == mistake.get("line") or (place and s.within(place))]:
            mistake["lines"] = [s.line + n for s in found for n in range(s.text.count("\n") + 1)]
    return mistakes
