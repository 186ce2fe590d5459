"""The doctor as the service calls it, for the owner's help page."""

from collections.abc import Iterator
from pathlib import Path

from colocube_firmware.common.words import Text
from colocube_firmware.tools.doctor.examine import examine
from colocube_firmware.tools.doctor.finding import Check, Finding, fail
from colocube_firmware.tools.doctor.machine import Machine

_BROKEN_CONFIG = Text(
    'The file has mistakes, so the next start would show E-01. "colocube check" lists them.'
)


def examine_running(config_file: Path | None, state_dir: Path, simulated: bool) -> Iterator[Finding]:
    """No check claims a pin. A mistake in the config is not quoted: it may be a secret under a wrong key."""
    file = config_file if config_file and config_file.exists() else None
    findings = []
    for finding in examine(Machine(), file, state_dir):
        if finding.what == "Config" and finding.seen.startswith(f"{file}:"):
            finding = fail(Check.CONFIG, _BROKEN_CONFIG)
        elif finding.what == "Model" and simulated:
            finding = Finding(Check.MODEL, Text("the virtual board"))
        if finding not in findings:
            findings.append(finding)
            yield finding
