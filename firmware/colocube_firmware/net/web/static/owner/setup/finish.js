// The last two steps: the manual, and a first game.
import { minutes } from "../../common/clock.js";
import { el } from "../../common/dom.js";
import { inLanguage } from "../../common/gettext.js";
import { call } from "../api.js";
import { hint, say } from "./step.js";
import { t } from "./words.js";

const PAPERS = { a4: "A4", letter: "US Letter" };

const command = (name, values = {}) => call("POST", `/api/commands/${name}`, values);
const underWay = ({ status }) => ["running", "paused"].includes(status);

export function printManual(page, { setup, settings: { prop, book } }) {
  const titleOf = (level) => inLanguage(setup.levels[level].title);
  const levels = prop.levels ? [...new Set([...prop.offer, prop.level])] : [prop.level];
  const link = (level, paper) => el("a", { class: "button", target: "_blank", href: `/manual?level=${level}&lang=${prop.language}&paper=${paper}` }, PAPERS[paper]);
  page.fill(
    say("manual.text"),
    levels.map((level) => el("div", { class: "card row manual", role: "group", "aria-label": titleOf(level) }, el("b", {}, titleOf(level)), Object.keys(PAPERS).map((paper) => link(level, paper)))),
    !book.public && levels.some((level) => setup.levels[level].uses_book) && hint("manual.secret"),
    hint("manual.again"),
    page.foot(page.button("next", page.next, true)),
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
      el("p", { class: "good" }, t("play.started")),
      faults.map(({ code, message }) => el("p", { class: "problem" }, [code, message].filter(Boolean).join(" "))),
      say(prop.sleeps ? "play.sleeps" : prop.start_on_press ? "play.press" : "play.waits"),
      el("a", { class: "button primary", href: "/console" }, t("play.console")),
      page.button("play.end", () => command("reset").then(offer)),
      el("a", { class: "button", href: "#backups" }, t("play.backup")),
    );
  }

  const offer = () => page.fill(say("play.text", { level: inLanguage(title), time: minutes(seconds) }), page.foot(page.button("play.start", start, true)));
  const state = await call("GET", "/api/state");
  if (setup.done && underWay(state)) showGame(state);
  else offer();
}
