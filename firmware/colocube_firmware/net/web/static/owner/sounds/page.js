// The speaker and its sounds, at the foot of the theme page.
import { el } from "../../common/dom.js";
import { _, pgettext, sentences } from "../../common/gettext.js";
import { call, findOut } from "../api.js";
import { asWav, putFile } from "../convert.js";

const REFRESH_MS = 2000;

const soundName = (name) =>
  ({
    wake: _("Waking"),
    press: _("A press"),
    strike: _("A strike"),
    new_game: _("A new game"),
    last_minute: _("The last minute"),
    solved: pgettext("sound", "Solved"),
    failed: _("Failed"),
    loop: _("Music during a run"),
  })[name];

const whyUnfit = (seconds) => ({
  unopened: _("Neither the prop nor this browser can open this file as a sound. Save it as WAV or MP3 first."),
  damaged: _("This file is damaged or holds no sound."),
  long: _("This file lasts longer than {seconds} seconds.", { seconds }),
});

const whySilent = () => ({
  off: _("The speaker is off, so the buzzer plays. Turn on “Use a speaker” to hear these sounds on the prop."),
  missing: _("The speaker does not answer, so the buzzer plays. Push the USB sound adapter home."),
  muted: _("The prop is muted. Turn its sound on in the console."),
  playing: _("A team is playing. Try sounds on the prop after the run."),
});

function say(node, text, kind = "muted") {
  node.className = kind;
  if (node.textContent !== text) node.textContent = text;
}

const stopProp = () => call("POST", "/api/sounds/stop").catch(() => {});

// One sound at a time, on the prop or here. Its button reads "Stop" meanwhile.
class Audition {
  #now = null;

