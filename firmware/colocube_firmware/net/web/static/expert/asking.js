import { _, language } from "../common/gettext.js";

const PATIENCE_MS = 5000;

export const offline = () => _("The prop doesn’t answer. Check that you are on the table’s Wi-Fi.");

// What the module's kit makes of a worksheet's fields. A refusal is {error, key}, and silence has no key.
export const askProp = (module, fields) =>
  fetch(`/expert/check/${module.name}?${new URLSearchParams({ ...fields, lang: language })}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => ({ error: "" }));
