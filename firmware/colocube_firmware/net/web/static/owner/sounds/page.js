// The speaker and its sounds, at the foot of the theme page.
import { el } from "../../common/dom.js";
import { call } from "../api.js";
import { words } from "./words.js";

const REFRESH_MS = 2000;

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
    button.textContent = words.stop;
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

function soundRow(sound, megabytes, audition, update) {
  const path = `/api/sounds/${sound.name}`;
  const about = el("p", { class: "muted" });
  const result = el("p", { role: "status" });
  const refusal = (reason) => words.refused[reason]?.(sound.longest, megabytes).concat(words.stays) ?? words[reason];
  const attempt = (action) => async (event) => {
    say(result, "");
    try {
      await action(event.currentTarget);
    } catch (error) {
      say(result, error instanceof DOMException ? words.cannotHear : (refusal(error.answer?.reason) ?? error.message), "problem");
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
    if (file.size > megabytes * 2 ** 20) return say(result, refusal("large"), "problem");
    audition.stop();
    say(result, words.sending);
    update(await call("PUT", path, file));
    say(result, words.saved, "good");
  }

  async function remove() {
    if (!confirm(words.sure)) return;
    audition.stop();
    update(await call("DELETE", path));
  }

  const input = el("input", { type: "file", accept: ".wav,.mp3,.ogg,audio/wav,audio/mpeg,audio/ogg", hidden: true, onchange: attempt(upload) });
  const button = (label, onclick) => el("button", { "aria-describedby": `sound-${sound.name}`, onclick }, label);
  const back = button(words.remove, attempt(remove));
  const buttons = [button(words.try, attempt(onProp)), button(words.hear, attempt(here)), button(words.upload, () => input.click()), back];
  return {
    node: el("li", { "data-sound": sound.name }, el("h3", { id: `sound-${sound.name}` }, words.names[sound.name]), about, el("div", { class: "row" }, buttons), input, result),
    show(fresh) {
      sound = fresh;
      back.hidden = !sound.own;
      say(about, sound.own ? words.own(sound.seconds.toFixed(1)) : words.shipped(sound.longest));
    },
  };
}

export async function show(node) {
  let state = await call("GET", "/api/sounds");
  let saving = Promise.resolve();
  let changes = 0;
  const audition = new Audition();
  const megabytes = state.largest / 2 ** 20;
  const rows = state.sounds.map((sound) => soundRow(sound, megabytes, audition, update));
  const status = el("p", { role: "status" });
  const problem = el("p", { role: "alert", class: "problem" });
  const speaker = el("input", { type: "checkbox", onchange: () => save({ speaker: speaker.checked }) });
  const sliders = ["volume", "loop_volume"].map((key) => {
    const number = el("span", { "aria-hidden": "true" });
    const oninput = () => (number.textContent = input.value);
    const input = el("input", { type: "range", min: 0, max: 100, "aria-label": words[key], oninput, onchange: () => save({ [key]: input.valueAsNumber }) });
    return { key, input, oninput, node: el("label", {}, words[key], number, input) };
  });

  function update(fresh, controlsToo = false) {
    state = fresh;
    rows.forEach((row, index) => row.show(state.sounds[index]));
    if (!state.speaker) say(status, words.off);
    else if (state.fault || state.muted) say(status, state.fault ? words.missing : words.muted, "problem");
    else say(status, state.simulated && state.device === "usb" ? words.simulated : words.on, "good");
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
      }
      update(state, change === changes);
    });
  }

  node.append(
    el("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) }),
    el(
      "section",
      { class: "card sounds" },
      el("h2", {}, words.heading),
      el("p", { class: "muted" }, words.intro),
      el("label", { class: "choice" }, speaker, words.speaker),
      status,
      sliders.map((slider) => slider.node),
      problem,
      el("p", { class: "muted" }, words.limits(megabytes)),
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
