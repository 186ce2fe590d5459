"""One file a module, named as the module is, whose MODULE is its class."""

from functools import cache
from importlib import import_module

from colocube_engine.module import Module
from colocube_engine.rules import Rules


@cache
def module_named(name: str) -> type[Module]:
    """Imported only now, so that a module that is not played costs nothing."""
    try:
        module: type[Module] = import_module(f"{__name__}.{name}").MODULE
    except ModuleNotFoundError:
        raise ValueError(f"there is no module {name!r}") from None
    return module


def uses_book(rules: Rules) -> bool:
    return any(module_named(name).uses_book for name in rules.modules)
