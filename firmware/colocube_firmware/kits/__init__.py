"""One folder a module, named as the module is, whose KIT is all that the prop needs to present it.

`parts/` holds what several kits share.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colocube_firmware.kits.kit import Kit


@cache
def kit_of(module: str) -> "Kit":
    """Imported only now, so that a module that is not played costs nothing."""
    kit: Kit = import_module(f"{__name__}.{module}").KIT
    return kit
