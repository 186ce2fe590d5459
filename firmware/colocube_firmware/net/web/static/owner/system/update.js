// Updating, and going back.
import { el } from "../../common/dom.js";
import { _, language, sentences } from "../../common/gettext.js";
import { call } from "../api.js";
import { card } from "../backups/parts.js";
import { hint, say } from "./desk.js";
import { lockLetsGo } from "./machine.js";

const stepText = (step) =>
  ({
    uploading: _("The file is on its way to the prop. Keep this page open."),
    press: _("Now press either button on the prop, which shows PUSH. The update starts only then."),
    checking: _("Step 1 of 3: the prop is checking the file."),
    installing: _("Step 2 of 3: the prop is installing the update, which takes several minutes. Leave it switched on."),
    starting: _("Step 3 of 3: the prop is starting the new version."),
  })[step];

export function updateCard(desk) {
  const file = el("input", { type: "file", name: "release", required: true });
  const sent = el("progress", { hidden: true, "aria-label": _("Upload") });

  function update(event) {
    event.preventDefault();
    const [release] = file.files;
    desk.send("update", async () => {
      // Checked here too, since a browser that is refused half-way through an upload may not hear why.
      if (release.size > desk.system.largest_update) throw Object.assign(new Error(_("That file is too large to be a Colocube release.")), { status: 413 });
      sent.hidden = false;
      return await upload(release, sent).finally(() => (sent.hidden = true));
    });
  }

  function told({ do: kind, state, step }) {
    if (state === "done") return say(kind === "update" ? _("The update is done.") : _("The prop has gone back to its earlier version."));
    if (kind === "go_back") return say(_("The prop is going back to its earlier version. Leave it switched on."));
    const cancel = () => desk.send("update", () => call("DELETE", "/api/system/update"));
    return [say(el("b", {}, stepText(step))), step === "press" && el("button", { onclick: cancel }, _("Cancel the update"))];
  }

  function goBack() {
    const warning = _("Go back to {previous}? The settings, passwords and runs also go back to what they were before the update. To keep the newer ones, download a backup first.", desk.system);
    if (confirm(sentences(warning, lockLetsGo()))) desk.ask("go_back");
  }

  return card(
    _("Update"),
    desk.paint(el("p"), () => _("This is Colocube {version}.", desk.system)),
    el(
      "form",
      { id: "update", class: "stack", onsubmit: update },
      el("label", {}, _("The new release's file, as you downloaded it"), file),
      hint(sentences(_("Your settings and runs are kept. No game can start during the update."), lockLetsGo())),
      desk.button(_("Upload the update")),
      sent,
    ),
    desk.outcome(["update", "go_back"], told),
    desk.system.previous && desk.button(_("Go back to the earlier version"), { class: "danger", onclick: goBack }),
  );
}

// Unlike fetch, this tells how far it has got.
function upload(file, progress) {
  return new Promise((done, fail) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/system/update");
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("Accept-Language", language);
    request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 202 && response) return done(response);
      const message = response?.words ?? response?.error ?? _("The upload broke off. Try again, near the prop.");
      fail(Object.assign(new Error(message), { status }));
    };
    request.send(file);
  });
}
