import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _, pgettext, pieces } from "../common/gettext.js";
import { ask, command, complain, post } from "./api.js";
import { confirmed, nameTeam } from "./dialogs.js";
import { levelName, levels } from "./levels.js";
import { brieflyWhyUnranked } from "./names.js";
import { $, draw, write } from "./page.js";
import { teamName } from "./runs.js";
import { rest } from "./taps.js";

let today = 1;
let offered = [];
let browsed = null; // null follows today

export async function loadScores(currentDay = today, onOffer = offered) {
  [today, offered] = [currentDay, onOffer];
  const { day, levels: boards, solved } = await ask(`/api/scoreboard?day=${browsed ?? today}`);
  if (day !== (browsed ?? today)) return;
  write($("day"), day === today ? _("Day {day} (today)", { day }) : _("Day {day}", { day }));
  $("day-before").disabled = day <= 1;
  $("day-after").disabled = day >= today;
  const shown = Object.keys(levels).filter((level) => offered.includes(level) || boards[level].length);
  draw($("boards"), [shown, boards, solved], () => [...shown.map((level) => board(level, boards[level])), ...otherSolves(solved)]);
}

function otherSolves(runs) {
  if (!runs.length) return [];
  const rows = runs.map((run) => row(run, "✓", `${levelName(run.level)} · ${brieflyWhyUnranked(run.unranked)}`));
  return [el("section", { class: "card", id: "solved" }, el("h2", {}, _("Also solved, newest first")), el("ul", { class: "list board" }, rows))];
}

function board(level, runs) {
  const rows = runs.map((run, place) => row(run, place + 1, _("strikes\u00a0{strikes} · hints\u00a0{hints}", run)));
  return el(
    "section",
    { class: "card", id: `board-${level}` },
    el("h2", {}, levelName(level)),
    runs.length ? el("ol", { class: "list board" }, rows) : el("p", { class: "muted" }, _("No ranked solve.")),
  );
}

function row(run, mark, note) {
  const name = `team-${run.number}`;
  const button = (id, label, onclick) => el("button", { id: `${id}-${name}`, "aria-describedby": name, onclick }, label);
  return el(
    "li",
    {},
    el("span", { class: "rank" }, mark),
    el("strong", { id: name }, teamName(run)),
    el("span", { class: "time" }, clock(run.elapsed)),
    el(
      "div",
      {},
      el("small", { class: "muted" }, note),
      button("name", run.team ? _("Rename") : _("Name"), () => nameTeam(run)),
      button("remove", pgettext("scoreboard", "Remove"), () => rest($("boards"), remove(run).catch(complain))),
    ),
  );
}

async function remove(run) {
  await post(`/api/runs/${run.number}/remove`);
  const restore = () => post(`/api/runs/${run.number}/restore`).then(() => $("undo").replaceChildren(), complain);
  const undo = el("button", { onclick: restore }, pgettext("scoreboard", "Restore"));
  $("undo").replaceChildren(el("p", {}, pieces(_("{team} is off the scoreboard."), { team: teamName(run) })), undo);
  undo.focus();
}

function browse(day) {
  browsed = day >= today ? null : Math.max(1, day);
  $("undo").replaceChildren();
  loadScores().catch(complain);
}

$("day-before").onclick = () => browse((browsed ?? today) - 1);
$("day-after").onclick = () => browse((browsed ?? today) + 1);
$("new-day").onclick = async () => {
  if ((await confirmed(_("Start a new day"), _("The scoreboard starts empty. Earlier days are kept."))) && (await command("new_day")))
    browse(Infinity);
};
