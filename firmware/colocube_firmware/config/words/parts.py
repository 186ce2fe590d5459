"""The settings page "Parts"."""

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.config.words.entry import Entry

PAGE = Entry(pgettext("setting", "Parts"), Text("Brightness, sound, the lock and the wiring."))
ENTRIES = {
    "cube": Entry(
        pgettext("setting", "Cube"),
        Text("A pin is given by its GPIO number, not by its place on the Pi's header."),
    ),
    "cube.brightness": Entry(
        pgettext("setting", "Brightness"), Text("How bright the cube is, in percent."), control="percent"
    ),
    "cube.letters": Entry(
        pgettext("setting", "Show each colour's letter"), Text("This helps colour-blind players.")
    ),
    "cube.body": Entry(
        pgettext("setting", "Kind of cube"),
        Text("How the LEDs are built into it."),
        rare=True,
        installer=True,
    ),
    "cube.driver": Entry(
        pgettext("setting", "LED driver"),
        Text("The way in which the Pi sends to the LEDs. With SPI, the data wire goes on GPIO 10."),
        rare=True,
        installer=True,
    ),
    "cube.pin": Entry(
        pgettext("setting", "Data pin"),
        Text("The NeoPixel driver sends on GPIO 10, 12, 18 or 21."),
        rare=True,
        installer=True,
        control="pin",
    ),
    "cube.chain": Entry(
        pgettext("setting", "Order of the panels"),
        Text("The order in which the data wire reaches them. First steps can work this out for you."),
        rare=True,
    ),
    "cube.rotation": Entry(
        pgettext("setting", "Turn of each panel"),
        Text("How many degrees each is turned clockwise, in the order above."),
        rare=True,
        control="turns",
    ),
    "cube.serpentine": Entry(
        pgettext("setting", "Rows zigzag"),
        Text("Tick the panels in which every second row runs backwards."),
        rare=True,
        control="panels",
    ),
    "cube.mirrored": Entry(
        pgettext("setting", "Mirrored panels"),
        Text("Tick the panels that would show a mirror image."),
        rare=True,
        control="panels",
    ),
    "cube.pixel_order": Entry(
        pgettext("setting", "Order of the colours"),
        Text("Change this if red shows as green or blue."),
        rare=True,
        installer=True,
    ),
    "cube.strip_length": Entry(
        pgettext("setting", "LEDs in the strip"),
        Text("Only for a cube with one panel and a strip."),
        rare=True,
        installer=True,
    ),
    "cube.supply_amps": Entry(
        pgettext("setting", "Current for the LEDs"),
        Text("The amps that your power supply can spare. Brighter pictures are dimmed to fit."),
        rare=True,
    ),
    "display": Entry(pgettext("setting", "Countdown display"), Text("The four digits that show the time.")),
    "display.brightness": Entry(
        pgettext("setting", "Brightness"), Text("How bright the digits are, in percent."), control="percent"
    ),
    "display.size": Entry(
        pgettext("setting", "Height of the digits"), Text("In inches, as on the part's label."), rare=True
    ),
    "display.address": Entry(
        pgettext("setting", "I2C address"),
        Text("It is 0x70, unless you have bridged the solder pads on the display's back."),
        rare=True,
        control="address",
    ),
    "buzzer": Entry(pgettext("setting", "Buzzer"), Text("Every sound but the tick also shows on the cube.")),
    "buzzer.muted": Entry(pgettext("setting", "Mute"), Text("The buzzer stays silent.")),
    "buzzer.ticks": Entry(pgettext("setting", "Tick each second"), Text("The countdown ticks like a clock.")),
    "buzzer.kind": Entry(
        pgettext("setting", "Kind of buzzer"),
        Text("A passive buzzer plays tunes, and an active one only beeps."),
        rare=True,
    ),
    "buzzer.pin": Entry(
        pgettext("setting", "Pin"),
        Text("The GPIO pin of the buzzer's transistor."),
        rare=True,
        installer=True,
        control="pin",
    ),
    "lock": Entry(
        pgettext("setting", "Box lock"),
        Text("A solve opens it. It is for a box, never for a door that people must get through."),
        rare=True,
    ),
    "lock.pin": Entry(
        pgettext("setting", "Pin"),
        Text("The GPIO pin of the lock's driver. Turn it off if there is no lock."),
        installer=True,
        control="pin",
    ),
    "lock.release_level": Entry(
        pgettext("setting", "The lock opens when the pin is"),
        Text("A magnet that holds while it has power opens on low. A coil that pulls a bolt opens on high."),
    ),
    "lock.mode": Entry(
        pgettext("setting", "It stays open"), Text("A coil that gets hot should open only for a moment.")
    ),
    "lock.pulse": Entry(
        pgettext("setting", "Length of that moment"),
        Text("How long the lock opens for, if it opens only for a moment."),
    ),
    "buttons": Entry(
        pgettext("setting", "Buttons"), Text("Each connects its pin to ground when pressed."), rare=True
    ),
    "buttons.front": Entry(
        pgettext("setting", "Front button's pin"), Text("The GPIO pin of the front button."), control="pin"
    ),
    "buttons.back": Entry(
        pgettext("setting", "Back button's pin"), Text("The GPIO pin of the back button."), control="pin"
    ),
    "inputs": Entry(
        pgettext("setting", "Switches in the room"),
        Text("Each connects its pin to ground, and must carry no voltage of its own."),
        rare=True,
    ),
    "inputs.wake": Entry(
        pgettext("setting", "Pin that wakes the prop"),
        Text("For a contact on the puzzle before this one."),
        control="pin",
    ),
    "inputs.reset": Entry(
        pgettext("setting", "Pin that resets the prop"),
        Text("For a key switch that staff turn."),
        control="pin",
    ),
}
