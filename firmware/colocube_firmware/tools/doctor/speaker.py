"""Whether the service can reach the speaker. Nothing is played, as the service may hold the card."""

import os

from colocube_firmware.common.words import Text
from colocube_firmware.config.sound import USB, SoundSection
from colocube_firmware.tools.doctor.finding import Check, Finding, fail
from colocube_firmware.tools.doctor.machine import Machine
from colocube_firmware.tools.doctor.needs import UNIT
from colocube_hardware.speaker import CARDS, usb_card


def check_speaker(machine: Machine, sound: SoundSection) -> Finding:
    if not machine.has("usr/bin/aplay"):
        return fail(Check.SPEAKER, Text('The player, aplay, is missing. Run "sudo apt install alsa-utils".'))
    if sound.device != USB:
        return Finding(
            Check.SPEAKER, Text("the ALSA device {device}, which is not checked", device=sound.device)
        )
    if (card := usb_card(machine.path(CARDS))) is None:
        return fail(Check.SPEAKER, Text("No USB sound adapter is plugged in, so the buzzer plays instead."))
    for device in machine.path("dev/snd").glob(f"pcmC{card}D*p"):
        if machine.has(UNIT) and not machine.service_may(os.R_OK | os.W_OK, device):
            return fail(
                Check.SPEAKER,
                Text("The service may not open {device}. It must belong to the group audio.", device=device),
            )
    return Finding(Check.SPEAKER, Text("the USB sound adapter, card {card}", card=card))
