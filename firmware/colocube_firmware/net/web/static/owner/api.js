import { el } from "../common/dom.js";
import { _, inOurLanguage } from "../common/gettext.js";

const UNNOTICED_MS = 1000;
const PATIENCE_MS = 30000;
const AGAIN_MS = 2000;

const waiting = el("p", { class: "waiting", role: "status" });
const slow = new Set();
document.body.append(waiting);

// A Blob goes as it is, anything else as JSON. Gives the answer's JSON, or throws an Error with `status` and `answer`.
// The Error has `doubt` if a change got no clear answer: the prop may have made it all the same.
export const call = (method, path, body, headers = {}) => request(method, path, body, headers, method !== "GET");

// A change that the prop may want confirmed. `agrees` then gets the risks, and on a no this gives null.
export async function callConfirmed(agrees, method, path, body, headers) {
  try {
    return await call(method, path, body, headers);
  } catch (error) {
    if (!error.answer?.confirm) throw error;
    return (await agrees(error.answer.confirm)) ? call(method, `${path}?confirm=true`, body, headers) : null;
  }
}

export const goAhead = (risks) => confirm([...risks.map((risk) => risk.words), _("Go ahead?")].join("\n"));

// For a POST that changes nothing.
export const query = (path, body) => request("POST", path, body, {}, false);

async function request(method, path, body, headers, changes) {
  const raw = body === undefined || body instanceof Blob;
  const patience = new AbortController();
  if (method === "PATCH") setTimeout(() => patience.abort(), PATIENCE_MS);
  const done = changes ? sayIfSlow() : () => {};
  const response = await fetch(path, {
    method,
    headers: { ...inOurLanguage(), ...(raw ? {} : { "Content-Type": "application/json" }), ...headers },
    body: raw ? body : JSON.stringify(body),
    signal: patience.signal,
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  done();
  if (response?.status === 401) location.reload();
  if (response?.ok && answer) return answer;
  const told = answer?.words ?? answer?.error;
  const doubt = changes && !told;
  const silence = doubt ? _("The prop does not answer. The change may have been made, or still may be.") : _("The prop does not answer.");
  throw Object.assign(new Error(told ?? silence), { status: response?.status, answer, doubt });
}

function sayIfSlow() {
  const show = () => (waiting.textContent = slow.size ? _("Waiting for the prop…") : "");
  const timer = setTimeout(() => (slow.add(timer), show()), UNNOTICED_MS);
  return () => (clearTimeout(timer), slow.delete(timer), show());
}

// After a doubt: reads the path again and again, while the node is on the page, until `settles` says yes.
export async function findOut(node, path, settles) {
  while (node.isConnected) {
    const answer = await call("GET", path).catch(() => null);
    if (answer && node.isConnected && settles(answer)) return;
    await new Promise((wake) => setTimeout(wake, AGAIN_MS));
  }
}
