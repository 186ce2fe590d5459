"""What each command does. Handlers know the prop, which is only given their table."""

from colocube_firmware.prop.handlers import between_runs, controls, owner, runs, system

HANDLERS = runs.TABLE | between_runs.TABLE | controls.TABLE | owner.TABLE | system.TABLE
