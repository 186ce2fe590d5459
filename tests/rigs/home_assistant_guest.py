"""Runs in Home Assistant's own Python: its core and its MQTT integration, and nothing that calls out.

Each line of input is a JSON request, a service to call or null. Each answer is what Home Assistant shows.
"""

import asyncio
import json
import logging
import sys
from pathlib import Path

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.helpers import device_registry, issue_registry
from homeassistant.setup import async_setup_component


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


async def start(folder, port):
    Path(folder, "configuration.yaml").touch()
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    assert await bootstrap.async_load_base_functionality(hass)
    assert await async_setup_component(hass, "homeassistant", {})
    # MQTT wants these only for uploading certificates, and the web server would listen beyond loopback.
    for left_out in ("http", "file_upload"):
        hass.config.components.add(left_out)
    await hass.async_start()
    flow = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
    other = {"set_client_cert": False, "set_ca_cert": "off", "transport": "tcp"}
    broker = {"broker": "127.0.0.1", "port": port, "other_settings": other}
    done = await hass.config_entries.flow.async_configure(flow["flow_id"], broker)
    assert done["type"] == "create_entry", done
    return hass


async def main(folder, port):
    complaints = Complaints()
    logging.getLogger().addHandler(complaints)
    hass = await start(folder, int(port))
    while line := await asyncio.to_thread(sys.stdin.readline):
        if call := json.loads(line):
            await hass.services.async_call(*call, blocking=True)
        entry = hass.config_entries.async_entries("mqtt")[0].entry_id
        devices = device_registry.async_entries_for_config_entry(device_registry.async_get(hass), entry)
        shown = {
            "states": {state.entity_id: state.state for state in hass.states.async_all()},
            "event": [
                state.attributes["event_type"]
                for state in hass.states.async_all("event")
                if "event_type" in state.attributes
            ],
            "devices": [device.name for device in devices],
            "complaints": [*complaints.lines, *map(str, issue_registry.async_get(hass).issues)],
        }
        print(json.dumps(shown), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
