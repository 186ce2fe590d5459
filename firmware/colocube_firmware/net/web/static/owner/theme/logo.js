// The logo is a file and no setting, so it is saved as soon as it is chosen.
import { el } from "../../common/dom.js";
import { _, sentences } from "../../common/gettext.js";
import { call } from "../api.js";
import { asPng, putFile } from "../convert.js";

const PATH = "/api/theme/logo";

const whyUnfit = () => ({
  unopened: _("Neither the prop nor this browser can open this file as a picture. Save it as a JPEG or PNG first."),
  damaged: _("The picture is damaged or cut off."),
});

export function logoPicker(largest, onChange) {
  const status = el("p", { role: "status" });
  const input = el("input", { type: "file", id: "logo", accept: "image/*", onchange: upload });
  const remove = el(
    "button",
    {
      type: "button",
      hidden: true,
      onclick: () => confirm(_("Remove the logo from the prop?")) && send(() => call("DELETE", PATH), _("The logo is removed.")),
    },
    _("Remove the logo"),
  );
  const tell = (className, textContent) => Object.assign(status, { className, textContent });
  const refuse = (why) => tell("problem", sentences(why, _("The logo has not changed.")));

  async function send(request, done) {
    input.disabled = remove.disabled = true;
    try {
      await request();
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
    await send(() => putFile(PATH, file, largest, asPng), _("The logo is saved."));
    input.value = ""; // or choosing the same file again would do nothing
  }

  return {
    parts: [
      el("label", { for: "logo" }, _("Logo")),
      input,
      el("p", { class: "muted" }, _("Any picture that this browser can open will do. It is saved at once. Pick one that shows on both dark screens and white paper.")),
      remove,
      status,
    ],
    show: ({ logo }) => (remove.hidden = !logo),
  };
}
