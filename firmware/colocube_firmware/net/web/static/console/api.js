import { el } from "../common/dom.js";
import { _, inOurLanguage } from "../common/gettext.js";
import { actionName } from "./names.js";
import { $ } from "./page.js";

const PATIENCE_MS = 10000;
const SLOW_MS = 2000;
const PROBLEM_MS = 8000;
const FRESH_SECONDS = 8;

class NoAnswer extends Error {}

// Throws an error whose message is fit to show.
export async function ask(path, options = {}) {
  const headers = { ...inOurLanguage(), ...options.headers };
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS), ...options, headers }).catch(() => null);
  if (response?.status === 401) location.reload();
  const body = await response?.json().catch(() => null);
  const isChange = options.method === "POST";
  // A prop that failed half-way through a change may have made it.
  if (!body || (isChange && response.status === 500))
    throw new NoAnswer(
      isChange ? _("The prop does not answer. The change may have been made, or still may be.") : _("The prop does not answer."),
    );
  if (!response.ok) throw new Error(response.status === 408 ? _("It took too long to reach the prop.") : body.words ?? body.error);
  return body;
}

let clockGap = 0;

export const setPropClock = (seconds) => (clockGap = seconds - performance.now() / 1000);

export function post(path, body = {}, options = {}) {
  // The prop drops a command that was held up on its way, since the game has moved on by then.
  const headers = { "Content-Type": "application/json", "Colocube-Expires": clockGap + performance.now() / 1000 + FRESH_SECONDS };
  return ask(path, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

// One line for each thing that went wrong. Doubt about a command stays until it is settled or closed.
function notice() {
  const text = el("span");
  const line = el("p", {}, text, el("button", { "aria-label": _("Close"), onclick: () => line.remove() }, "×"));
  return (words, tone, lasts) => {
    for (const other of $("problem").children) if (other.firstChild.textContent === words) other.remove();
    text.textContent = words;
    line.dataset.tone = tone;
    $("problem").append(line);
    if (!lasts) setTimeout(() => line.remove(), PROBLEM_MS);
  };
}

export const complain = (error) => notice()(error.message, "bad");

// Resolves with the new state, or with nothing. `action` is what the game master tapped, in words.
export function command(name, body, action = actionName(name)) {
  const say = notice();
  let slow = false;
  const doubt = setTimeout(() => {
    slow = true;
    say(_("No answer yet to “{action}”. It may still take effect, so don't send it again.", { action }), "warn", true);
  }, SLOW_MS);
  // Hanging up would not call the command back, so the page listens for as long as the line is open.
  const answer = post(`/api/commands/${name}`, body, { signal: null })
    .finally(() => clearTimeout(doubt))
    .then(
      (state) => {
        if (slow) say(_("“{action}” has now taken effect.", { action }), "good");
        return state;
      },
      (error) => {
        if (error instanceof NoAnswer)
          say(
            _("No answer to “{action}”. It may have taken effect, or still may. Check before you send it again.", { action }),
            "warn",
            true,
          );
        else say(_("“{action}” was not done. {reason}", { action, reason: error.message }), "bad", slow);
      },
    );
  return Promise.race([answer, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
}
