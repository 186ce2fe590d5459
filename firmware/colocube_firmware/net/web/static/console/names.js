// What the console calls the things that more than one of its parts shows.
import { _, pgettext } from "../common/gettext.js";

export const actionName = (command) =>
  ({
    start: _("Start"),
    wake: _("Wake"),
    pause: _("Pause"),
    resume: _("Resume"),
    reset: _("Reset"),
    forgive: _("Forgive a strike"),
    revive: _("Revive"),
    unlock: _("Open the lock"),
    solve: _("Force a solve"),
    solve_module: _("Solve this module"),
    fail: _("Force a fail"),
    hint: _("Give a hint"),
    selftest: _("Self-test"),
    dice: pgettext("activity", "Dice table"),
    sleep: _("Put to sleep"),
    new_day: _("Start a new day"),
  })[command];

export const statusName = (status) =>
  ({
    connecting: _("Connecting"),
    offline: _("Offline"),
    idle: pgettext("status", "Ready"),
    running: _("Running"),
    paused: _("Paused"),
    solved: _("Solved"),
    failed: _("Failed"),
    selftest: pgettext("status", "Self-test"),
    dice: pgettext("status", "Dice table"),
    asleep: pgettext("status", "Asleep"),
  })[status];

export const resultName = (result) =>
  ({
    solved: _("Solved"),
    forced: _("Forced solve"),
    failed: _("Failed"),
    abandoned: _("Abandoned"),
    reset: _("Reset"),
    null: _("Under way"),
    damaged: _("Damaged"),
  })[result];

export const whyUnranked = (reason) =>
  ({
    adjusted: _("This run is not ranked, because staff changed its time, its strikes, a press or its result."),
    luck: _("This solve is listed but not ranked, because guessing can solve this level more than once in 200 runs."),
    hints: _("This solve is listed but not ranked, because it had a hint."),
    strikes: _("This solve is listed but not ranked, because it had three strikes or more."),
    guessed: _("This solve is not ranked, because an earlier release counted it as a guess."),
  })[reason];

export const brieflyWhyUnranked = (reason) =>
  ({
    adjusted: _("staff helped"),
    luck: _("luck can solve this level"),
    hints: _("had a hint"),
    strikes: _("three strikes or more"),
    guessed: _("counted as a guess"),
  })[reason];

export const halfName = (half) => (half === "front" ? _("FRONT") : _("BACK"));
