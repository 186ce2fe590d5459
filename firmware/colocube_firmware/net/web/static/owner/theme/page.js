// The page that makes the prop the owner's own.
import { el } from "../../common/dom.js";
import { language } from "../../common/language.js";
import { call } from "../api.js";
import { logoPicker } from "./logo.js";
import { preview } from "./preview.js";
import { printLinks } from "./print.js";
import { STARTERS } from "./starters.js";
import { words } from "./words.js";

const TEXTS = { title: 60, story: 600, success: 80, failure: 80 };
const LOOKS = ["plain", "glow", "stars", "orbit"];
const USUAL_ACCENT = "#ffd23f";
const SAVED_MS = 4000;
const NO_THEME = { title: null, story: null, success: null, failure: null, accent: null, idle_look: "plain" };

// What differs from the saved theme. It outlasts a look at another page and a change of language.
let changes = {};
const unsaved = () => Object.keys(changes).length > 0;
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

const card = (title, ...parts) => el("section", { class: "card" }, el("h2", {}, title), parts);
const help = (text) => el("p", { class: "muted" }, text);
const inLanguage = (starter) =>
  Object.fromEntries(Object.entries(starter).map(([key, value]) => [key, Array.isArray(value) ? value[language === "en" ? 0 : 1] : value]));

// A pasted text stays whole in its field, however long. The preview needs only enough of it to say that it is too long.
const clipped = (draft) =>
  Object.fromEntries(Object.entries(draft).map(([name, value]) => [name, name in TEXTS && value ? [...value].slice(0, TEXTS[name] + 1).join("") : value]));

function typed(input) {
  if (input.type === "checkbox") return input.checked;
  // A Japanese keyboard gives wide digits.
  return (input.name === "reveal" ? input.value.normalize("NFKC").replace(/\s/g, "").toUpperCase() : input.value.replaceAll("\t", " ").trim()) || null;
}

export async function show(node) {
  const current = await call("GET", "/api/theme/current");
  let saved = current.theme;
  const draft = () => ({ ...saved, ...changes });
  const inputs = {};
  const problems = {};
  const status = el("p", { role: "status" });
  const givenAway = el("p", { class: "problem", role: "alert" });
  const saveButton = el("button", { class: "primary", onclick: save }, words.save);
  const discardButton = el("button", { onclick: () => fill(saved) }, words.discard);
  const bar = el("div", { class: "row saving" }, status, discardButton, saveButton);
  const logo = logoPicker(current.largest_logo, () => previews.show(clipped(draft())));
  const previews = preview(({ theme, mistakes }) => {
    logo.show(theme);
    mark(Object.keys(mistakes));
  });
  const tell = (className, textContent) => Object.assign(status, { className, textContent });

  function control(name, tag, attributes, ...options) {
    const oninput = () => change({ [name]: typed(inputs[name]) });
    return (inputs[name] = el(tag, { name, id: `theme-${name}`, autocomplete: "off", oninput, ...attributes }, options));
  }

  function field(name, ...made) {
    const rule = words[`${name}Rule`];
    problems[name] = el("p", { class: "problem", role: "alert" });
    return el("div", { class: "field" }, el("label", { for: `theme-${name}` }, words[name]), control(name, ...made), problems[name], rule && help(rule));
  }

  function mark(unfit) {
    for (const [name, problem] of Object.entries(problems)) {
      problem.textContent = unfit.includes(name) ? words.unfit : "";
      inputs[name].setAttribute("aria-invalid", unfit.includes(name));
    }
  }

  function change(keys) {
    changes = Object.fromEntries(Object.entries({ ...changes, ...keys }).filter(([name, value]) => value !== saved[name]));
    const { reveal, ...rest } = draft();
    const told = reveal && ["title", "story"].some((name) => rest[name]?.normalize("NFKC").toUpperCase().includes(reveal.toUpperCase()));
    givenAway.textContent = told ? words.givenAway : "";
    saveButton.disabled = discardButton.disabled = !unsaved();
    bar.classList.toggle("needed", unsaved());
    tell("muted", unsaved() ? words.unsaved : "");
    previews.show(clipped(draft()));
  }

  function fill(keys) {
    for (const [name, value] of Object.entries(keys)) {
      if (name === "tension") inputs[name].checked = value;
      else inputs[name].value = value ?? (name === "accent" ? USUAL_ACCENT : "");
    }
    change(keys);
  }

  function startFrom(starter) {
    const own = Object.keys(TEXTS).some((name) => changes[name] && !STARTERS.some((each) => each[name].includes(changes[name])));
    if (!own || confirm(words.replace)) fill(starter);
  }

  async function save() {
    const theme = changes;
    saveButton.disabled = true;
    try {
      await call("PATCH", "/api/settings", { theme }).catch((error) => {
        const risks = error.answer?.confirm?.map((risk) => risk[language]);
        if (!risks || !confirm(risks.join("\n"))) throw error;
        return call("PATCH", "/api/settings?confirm=true", { theme });
      });
      saved = (await call("GET", "/api/theme/current")).theme;
      const typedSince = Object.entries(changes).filter(([name, value]) => value !== theme[name]);
      fill({ ...saved, ...Object.fromEntries(typedSince) });
      if (unsaved()) return;
      tell("good", words.saved);
      bar.classList.add("needed");
      setTimeout(() => bar.classList.toggle("needed", unsaved()), SAVED_MS);
    } catch (error) {
      const unfit = (error.answer?.mistakes ?? []).map(({ key }) => key?.replace("theme.", "")).filter((name) => name in problems);
      mark(unfit);
      inputs[unfit[0]]?.focus();
      tell("problem", unfit.length ? words.notSaved : `${words.notSaved} ${error.message}`);
      saveButton.disabled = false;
    }
  }

  const starterButton = (starter) => el("button", { onclick: () => startFrom(starter) }, starter.title ?? words.noTheme);
  const sounds = el("div", { class: "stack" });
  const form = el(
    "div",
    { class: "stack theme" },
    card(words.starters, help(words.startersHelp), el("div", { class: "pair" }, [...STARTERS.map(inLanguage), NO_THEME].map(starterButton))),
    card(words.preview, previews.parts),
    card(
      words.texts,
      help(words.textsHelp),
      Object.keys(TEXTS).map((name) => (name === "story" ? field(name, "textarea", { rows: 9 }) : field(name, "input", {}))),
      el("div", { class: "field" }, logo.parts),
    ),
    card(
      words.looks,
      field("accent", "input", { type: "color" }),
      field("idle_look", "select", {}, LOOKS.map((value) => el("option", { value }, words[value]))),
      el("label", { class: "choice" }, control("tension", "input", { type: "checkbox" }), words.tension),
    ),
    card(words.reward, field("reveal", "input", { maxlength: 40, autocapitalize: "characters", spellcheck: "false" }), givenAway),
    bar,
  );
  const printing = el("div", { class: "theme" }, card(words.print, printLinks(current)));
  node.append(el("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) }), form, printing, sounds);
  fill(draft());

  const leavingSounds = import("../sounds/page.js").then((page) => page.show(sounds), () => sounds.remove());
  return () => {
    previews.stop();
    leavingSounds.then((leave) => typeof leave === "function" && leave());
  };
}
