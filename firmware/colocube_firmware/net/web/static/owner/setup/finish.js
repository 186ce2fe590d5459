// The last two steps: the manual, and a first game.
import { minutes } from "../../common/clock.js";
import { el } from "../../common/dom.js";
import { _, pgettext } from "../../common/gettext.js";
import { call } from "../api.js";
import { whatASolveDoes } from "./reward.js";
import { hint, say } from "./step.js";
import { withLinks } from "../keys.js";

const PAPERS = { a4: "A4", letter: "US Letter" };

const command = (name, values = {}) => call("POST", `/api/commands/${name}`, values);
const underWay = ({ status }) => ["running", "paused"].includes(status);

export function printManual(page, { setup, settings: { prop, book } }) {
  const titleOf = (level) => setup.levels[level].title;
  const levels = [...new Set([...(prop.levels ? prop.offer.filter((level) => !setup.levels[level].for_children) : []), prop.level])];
  const link = (level, paper) => el("a", { class: "button", target: "_blank", href: `/manual?level=${level}&lang=${prop.language}&paper=${paper}` }, PAPERS[paper]);
  page.fill(
    say(_("Players need it on paper. Tap your paper size, then print from the browser's menu.")),
    levels.map((level) => el("div", { class: "card row manual", role: "group", "aria-label": titleOf(level) }, el("b", {}, titleOf(level)), Object.keys(PAPERS).map((paper) => link(level, paper)))),
    !book.public && levels.some((level) => setup.levels[level].uses_book) && hint(_("Its code book holds the answers, so hide it in the room for players to find.")),
    hint(_("It states the rules, so print it again when you change them.")),
    page.foot(page.button(pgettext("first visit", "Next"), page.next, true)),
  );
}

export async function play(page, { setup, settings: { prop } }) {
  const { title, seconds } = setup.levels[prop.level];

  async function start() {
    const state = await call("GET", "/api/state");
    // A game that somebody has begun meanwhile is not ours to end.
    if (state.status !== "idle" && !underWay(state)) await command("reset");
    const started = await command("start", { level: prop.level, seconds });
    await call("POST", "/api/setup/done", {}).finally(() => showGame(started));
  }

  function showGame({ faults }) {
    page.fill(
      el("p", { class: "good" }, _("The game has begun, and your prop is set up.")),
      faults.map(({ code, message }) => el("p", { class: "problem" }, withLinks([code, message].filter(Boolean).join(" ")))),
      say(whatASolveDoes(setup)),
      say(prop.sleeps ? _("After a reset the prop goes dark, and waits for Wake on the console or a signal from the room.") : prop.start_on_press ? _("From now on, players begin a game by pressing a button.") : _("From now on, begin each game with Start on the console.")),
      el("a", { class: "button primary", href: "/console" }, _("Follow it on the console")),
      page.button(_("End this game"), () => command("reset").then(showEnd)),
      keepBackup(),
    );
  }

  const keepBackup = () => el("a", { class: "button", href: "#backups" }, _("Keep a backup of these settings"));
  const showEnd = () =>
    page.fill(
      el("p", { class: "good" }, _("Your prop is set up, and ready for its first team.")),
      el("a", { class: "button primary", href: "/console" }, _("Open the console")),
      el("a", { class: "button", href: "#theme" }, _("Choose a story, and print")),
      keepBackup(),
    );

  const offer = () =>
    page.fill(
      say(_("The level is {level}, and the clock starts at {time}. Have the manual at hand.", { level: title, time: minutes(seconds) })),
      say(whatASolveDoes(setup)),
      page.foot(page.button(_("Start a game"), start, true)),
    );
  const state = await call("GET", "/api/state");
  if (setup.done && underWay(state)) showGame(state);
  else offer();
}
