import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { connect } from "../../common/live.js";
import { partName } from "../../common/parts.js";
import { call } from "../api.js";
import { card, downloader, english, fillPage, problem } from "../backups/parts.js";
import { withLinks } from "../keys.js";

const line = (kind, ...text) => el("p", { class: kind }, text.map((part) => (typeof part === "string" ? withLinks(part) : part)));

export function show(node) {
  const [faults, findings, saving] = [0, 1, 2].map(() => el("div", { class: "stack", role: "status" }));
  const [version, log] = [el("p"), el("pre", { lang: "en", tabindex: 0, role: "log", "aria-live": "off", "aria-label": _("Recent log") })];
  const again = el("button", { onclick: examine }, _("Check again"));
  const test = selfTest();
  let known, asked;

  async function summarise() {
    const asking = (asked = call("GET", "/api/support/summary").catch(() => null));
    const summary = await asking;
    if (asking !== asked) return;
    if (!summary) return offline();
    faults.replaceChildren(...(summary.faults.length ? summary.faults.map(fault) : [line("good", _("The prop reports no fault."))]));
    version.replaceChildren(`Colocube ${summary.version}`, el("br"), el("small", { class: "muted", lang: "en" }, summary.system));
    log.textContent = summary.log.reverse().join("\n");
  }

  function offline() {
    known = null;
    faults.replaceChildren(problem(_("The prop does not answer, so what you see is old.")));
  }

  async function examine() {
    again.disabled = true;
    findings.replaceChildren(line("muted", _("Checking the Pi and the room's links. This takes a few seconds.")));
    const shown = await call("GET", "/api/support/findings").then(verdict, (error) => [problem(error.message)]);
    findings.replaceChildren(...shown);
    again.disabled = false;
  }

  fillPage(
    node,
    card(_("Faults"), faults),
    card(_("Checks"), findings, again),
    test.card,
    card(
      _("Ask for help"),
      el("p", {}, _("The support file holds the version, the faults, the checks, the log and the settings. It has no password, code book or reveal code in it, so you can send it to whoever helps you. It may name recent teams.")),
      downloader(_("Download the support file"), "/api/support", saving, { class: "primary" }),
      saving,
    ),
    card(
      _("Recent log"),
      line(
        "muted",
        _("What the prop has noted since it was switched on, newest first. Passwords, and presses that would give the code book away, are left out."),
      ),
      log,
      el("button", { onclick: summarise }, _("Refresh the log")),
    ),
    card(_("Version"), version),
  );
  examine();
  return follow({
    onStatus: (live) => live || offline(),
    onMessage({ state, selftest }) {
      test.show(selftest, ["running", "paused"].includes(state.status));
      if (known !== (known = JSON.stringify(state.faults))) summarise();
    },
  });
}

// A feed can't be closed, so every visit to this page shares one.
let listener, latest, feed;
function follow(newListener) {
  listener = newListener;
  feed ??= connect("/api/console", {
    onStatus: (live) => listener?.onStatus(live),
    onMessage(message) {
      latest = message;
      listener?.onMessage(message);
    },
  });
  if (latest) listener.onMessage(latest);
  return () => listener === newListener && (listener = null);
}

function fault({ part, code, message, advice }) {
  const name = partName(part) ?? part.replace("_", " ");
  const title = [code, name[0].toUpperCase() + name.slice(1)].filter(Boolean).join(" ");
  return el(
    "div",
    { class: "warning" },
    el("h3", {}, title),
    line("muted", english(withLinks(message))),
    el("p", {}, el("strong", {}, _("What to do: ")), advice),
  );
}

function verdict({ findings }) {
  const list = (ok) => el("ul", {}, findings.filter((each) => each.ok === ok).map(({ what, seen }) => el("li", { class: !ok && "warning" }, el("strong", {}, `${what}: `), withLinks(seen))));
  const passed = el("details", {}, el("summary", {}, _("The checks that passed")), list(true));
  return findings.every(({ ok }) => ok)
    ? [line("good", _("Every check passed.")), passed]
    : [problem(_("These checks found a problem. Each says how to put it right.")), list(false), passed];
}

function selfTest() {
  const [steps, refusal] = [el("div", { class: "stack", role: "status" }), el("div", { role: "status" })];
  const send = (name) =>
    call("POST", `/api/commands/${name}`, {}).then(
      () => refusal.replaceChildren(),
      (error) => refusal.replaceChildren(problem(error.message)),
    );
  const begin = el("button", { onclick: () => send("selftest") }, _("Start the self-test"));
  const stop = el("button", { onclick: () => send("reset"), hidden: true }, _("Stop, and reset the prop"));
  let last, shown;

  // The outcome stays on the page after the prop has left the test.
  function show(view, playing) {
    last = view ?? last;
    [begin.hidden, begin.disabled, stop.hidden] = [Boolean(view), playing, !view];
    if (shown === (shown = JSON.stringify([view, playing]))) return;
    const now = view && !view.done ? step(view) : last ? [outcome(last)] : [];
    steps.replaceChildren(
      ...now,
      ...(last?.text?.problems ?? []).map((text) => line("warning", text)),
      ...(playing ? [line("muted", _("A run is under way. The self-test can begin when it has ended."))] : []),
    );
  }
  return {
    card: card(
      _("Self-test"),
      el("p", {}, _("Stand at the front of the prop. It shows each face, colour, digit and tone in turn, and then asks for each button. The front button skips ahead. The lock is left alone.")),
      steps,
      begin,
      stop,
      refusal,
    ),
    show,
  };
}

function step({ number, of, text }) {
  const { step, expect, fix } = text;
  return [
    el("h3", {}, _("Step {number} of {of}: {step}", { number, of, step })),
    el("progress", { value: number, max: of, "aria-hidden": "true" }),
    el("p", {}, expect),
    line("muted", _("What to check: {fix}", { fix })),
  ];
}

function outcome({ done, problems }) {
  if (!done) return line("muted", _("The self-test was stopped before its end."));
  return problems.length
    ? problem(_("Something needs fixing."))
    : line("good", _("Every part answered. Only you can judge the pictures, digits and tones."));
}
