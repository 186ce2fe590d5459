"""The settings page "Room software"."""

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.config.words.entry import Entry

PAGE = Entry(
    pgettext("setting", "Room software"), Text("Connect the prop to the software that runs your room.")
)
ENTRIES = {
    "mqtt": Entry(
        pgettext("setting", "MQTT"),
        Text("MQTT is how props and room software pass messages, through a program called the broker."),
    ),
    "mqtt.host": Entry(
        pgettext("setting", "The broker's address"),
        Text("A name or an address alone, such as 192.168.1.10. Left empty, MQTT is off."),
    ),
    "mqtt.username": Entry(pgettext("setting", "User name"), Text("Only if the broker asks for one.")),
    "mqtt.password": Entry(pgettext("setting", "Password"), Text("That user's password on the broker.")),
    "mqtt.home_assistant": Entry(
        pgettext("setting", "Show up in Home Assistant"),
        Text("The prop appears there as a device, with its buttons."),
        rare=True,
    ),
    "mqtt.port": Entry(
        pgettext("setting", "Port"), Text("It is usually 1883, or 8883 with encryption."), rare=True
    ),
    "mqtt.tls": Entry(
        pgettext("setting", "Encrypt (TLS)"),
        Text("The connection is encrypted, and the broker's certificate is checked."),
        rare=True,
    ),
    "mqtt.ca_file": Entry(
        pgettext("setting", "Certificate file"),
        Text("The full path on the Pi, beginning with /, of a certificate that you made yourself."),
        rare=True,
    ),
    "mqtt.group": Entry(
        pgettext("setting", "Group"),
        Text("Props in one group can be started together. Use letters, digits, - and _."),
        rare=True,
    ),
    "mqtt.discovery_prefix": Entry(
        pgettext("setting", "Home Assistant's prefix"),
        Text("Change it only if you changed it in Home Assistant."),
        rare=True,
    ),
    "mqtt.xcape": Entry(pgettext("setting", "xcape.io Room"), Text("Only for that program."), rare=True),
    "mqtt.xcape.room": Entry(
        pgettext("setting", "The room's name"),
        Text("As it is in xcape.io Room, without /, + and #. Left empty, this is off."),
    ),
    "mqtt.xcape.prop": Entry(
        pgettext("setting", "The prop's name"), Text("As it is there, if that is not the prop's short name.")
    ),
    "mqtt.xcape.challenge": Entry(
        pgettext("setting", "The challenge's name"),
        Text("The challenge that a solve ends, if it is not named like the prop."),
    ),
    "mqtt.receive": Entry(
        pgettext("setting", "Messages that the prop obeys"),
        Text("Each rule turns one of the room's MQTT messages into a command."),
    ),
    "mqtt.receive.topic": Entry(
        pgettext("setting", "Topic"),
        Text(
            "The name under which the message comes, without + and #. {id} stands for the prop's short name."
        ),
    ),
    "mqtt.receive.payload": Entry(
        pgettext("setting", "Only when it says"), Text("Left empty, any message on the topic counts.")
    ),
    "mqtt.receive.command": Entry(
        pgettext("setting", "Command"),
        Text(
            "Such as start, wake, solve, reset or add_time:60. Left empty, the message itself is the command."
        ),
    ),
    "mqtt.receive.on_change": Entry(
        pgettext("setting", "Ignore repeats"),
        Text("For a sensor that keeps sending the same thing."),
        rare=True,
    ),
    "mqtt.send": Entry(
        pgettext("setting", "Messages that the prop sends"),
        Text("Each rule tells the room something, in the words that the room expects."),
    ),
    "mqtt.send.topic": Entry(
        pgettext("setting", "Topic"),
        Text("The name to send it under, without + and #. {id} stands for the prop's short name."),
    ),
    "mqtt.send.payload": Entry(
        pgettext("setting", "Message"), Text("The prop fills in {status}, {clock}, {strikes} and the like.")
    ),
    "mqtt.send.events": Entry(
        pgettext("setting", "Send when this happens"),
        Text("With none ticked, it is sent whenever its text changes."),
        control="events",
    ),
    "mqtt.send.when": Entry(
        pgettext("setting", "Only while the prop is"),
        Text("Use this or the events above, not both."),
        rare=True,
    ),
    "mqtt.send.otherwise": Entry(
        pgettext("setting", "Message at other times"),
        Text("It is sent while the prop is in none of those states."),
        rare=True,
    ),
    "mqtt.send.every": Entry(
        pgettext("setting", "Repeat every"),
        Text("So that the room can tell that the prop is alive."),
        rare=True,
    ),
    "mqtt.send.retain": Entry(
        pgettext("setting", "The broker keeps it"),
        Text("Software that connects later still gets the last message."),
        rare=True,
    ),
    "webhooks": Entry(
        pgettext("setting", "Webhooks"),
        Text("A webhook is a web address that the prop calls when something happens, such as a solve."),
    ),
    "webhooks.url": Entry(
        pgettext("setting", "Address to call"),
        Text("It begins with http:// or https://. {type} stands for the event's name."),
    ),
    "webhooks.events": Entry(
        pgettext("setting", "Call when this happens"),
        Text("Each ticked event makes one call."),
        control="events",
    ),
    "webhooks.method": Entry(
        pgettext("setting", "Method"), Text("The device's manual says which it wants. GET sends no content.")
    ),
    "webhooks.body": Entry(
        pgettext("setting", "Content to send"),
        Text("Left empty, the event is sent as JSON. The prop fills in {status}, {clock} and the like."),
        rare=True,
        control="lines",
    ),
    "webhooks.content_type": Entry(
        pgettext("setting", "Type of the content"),
        Text("Such as application/xml. JSON and plain text need none."),
        rare=True,
    ),
    "webhooks.headers": Entry(
        pgettext("setting", "Extra headers"),
        Text("Up to 16, one on each line, written like X-Api-Key: abc."),
        rare=True,
        control="table",
    ),
    "webhooks.timeout": Entry(
        pgettext("setting", "Wait for an answer"),
        Text("After this long, the call counts as failed."),
        rare=True,
    ),
    "webhooks.retries": Entry(
        pgettext("setting", "Further tries"), Text("How often a failed call is tried again."), rare=True
    ),
}
