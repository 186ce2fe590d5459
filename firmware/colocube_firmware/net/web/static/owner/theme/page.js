// The page that makes the prop the owner's own.
import { el } from "../../common/dom.js";
import { _, pgettext, sentences } from "../../common/gettext.js";
import { call, callConfirmed, findOut, goAhead } from "../api.js";
import { mistakeText } from "../settings/mistakes.js";
import { logoPicker } from "./logo.js";
import { preview } from "./preview.js";
import { printLinks } from "./print.js";
import { starters } from "./starters.js";

const TEXTS = { title: 60, story: 600, success: 80, failure: 80 };
const looks = () => ({ plain: _("The usual look"), glow: _("A core that breathes"), stars: _("Stars"), orbit: _("A circling light") });
const USUAL_ACCENT = "#ffd23f";
const SAVED_MS = 4000;
const NO_THEME = { title: null, story: null, success: null, failure: null, accent: null, idle_look: "plain" };

// What differs from the saved theme. It outlasts a look at another page and a change of language.
let changes = {};
const unsaved = () => Object.keys(changes).length > 0;
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

const card = (title, ...parts) => el("section", { class: "card" }, el("h2", {}, title), parts);
const help = (text) => el("p", { class: "muted" }, text);

const labels = () => ({
  title: _("Title"),
  story: _("Story"),
  success: _("Words for success"),
  failure: _("Words for failure"),
  accent: _("Accent colour"),
  idle_look: _("The cube between runs"),
  reveal: _("A code that the display shows after a solve"),
});

