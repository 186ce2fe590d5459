import { $, t } from "./page.js";

const PATIENCE_MS = 10000;
const PROBLEM_MS = 8000;

// Throws an error whose message is fit to show.
export async function ask(path, options = {}) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (response?.status === 401) location.reload();
  const body = await response?.json().catch(() => null);
  if (!body) throw new Error(t("no_answer"));
  if (!response.ok) throw new Error(t("refused", { reason: body.error }));
  return body;
}

export function post(path, body = {}) {
  return ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

let fading;

export function complain(error) {
  $("problem").textContent = error.message;
  clearTimeout(fading);
  fading = setTimeout(() => $("problem").replaceChildren(), PROBLEM_MS);
}

export const command = (name, body) => post(`/api/commands/${name}`, body).catch(complain);
