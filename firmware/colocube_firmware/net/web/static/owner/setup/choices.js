// The first steps: what the prop is for, its language and its name. A backup can answer them all.
import { el } from "../../common/dom.js";
import { _, language, languages, pgettext } from "../../common/gettext.js";
import { call } from "../api.js";
import { restoring } from "../backups/page.js";
import { answer, hint, save, say } from "./step.js";

export function chooseUse(page, { setup, settings, more: [stage] }) {
  if (stage === "backup") return startFromBackup(page);
  const uses = {
    "escape-room": [_("An escape room"), _("It stays dark until the game master or the room starts it, and keeps its result until a reset.")],
    convention: [_("A convention"), _("It runs by itself. Passers-by pick a level with the buttons, and it resets after each game.")],
  };
  const choose = (use) => page.act(() => save(setup.uses[use]).then(page.next));
  const skip = () => call("POST", "/api/setup/done", {}).then(() => location.assign("#settings"));
  page.fill(
    Object.entries(uses).map(([use, words]) => answer(choose(use), use === settings.preset, ...words)),
    setup.done && hint(_("This changes how games start and end, and their usual times. Settings that you have changed yourself stay.")),
    page.foot(
      setup.done
        ? page.button(_("Leave it as it is"), page.next)
        : [el("a", { class: "button", href: "#setup/use/backup" }, _("Start from a backup")), page.button(_("My prop is set up already"), skip)],
    ),
  );
}

// The backup's lock and panels are worth a check on this prop, so the visit goes on from there.
function startFromBackup(page) {
  const onward = el("a", { class: "button primary", href: "#setup/reward", hidden: true }, _("Check the reward and the parts"));
  page.fill(
    el("link", { rel: "stylesheet", href: "/static/owner/backups/page.css" }),
    el("div", { class: "care" }, restoring(() => (onward.hidden = false))),
    page.foot(el("a", { class: "button", href: "#setup/use" }, pgettext("to the step before", "Back")), onward),
  );
}

export function chooseLanguage(page, { settings }) {
  const choose = (chosen) =>
    page.act(async () => {
      await save({ prop: { language: chosen } });
      sessionStorage.language = chosen;
      page.next();
      if (chosen !== language) location.reload();
    });
  page.fill(
    say(_("The console, the players' pages and the manual open in it.")),
    Object.entries(languages).map(([code, name]) => answer(choose(code), code === settings.prop.language, el("span", { lang: code }, name))),
    page.foot(),
  );
}

export async function chooseName(page, { settings }) {
  const system = await call("GET", "/api/system");
  const address = Object.assign(new URL("/owner", location), { hostname: system.name }).href;
  const title = el("input", { name: "title", value: settings.theme.title, autocomplete: "off" });
  const submit = () => save({ theme: { title: title.value.trim() || null } }).then(page.next);
  page.fill(
    el(
      "form",
      { class: "stack", onsubmit: page.act(submit) },
      el("label", { class: "stack" }, _("Players see this name on the manual and on the screens. You may leave it empty."), title),
      !system.unavailable && hint(_("On the network, the prop is at {address}. Keep a note of that. The System page can change it.", { address })),
      page.foot(el("button", { class: "primary" }, pgettext("first visit", "Next"))),
    ),
  );
}
