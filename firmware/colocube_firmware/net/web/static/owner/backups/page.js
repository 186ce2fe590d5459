import { el } from "../../common/dom.js";
import { _, language, sentences } from "../../common/gettext.js";
import { call } from "../api.js";
import { busy, card, downloader, fillPage, problem } from "./parts.js";

const noteText = (note) =>
  ({
    lock_kept: _("The backup has the lock wired differently. This prop's own lock wiring was kept, so that the box stays shut. You can change it in Settings."),
    wiring_kept: _("The backup has other parts wired differently. This prop's own wiring was kept. You can change it in Settings."),
    damaged_history: _("The history was damaged when this backup was made, so some runs may be unreadable."),
    other_book: _("The backup has another code book. Use the pages printed for it, or print them again."),
    sample_book: _("The backup has the simulator's sample code book, which anyone can look up, so this prop keeps its own. Pages printed in the simulator don't fit it. Print them again under Story and sound."),
    secret_book: _("The backup lets anyone see the code book, but this prop keeps it secret. If you want it public, as at a convention, turn on “Anyone may see the book”."),
  })[note];

const whyRefused = (reason) =>
  ({
    broken: _("This file is cut short or damaged, or it is not a zip. Copy it again, or try another backup."),
    foreign: _("This zip is not a Colocube backup."),
    newer: _("This backup is from a newer Colocube. Upgrade this prop first."),
    oversized: _("This zip is larger, when unpacked, than a backup may be."),
    outside: _("This zip would write outside its own folder, which no backup does."),
    no_room: _("There is too little free space on the prop to unpack this backup."),
    config: _("The settings in this backup can't be used."),
    playing: _("A run is under way. Restore when it has ended."),
  })[reason];

export async function show(node) {
  const saving = el("div", { role: "status" });
  const replaced = card(_("What restores replaced"));
  replaced.hidden = true;
  fillPage(
    node,
    card(
      _("Make a backup"),
      el("p", {}, _("One file holds the settings, every run, the code book, and your story, pictures and sounds. You can make it during a game.")),
      el("p", { class: "warning" }, _("A backup holds secrets: your passwords, the code book and the reveal code. Keep it away from players, and don't send it when you ask for help.")),
      downloader(_("Download a backup"), "/api/backup", saving, { class: "primary" }),
      saving,
    ),
    restoring(() => listReplaced(replaced)),
    replaced,
  );
  await listReplaced(replaced);
}

export function restoring(afterwards) {
  const status = el("div", { class: "stack", role: "status" });
  const file = el("input", { type: "file", accept: ".zip,application/zip", onchange: () => (status.replaceChildren(), offer()) });
  const button = el("button", { class: "danger", onclick: restore }, _("Restore"));

  function offer() {
    button.disabled = !file.files.length;
  }

  async function restore() {
    const [backup] = file.files;
    if (
      !confirm(
        [
          _("Replace this prop's settings and runs with those in {name}?", backup),
          _("You will reach this prop and sign in as you do now."),
        ].join("\n\n"),
      )
    )
      return;
    button.disabled = file.disabled = true;
    status.replaceChildren(el("p", {}, _("Checking and restoring. A long history takes a few minutes.")), el("progress", { "aria-hidden": "true" }));
    try {
      // Asked first, since a browser that is refused half-way through an upload may not hear why.
      if (["running", "paused"].includes((await call("GET", "/api/state")).status)) throw { answer: { reason: "playing" } };
      const { runs, notes } = await call("POST", "/api/restore", backup, { "Content-Type": "application/zip" });
      file.value = "";
      status.replaceChildren(
        el(
          "p",
          { class: "good" },
          _("The backup is restored, and the prop is reset and locked. Runs in its history: {runs}.", {
            runs: runs.toLocaleString(language),
          }),
        ),
        ...Object.keys(notes).map((note) => el("p", { class: "warning" }, noteText(note))),
        "secret_book" in notes ? el("a", { class: "button", href: "#settings/game" }, _("Open the game's settings")) : "",
        el("p", { class: "muted" }, _("If it came from a prop that is wired differently, see the checks on the Help page.")),
      );
      afterwards();
    } catch (error) {
      status.replaceChildren(refusal(error));
    }
    file.disabled = false;
    offer();
  }

  offer();
  return card(
    _("Restore a backup"),
    el("p", {}, _("This replaces the settings, the runs and the story with the backup's. The prop comes up reset and locked. It can't be done during a run.")),
    el("label", {}, _("The backup's file"), file),
    el("p", { class: "muted" }, _("You will reach this prop and sign in as you do now.")),
    button,
    status,
  );
}

function refusal({ message, answer }) {
  if (!answer)
    return problem(
      _("The connection broke off. Reload this page: if the restore went through, there is a new entry under “What restores replaced”."),
    );
  if (answer.reason === "busy") return busy();
  const why = whyRefused(answer.reason);
  if (!why) return problem(message);
  return problem(sentences(why, _("Nothing has changed.")), (answer.detail_words ?? []).map((words) => `\n${words}`));
}

async function listReplaced(node) {
  const { replaced } = await call("GET", "/api/restore").catch(() => ({ replaced: [] }));
  const status = el("div", { role: "status" });
  const item = ({ number, at }) => {
    const when = new Date(1000 * at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return el(
      "li",
      { class: "row" },
      el("span", {}, _("Before restore {number}, {at}", { number, at: when })),
      downloader(_("Download"), `/api/backup?replaced=${number}`, status),
    );
  };
  node.hidden = !replaced.length;
  node.replaceChildren(
    node.firstChild,
    el("p", {}, _("The prop keeps what the last three restores replaced, and the longest history from before those. To go back, download one and restore it.")),
    el("ul", {}, replaced.map(item)),
    status,
  );
}
