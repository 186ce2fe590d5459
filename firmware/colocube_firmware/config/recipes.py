"""What the settings page fills in for each system of docs/recipes.md."""

from typing import Any

from colocube_firmware.common.words import Text

# `ask` is what only the owner knows.
RECIPES: list[dict[str, Any]] = [
    {
        "name": "Node-RED",
        "help": Text("Type your broker's address. Then import Colocube's example flow into Node-RED."),
        "ask": ["mqtt.host"],
    },
    {
        "name": "Home Assistant",
        "help": Text(
            "Type the broker that Home Assistant's MQTT integration uses, with a user name and password "
            "for it."
        ),
        "ask": ["mqtt.host"],
        "settings": {"mqtt": {"home_assistant": True}},
    },
    {
        "name": "Node-Redscape",
        "help": Text(
            "Type your broker's address. The rules for Node-Redscape's messages are filled in below."
        ),
        "ask": ["mqtt.host"],
        "settings": {
            "mqtt": {
                "receive": [{"topic": "ToDevice/{id}"}, {"topic": "ToDevice/All"}],
                "send": [
                    {
                        "topic": "FromDevice/{id}",
                        "when": ["solved"],
                        "payload": '{"id":"{id}","state":"SOLVED"}',
                        "otherwise": '{"id":"{id}","state":"UNSOLVED"}',
                        "retain": True,
                    }
                ],
            }
        },
    },
    {
        "name": "xcape.io Room",
        "help": Text(
            "Type your broker's address and the room's name. Then add a prop of the same name in Room."
        ),
        "ask": ["mqtt.host", "mqtt.xcape.room"],
    },
    {
        "name": "Mythric Mystery Master",
        "help": Text(
            "Type your broker's address. Then give the topics below to an MQTT device in Mystery Master."
        ),
        "ask": ["mqtt.host"],
        "settings": {
            "mqtt": {
                "receive": [
                    {"topic": "{id}/set/start", "command": "start"},
                    {"topic": "{id}/set/solve", "command": "solve"},
                    {"topic": "{id}/set/reset", "command": "reset"},
                    {"topic": "{id}/set/sleep", "command": "sleep"},
                    {"topic": "{id}/set/wake", "command": "wake"},
                    {"topic": "{id}/set/revive", "command": "revive"},
                    {"topic": "{id}/set/team", "command": "set_next:team={payload}"},
                    {"topic": "{id}/set/level", "command": "set_next:level={payload}"},
                    {"topic": "{id}/set/clock", "command": "follow_clock:{payload}"},
                    {"topic": "{id}/set/pause", "command": "pause"},
                    {"topic": "{id}/set/resume", "command": "resume"},
                    {"topic": "{id}/set/time", "command": "set_time:{payload}"},
                ],
                "send": [
                    {
                        "topic": "{id}/solve",
                        "when": ["solved"],
                        "payload": "Yes",
                        "otherwise": "No",
                        "retain": True,
                    },
                    {"topic": "{id}/heartbeat", "payload": "{id}", "every": "10s"},
                ],
            }
        },
    },
    {
        "name": "Houdini MC",
        "help": Text(
            "In the webhook below, put the address of Houdini's computer in place of 192.168.1.20. In "
            "Houdini, listen for cube_solved."
        ),
        "ask": [],
        "settings": {
            "webhooks": [
                {
                    "url": "http://192.168.1.20:14999/cube_{type}",
                    "method": "GET",
                    "events": ["solved", "failed", "strike"],
                }
            ]
        },
    },
    {
        "name": "COGS",
        "help": Text(
            "Type the broker that your show listens to. The prop then sends solved or failed on cube/result."
        ),
        "ask": ["mqtt.host"],
        "settings": {
            "mqtt": {"send": [{"topic": "cube/result", "events": ["solved", "failed"], "payload": "{type}"}]}
        },
    },
]
