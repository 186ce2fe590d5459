"""The door: TOML as people type it goes in, and standard TOML with the same comments comes out."""

import re
from tomllib import TOMLDecodeError

from colocube_firmware.config.mending.sections import GivenTwice, Outline
from colocube_firmware.config.mending.statements import Hopeless, mend, parse, statements
from colocube_firmware.config.settings import Config

_MOST_BROKEN_LINES = 50
_MOST_MENDS = 300


def standard_toml(text: str, name: str, mistakes: list[str]) -> str:
    """Each statement is tried alone, so that every broken one is reported. Those are left out."""
    outline, broken, mends = Outline(Config), 0, 0
    for line, statement in statements(text):
        try:
            try:
                parsed = parse(statement)
            except TOMLDecodeError:
                mends += 1
                parsed = parse(statement := mend(statement))
            outline.add(statement, parsed, line)
        except (TOMLDecodeError, GivenTwice) as error:
            mistakes.append(f"{name}:{_explain(error, line)}")
            broken += 1
        except Hopeless as error:
            mistakes.append(f"{name}:{line}: {error}")
            return ""
        except (RecursionError, ValueError):
            mistakes.append(f"{name}:{line}: not a config: a value is nested too deeply or far too long.")
            return ""
        if broken == _MOST_BROKEN_LINES or mends == _MOST_MENDS:
            mistakes.append(f"{name}: too many lines are not TOML. Is it the right file?")
            return ""
    return outline.text()


def _explain(error: Exception, line: int) -> str:
    """The line itself is not echoed, since it may hold a password."""
    if isinstance(error, GivenTwice):
        return f"{line}: {error}"
    problem, _, place = str(error).rpartition(" (at ")
    if found := re.match(r"line (\d+)", place):
        return f'{line + int(found[1]) - 1}: {problem[:100]}. Write [section] or key = "value".'
    return f"{line}: {problem[:100]}. Is a bracket or a quote left open?"
