// Who is playing, and who is next.
import { minutes } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, languages, pgettext, pieces } from "../common/gettext.js";
import { usualPaper } from "../common/paper.js";
import { ask, complain, post } from "./api.js";
import { nameTeam, openForm } from "./dialogs.js";
import { levelName, offerLevels } from "./levels.js";
import { $, draw, over, playing, write } from "./page.js";
import { rest } from "./taps.js";

const SETTLE_MS = 1200;

let message, lookedUp;
// The run that was on the prop when Next team was opened, and one that has begun since.
let openedOn, begun;
let stored = null;

async function storedRun() {
  const [run] = await ask("/api/runs?limit=1");
  return run?.id === message.state.run ? run : null;
}

// The state has the name that the run began with. A later one is only in the history.
function followRenaming({ state, edits }) {
  const key = JSON.stringify([state.run, edits]);
  if (key === lookedUp || !state.run) return;
  lookedUp = key;
  storedRun().then(
    (run) => {
      if (key === lookedUp) stored = run;
      showTeams(message, false);
    },
    () => (lookedUp = null),
  );
}

export function showTeams(latest, live) {
  const { state, upcoming, module } = (message = latest);
  if (live) followRenaming(message);
  const playingTeam = stored?.id === state.run ? stored.team : state.team;
  const team = state.run ? playingTeam : state.next?.team;
  const { titles, place } = module;
  const what = playing(state) && titles.length ? `${place + 1}/${titles.length} ${titles[place]}` : levelName(state.level ?? upcoming.level);
  draw($("who"), [team, what], () => [team && el("bdi", {}, team), el("span", {}, what)]);
  if ($("planning").open) noteRun(state);
  $("name-team").hidden = !over(state);
  write($("name-team"), playingTeam ? _("Rename") : _("Name this team"));
  draw($("next"), [state.next, upcoming], () => {
    if (!state.next) return null;
    const name = el("bdi", {}, state.next.team ?? _("a team with no name"));
    const facts = { team: name, level: levelName(upcoming.level), time: minutes(upcoming.seconds), language: languages[state.next.language] };
    return pieces(facts.language ? _("Next: {team}, {level}, {time}, {language}.") : _("Next: {team}, {level}, {time}."), facts);
  });
}

// Minutes, or minutes and seconds. A Japanese keyboard types them full-width.
function secondsIn(text) {
  const [, whole, part = 0] = text.normalize("NFKC").trim().match(/^(\d{1,2})(?::([0-5]\d))?$/) ?? [];
  const seconds = 60 * whole + Number(part);
  if (!seconds) throw new Error(_("Give the time in minutes, such as 15 or 7:30, up to 99:59."));
  return seconds;
}

// The room may wake the prop while the form is open. What is typed is then most likely for that run.
function noteRun({ run }) {
  const newer = run && run !== openedOn ? run : null;
  if (newer !== begun) rest($("next-save"), null, SETTLE_MS);
  begun = newer;
  write($("overtaken"), begun ? _("A run has just begun without these details. Only its name can change now.") : "");
  write($("next-save"), begun ? _("Name this run") : _("Save"));
  $("next-after").hidden = !begun;
  $("next-clear").hidden = Boolean(begun) || !message.state.next;
}

async function nameRunBegun() {
  const run = await storedRun();
  if (!run) throw new Error(_("This run is not in the history yet, so it can't be named."));
  await post(`/api/runs/${run.number}/team`, { name: $("next-team").value });
}

async function plan(choice) {
  const setNext = (body) => post("/api/commands/set_next", body);
  if (choice === "clear") return setNext({});
  if (begun && choice !== "after") return nameRunBegun();
  const wanted = { team: $("next-team").value };
  if ($("next-level").value) wanted.level = $("next-level").value;
  if ($("next-language").value) wanted.language = $("next-language").value;
  if ($("next-time").value.trim()) wanted.seconds = secondsIn($("next-time").value);
  const state = await setNext(wanted);
  const { next, run } = state;
  if (run && run !== openedOn && choice !== "after") {
    // It began just ahead of the plan, which would now go to the following team.
    await setNext({});
    noteRun(state);
    throw new Error(_("Nothing was saved."));
  }
  // set_next keeps what isn't named, so only clearing it all takes something away.
  if (["level", "seconds", "language"].some((name) => next?.[name] && !wanted[name])) await setNext({}).then(() => setNext(wanted));
}

function offerPages() {
  const { settings } = message;
  const query = new URLSearchParams({ level: $("next-level").value || settings.level, lang: $("next-language").value || settings.language, paper: usualPaper });
  const link = (path, name) => el("a", { class: "button", href: `${path}?${query}`, target: "_blank" }, name);
  $("next-pages").replaceChildren(link("/manual", _("Print their manual")), link("/manual/cards", _("Print their clue cards")));
}

$("next-level").onchange = $("next-language").onchange = offerPages;
$("plan").onclick = () => {
  const { state, settings } = message;
  offerLevels($("next-level"), _("As usual ({level})", { level: settings.levels[settings.level].title }));
  $("next-team").value = state.next?.team ?? "";
  $("next-level").value = state.next?.level ?? "";
  $("next-time").value = state.next?.seconds ? minutes(state.next.seconds) : "";
  $("next-language").replaceChildren(
    el("option", { value: "" }, pgettext("a language", "As usual")),
    ...Object.entries(languages).map(([lang, name]) => el("option", { value: lang, lang, selected: lang === state.next?.language }, name)),
  );
  offerPages();
  [openedOn, begun] = [state.run, null];
  noteRun(state);
  openForm($("planning"), plan);
};
$("name-team").onclick = () =>
  storedRun().then((run) => (run ? nameTeam(run) : complain(new Error(_("This run is not in the history yet, so it can't be named.")))), complain);
