import { _, inOurLanguage } from "../common/gettext.js";

// A Blob goes as it is, anything else as JSON. Gives the answer's JSON, or throws an Error with `status` and `answer`.
export async function call(method, path, body, headers = {}) {
  const raw = body === undefined || body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: { ...inOurLanguage(), ...(raw ? {} : { "Content-Type": "application/json" }), ...headers },
    body: raw ? body : JSON.stringify(body),
  }).catch(() => null);
  if (!response) throw new Error(_("The prop does not answer."));
  if (response.status === 401) location.reload();
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.words ?? answer.error ?? _("The prop does not answer.")), { status: response.status, answer });
}
