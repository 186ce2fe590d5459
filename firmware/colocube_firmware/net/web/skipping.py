"""Whether the pages may tell the next team to press, rather than wait for a result to go by itself."""

from colocube_firmware.prop.snapshot import Snapshot


def may_skip(snapshot: Snapshot) -> bool:
    config, status = snapshot.config, snapshot.status
    holds_reward = status == "solved" and (config.lock.pin is not None or bool(config.theme.reveal))
    goes_by_itself = bool(config.prop.return_after) and not config.prop.keeps_result
    return status in ("solved", "failed") and goes_by_itself and not holds_reward
