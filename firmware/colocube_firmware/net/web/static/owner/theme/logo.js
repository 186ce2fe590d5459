// The logo is a file and no setting, so it is saved as soon as it is chosen.
import { el } from "../../common/dom.js";
import { _, sentences } from "../../common/gettext.js";
import { call } from "../api.js";

const whyUnfit = () => ({
  bytes: _("The file is larger than 5 MB."),
  pixels: _("The picture has more pixels than 4096 by 4096, or 2048 by 2048 for WebP."),
  format: _("The file is not a whole PNG, JPEG or WebP picture. Save it as one of those."),
  misnamed: _("The file is another kind of picture than its name says. Save it again as a PNG."),
  damaged: _("The picture is damaged or cut off."),
});

export function logoPicker(largest, onChange) {
  const status = el("p", { role: "status" });
  const input = el("input", { type: "file", id: "logo", accept: "image/png,image/jpeg,image/webp", onchange: upload });
  const remove = el(
    "button",
    {
      type: "button",
      hidden: true,
      onclick: () => confirm(_("Remove the logo from the prop?")) && send("DELETE", undefined, _("The logo is removed.")),
    },
    _("Remove the logo"),
  );
  const tell = (className, textContent) => Object.assign(status, { className, textContent });
  const refuse = (why) => tell("problem", sentences(why, _("The logo has not changed.")));

  async function send(method, file, done) {
    input.disabled = remove.disabled = true;
    try {
      await call(method, "/api/theme/logo", file);
      tell("good", done);
      onChange();
    } catch (error) {
      refuse(whyUnfit()[error.answer?.reason] ?? error.message);
    }
    input.disabled = remove.disabled = false;
  }

  async function upload() {
    const [file] = input.files;
    if (!file) return;
    tell("muted", _("Sending the picture."));
    if (file.size > largest) refuse(whyUnfit().bytes);
    else await send("PUT", file, _("The logo is saved."));
    input.value = ""; // or choosing the same file again would do nothing
  }

  return {
    parts: [
      el("label", { for: "logo" }, _("Logo")),
      input,
      el("p", { class: "muted" }, _("A PNG, JPEG or WebP picture of up to 5 MB and 4096 by 4096 pixels (2048 by 2048 for WebP). It is saved at once. Pick one that shows on both dark screens and white paper.")),
      remove,
      status,
    ],
    show: ({ logo }) => (remove.hidden = !logo),
  };
}
