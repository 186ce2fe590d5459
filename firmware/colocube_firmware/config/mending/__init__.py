"""The door: TOML as people type it goes in, and standard TOML with the same comments comes out."""

import re
from tomllib import TOMLDecodeError

from colocube_firmware.common.errors import Mistake
from colocube_firmware.common.words import Text, message_of, sentences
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
            mistakes.append(_explained(error, name, line))
            broken += 1
        except Hopeless as error:
            mistakes.append(Mistake(message_of(error), source=name, line=line))
            return ""
        except (RecursionError, ValueError):
            problem = Text("not a config: a value is nested too deeply or far too long.")
            mistakes.append(Mistake(problem, source=name, line=line))
            return ""
        if broken == _MOST_BROKEN_LINES or mends == _MOST_MENDS:
            mistakes.append(Mistake(Text("too many lines are not TOML. Is it the right file?"), source=name))
            return ""
    return outline.text()


def _explained(error: Exception, name: str, line: int) -> Mistake:
    """The line itself is not echoed, since it may hold a password."""
    if isinstance(error, GivenTwice):
        return Mistake(message_of(error), source=name, line=line)
    problem, _, place = str(error).rpartition(" (at ")
    if found := re.match(r"line (\d+)", place):
        line += int(found[1]) - 1
        advice = Text('Write [section] or key = "value".')
    else:
        advice = Text("Is a bracket or a quote left open?")
    return Mistake(sentences(f"{problem[:100]}.", advice), source=name, line=line)
