"""All that the settings page shows. Its values are the file's, since that is what it edits."""

from typing import Any
from urllib.parse import urlsplit

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.config.file import disk_trouble, read_bytes, revision_of
from colocube_firmware.config.form import form
from colocube_firmware.config.last_good import last_good, load_whole
from colocube_firmware.config.masking import changed_keys, masked
from colocube_firmware.config.recipes import RECIPES
from colocube_firmware.model.levels import section_of
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.owner.settings.refusals import NotSaved, by_key
from colocube_firmware.net.web.owner.settings.saving import before_last_change, config_file, salvaged


def page_data(link: Link) -> dict[str, Any]:
    path = config_file(link)
    try:
        data = read_bytes(path)
    except OSError as error:
        raise NotSaved(
            409, Text("{path} can't be read: {cause}.", path=path, cause=error.strerror), reason="unwritable"
        ) from None
    config, mistakes = salvaged(data)[0], []
    try:
        # A prop that was started without a file has none until its first change.
        load_whole(path if path.exists() or link.config != config else None, link.state_dir)
    except BadInput as bad:
        mistakes = list(bad.mistakes)
    before = before_last_change(link, data)
    return {
        **form(),
        "recipes": RECIPES,
        "values": masked(config),
        "in_use": list(dict.fromkeys(map(section_of, (config.prop.level, *config.offered)))),
        "hosts": _hosts(config),
        "revision": revision_of(data),
        "waiting": list(changed_keys(link.config, config)),
        "undo": None if before is None else list(changed_keys(config, salvaged(before)[0])),
        "disk": disk_trouble(path),
        "mistakes": by_key(mistakes),
        "last_good": bool(mistakes and last_good(link.state_dir)),
    }


def _hosts(config: Config) -> dict[str, str]:
    """By the mask of each webhook's address, so that they can be told apart. The rest may hold a key."""
    pairs = zip(masked(config)["webhooks"], config.webhooks, strict=True)
    return {shown["url"]: urlsplit(hook.url).netloc.rpartition("@")[2] for shown, hook in pairs}
