// The parts that a fault can name.
import { _ } from "./gettext.js";

export const partName = (part) =>
  ({
    cube: _("LED cube"),
    display: _("countdown display"),
    buzzer: _("buzzer"),
    front_button: _("front button"),
    back_button: _("back button"),
    power: _("power supply"),
    storage: _("storage"),
    database: _("database"),
    lock: _("lock"),
    saved_lock: _("the lock needs your decision"),
    book: _("the code book is new"),
    speaker: _("speaker"),
    wake_input: _("wake contact"),
    reset_input: _("reset contact"),
    clock: _("system clock"),
    web: _("web server"),
    network: _("network"),
    mqtt: _("MQTT"),
    webhooks: _("webhooks"),
  })[part];
