// The logo is a file and no setting, so it is saved as soon as it is chosen.
import { el } from "../../common/dom.js";
import { call } from "../api.js";
import { words } from "./words.js";

export function logoPicker(largest, onChange) {
  const status = el("p", { role: "status" });
  const input = el("input", { type: "file", id: "logo", accept: "image/png,image/jpeg,image/webp", onchange: upload });
  const remove = el("button", { type: "button", hidden: true, onclick: () => confirm(words.sureToRemove) && send("DELETE", undefined, words.logoRemoved) }, words.removeLogo);
  const tell = (className, textContent) => Object.assign(status, { className, textContent });
  const refuse = (why) => tell("problem", `${why} ${words.logoKept}`);

  async function send(method, file, done) {
    input.disabled = remove.disabled = true;
    try {
      await call(method, "/api/theme/logo", file);
      tell("good", done);
      onChange();
    } catch (error) {
      refuse(words.refused[error.answer?.reason] ?? error.message);
    }
    input.disabled = remove.disabled = false;
  }

  async function upload() {
    const [file] = input.files;
    if (!file) return;
    tell("muted", words.sending);
    if (file.size > largest) refuse(words.refused.bytes);
    else await send("PUT", file, words.logoSaved);
    input.value = ""; // or choosing the same file again would do nothing
  }

  return {
    parts: [el("label", { for: "logo" }, words.logo), input, el("p", { class: "muted" }, words.logoRule), remove, status],
    show: ({ logo }) => (remove.hidden = !logo),
  };
}