const rules = () => ({
  title: _("Up to 60 characters."),
  story: _("Up to 600 characters, on up to 8 lines."),
  success: _("Up to 80 characters."),
  failure: _("Up to 80 characters."),
  accent: _("It is made lighter on screens and darker on paper where text needs that. The game's eight colours never change."),
  reveal: _("For a padlock or the next puzzle: up to 8 digits, or letters of A C E F H J L P U. More than four scroll. Leave it empty for none."),
});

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
  const saveButton = el("button", { class: "primary", onclick: save }, _("Save"));
  const discardButton = el("button", { onclick: () => fill(saved) }, pgettext("theme", "Discard"));
  const bar = el("div", { class: "row saving" }, status, discardButton, saveButton);
  const logo = logoPicker(current.largest_logo, () => previews.show(clipped(draft())));
  const previews = preview(({ theme, mistakes }) => {
    logo.show(theme);
    mark(mistakes);
  });
  const printing = printLinks(current, save);
  const tell = (className, textContent) => Object.assign(status, { className, textContent });

  function control(name, tag, attributes, ...options) {
    const oninput = () => change({ [name]: typed(inputs[name]) });
    return (inputs[name] = el(tag, { name, id: `theme-${name}`, autocomplete: "off", oninput, ...attributes }, options));
  }

  function field(name, ...made) {
    const rule = rules()[name];
    problems[name] = el("p", { class: "problem", role: "alert" });
    return el(
      "div",
      { class: "field" },
      el("label", { for: `theme-${name}` }, labels()[name]),
      control(name, ...made),
      problems[name],
      rule && help(rule),
    );
  }

  function mark(unfit) {
    for (const [name, problem] of Object.entries(problems)) {
      problem.textContent = name in unfit ? mistakeText({ words: unfit[name] }) : "";
      inputs[name].setAttribute("aria-invalid", name in unfit);
    }
  }

  function change(keys) {
    changes = Object.fromEntries(Object.entries({ ...changes, ...keys }).filter(([name, value]) => value !== saved[name]));
    const { reveal, ...rest } = draft();
    const told = reveal && ["title", "story"].some((name) => rest[name]?.normalize("NFKC").toUpperCase().includes(reveal.toUpperCase()));
    givenAway.textContent = told ? _("Your text holds this code, so players can read it without solving the cube.") : "";
    saveButton.disabled = discardButton.disabled = !unsaved();
    bar.classList.toggle("needed", unsaved());
    printing.holdBack(unsaved());
    tell("muted", unsaved() ? _("Not saved yet.") : "");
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
    const own = Object.keys(TEXTS).some((name) => draft()[name] && !starters().some((other) => other[name] === draft()[name]));
    if (!own || confirm(_("Replace your own title, story and endings?"))) fill(starter);
  }

  async function save() {
    const theme = changes;
    saveButton.disabled = true;
    try {
      if (!(await callConfirmed(goAhead, "PATCH", "/api/settings", { theme }))) {
        saveButton.disabled = false;
        return tell("problem", pgettext("theme", "Nothing was saved."));
      }
      const now = await call("GET", "/api/theme/current").catch(() => null);
      showSaved(now?.theme ?? { ...saved, ...theme }, theme);
    } catch (error) {
      saveButton.disabled = false;
      if (error.doubt) return settleDoubt(theme, error.message);
      const mistakes = Object.fromEntries((error.answer?.mistakes ?? []).map(({ key, words }) => [key?.replace("theme.", ""), words]));
      const unfit = Object.keys(mistakes).filter((name) => name in problems);
      mark(mistakes);
      inputs[unfit[0]]?.focus();
      tell("problem", unfit.length ? pgettext("theme", "Nothing was saved.") : sentences(pgettext("theme", "Nothing was saved."), error.message));
    }
  }

  function showSaved(now, sent) {
    const typedSince = Object.entries(changes).filter(([name, value]) => value !== sent[name]);
    saved = now;
    fill({ ...saved, ...Object.fromEntries(typedSince) });
    if (unsaved()) return;
    tell("good", _("Saved. The prop and its pages show it now."));
    bar.classList.add("needed");
    setTimeout(() => bar.classList.toggle("needed", unsaved()), SAVED_MS);
  }

  // The answer was lost. Until the prop shows the change, there is no known theme to go back to.
  function settleDoubt(sent, message) {
    const before = saved;
    tell("problem", message);
    findOut(node, "/api/theme/current", ({ theme }) => {
      if (saved !== before) return true; // a later save has settled it
      discardButton.disabled = !unsaved();
      if (Object.keys(sent).every((name) => theme[name] === before[name])) return false;
      showSaved(theme, sent);
      return true;
    });
    discardButton.disabled = true;
  }

  const starterButton = (starter) => el("button", { onclick: () => startFrom(starter) }, starter.title ?? _("No story"));
  const sounds = el("div", { class: "stack" });
  const form = el(
    "div",
    { class: "stack theme" },
    card(
      _("Start from a story"),
      help(_("Pick one and make it yours. Nothing changes on the prop until you save.")),
      el("div", { class: "pair" }, [...starters(), NO_THEME].map(starterButton)),
    ),
    card(_("Preview"), previews.parts),
    card(
      _("Name and story"),
      help(_("Players read the title and the story before they play, and an ending only once they have reached it.")),
      Object.keys(TEXTS).map((name) => (name === "story" ? field(name, "textarea", { rows: 9 }) : field(name, "input", {}))),
      el("div", { class: "field" }, logo.parts),
    ),
    card(
      _("Colour and lights"),
      field("accent", "input", { type: "color" }),
      field(
        "idle_look",
        "select",
        {},
        Object.entries(looks()).map(([value, name]) => el("option", { value }, name)),
      ),
      el(
        "label",
        { class: "choice" },
        control("tension", "input", { type: "checkbox" }),
        _("The last minute and the last ten seconds look and sound different."),
      ),
    ),
    card(_("The reward"), field("reveal", "input", { maxlength: 40, autocapitalize: "characters", spellcheck: "false" }), givenAway),
    bar,
  );
  node.append(el("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) }), form, el("div", { class: "theme" }, card(_("Print"), printing.parts)), sounds);
  fill(draft());

  const leavingSounds = import("../sounds/page.js").then((page) => page.show(sounds), () => sounds.remove());
  return () => {
    previews.stop();
    leavingSounds.then((leave) => typeof leave === "function" && leave());
  };
}