  async toggle(button, seconds, start, stop) {
    const again = this.#now?.button === button;
    // Starting on the prop ends what it was playing, and a late "stop" would end the new sound too.
    if (again || this.#now?.stop !== stop) this.stop();
    else this.#forget(this.#now);
    if (again) return;
    const now = (this.#now = { button, label: button.textContent, stop });
    button.textContent = pgettext("sound", "Stop");
    try {
      await start();
      setTimeout(() => this.#forget(now), 1000 * seconds);
    } catch (error) {
      this.#forget(now);
      if (error.name !== "AbortError") throw error;
    }
  }

  stop() {
    const now = this.#now;
    this.#forget(now);
    now?.stop();
  }

  #forget(now) {
    if (!now || now !== this.#now) return;
    now.button.textContent = now.label;
    this.#now = null;
  }
}

function soundRow(sound, largest, audition, update) {
  const path = `/api/sounds/${sound.name}`;
  const about = el("p", { class: "muted" });
  const result = el("p", { role: "status" });
  function refusal(reason) {
    const why = whyUnfit(sound.longest)[reason];
    return why ? sentences(why, _("The old sound stays.")) : whySilent()[reason];
  }

  const attempt = (action) => async (event) => {
    say(result, "");
    try {
      await action(event.currentTarget);
    } catch (error) {
      say(
        result,
        error instanceof DOMException ? _("This browser could not play the sound.") : (refusal(error.answer?.reason) ?? error.message),
        "problem",
      );
    }
  };

  const onProp = (button) => audition.toggle(button, sound.seconds, () => call("POST", `${path}/try`), stopProp);

  // A phone plays sound only if it begins within the tap, so nothing is awaited before `play`.
  function here(button) {
    const audio = new Audio(`${path}?${Date.now()}`);
    return audition.toggle(button, sound.seconds, () => audio.play(), () => audio.pause());
  }

  async function upload(input) {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (!file) return;
    audition.stop();
    say(result, _("The file is being sent and checked."));
    update(await putFile(path, file, largest, () => asWav(file, sound.longest)));
    say(result, _("Your sound is saved."), "good");
  }

  async function remove() {
    if (!confirm(_("Remove your own sound from the prop?"))) return;
    audition.stop();
    update(await call("DELETE", path));
  }

  const input = el("input", { type: "file", accept: "audio/*,.wav,.mp3,.ogg,.m4a,.aac,.flac,.opus", hidden: true, onchange: attempt(upload) });
  const button = (label, onclick) => el("button", { "aria-describedby": `sound-${sound.name}`, onclick }, label);
  const back = button(_("Use the built-in one"), attempt(remove));
  const buttons = [
    button(_("Try on the prop"), attempt(onProp)),
    button(_("Hear it here"), attempt(here)),
    button(_("Choose a file"), () => input.click()),
    back,
  ];
  return {
    node: el(
      "li",
      { "data-sound": sound.name },
      el("h3", { id: `sound-${sound.name}` }, soundName(sound.name)),
      about,
      el("div", { class: "row" }, buttons),
      input,
      result,
    ),
    show(fresh) {
      sound = fresh;
      back.hidden = !sound.own;
      say(
        about,
        sound.own
          ? _("This is your own sound. It lasts {seconds} seconds.", { seconds: sound.seconds.toFixed(1) })
          : _("This is the built-in sound. Yours may last up to {most} seconds.", { most: sound.longest }),
      );
    },
  };
}

export async function show(node) {
  let state = await call("GET", "/api/sounds");
  let saving = Promise.resolve();
  let changes = 0;
  const audition = new Audition();
  const rows = state.sounds.map((sound) => soundRow(sound, state.largest, audition, update));
  const status = el("p", { role: "status" });
  const problem = el("p", { role: "alert", class: "problem" });
  const speaker = el("input", { type: "checkbox", onchange: () => save({ speaker: speaker.checked }) });
  const sliders = Object.entries({ volume: _("Volume"), loop_volume: _("Music during a run") }).map(([key, label]) => {
    const number = el("span", { "aria-hidden": "true" });
    const oninput = () => (number.textContent = input.value);
    const input = el("input", {
      type: "range",
      min: 0,
      max: 100,
      "aria-label": label,
      oninput,
      onchange: () => save({ [key]: input.valueAsNumber }),
    });
    return { key, input, oninput, node: el("label", {}, label, number, input) };
  });

  function update(fresh, controlsToo = false) {
    state = fresh;
    rows.forEach((row, index) => row.show(state.sounds[index]));
    if (!state.speaker) say(status, whySilent().off);
    else if (state.fault || state.muted) say(status, whySilent()[state.fault ? "missing" : "muted"], "problem");
    else say(status, state.simulated && state.device === "usb" ? _("The simulator's page plays these sounds.") : _("The speaker is on."), "good");
    if (!controlsToo) return;
    speaker.checked = state.speaker;
    for (const { key, input, oninput } of sliders) {
      input.value = state[key];
      oninput();
    }
  }

  // In turn, so that the last move of a slider is the one that stays.
  function save(sound) {
    const change = ++changes;
    saving = saving.then(async () => {
      problem.textContent = "";
      try {
        await call("PATCH", "/api/settings", { sound });
        state = await call("GET", "/api/sounds");
        if ("volume" in sound && state.speaker) call("POST", "/api/sounds/new_game/try").catch(() => {});
      } catch (error) {
        problem.textContent = error.message;
        if (error.doubt) findOut(problem, "/api/sounds", (now) => change !== changes || (update((state = now), true), true));
      }
      update(state, change === changes);
    });
  }

  node.append(
    el("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) }),
    el(
      "section",
      { class: "card sounds" },
      el("h2", {}, _("Sound")),
      el("p", { class: "muted" }, _("Plug a USB sound adapter into the prop, and a powered speaker into the adapter. Changes here are saved at once.")),
      el("label", { class: "choice" }, speaker, _("Use a speaker")),
      status,
      sliders.map((slider) => slider.node),
      problem,
      el("p", { class: "muted" }, _("Your own sound can be any file that this browser can play, such as a voice memo.")),
      el("ul", {}, rows.map((row) => row.node)),
    ),
  );
  update(state, true);
  const timer = setInterval(() => call("GET", "/api/sounds").then(update, () => {}), REFRESH_MS);
  return () => {
    clearInterval(timer);
    audition.stop();
  };
}
